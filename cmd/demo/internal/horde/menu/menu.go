// Package menu is the horde's title, pause, upgrades, options and ending. The menus live in the app's local
// world, so no save or match holds one, and they reach the game by commands.
package menu

import (
	"example.com/throng/app"
	"example.com/throng/app/user"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/cmd/demo/internal/horde/hud"
	"example.com/throng/cmd/demo/internal/horde/look"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/sim/input"
)

// Config is what the menus work on.
type Config struct {
	// Folder holds the options and the save.
	Folder user.Folder
	// Title has the game begin at its title screen, from which it can continue a save. Without it the
	// game is under way at once.
	Title bool
	Link  *scene.Link
	HUD   *hud.HUD
	Looks *look.Options
}

// A screen is one of the menus.
type screen int

const (
	none screen = iota
	title
	paused
	upgrades
	options
	ending
)

// endingDelay is how long the dawn or the defeat is left in view before a menu covers it, in ticks.
const endingDelay = 150

// menus works out on each tick which screen belongs to the state of the game, and builds it when that changes.
// So a pause by another player, or a restart by the host, needs no message of its own.
type menus struct {
	*app.App
	Config
	night *rules.Night
	clock *arche.GameClock

	atTitle, choosing, inOptions bool // what the player has opened
	stranded                     bool // the end of the match has paused the game
	decidedFor                   int  // ticks since the night was won or lost

	shown         screen
	chosen        int // the player's upgrades, when it was built
	root, panel   arche.Entity
	statusMessage arche.Entity
}

// Install loads the player's options, and adds the menus to an app that has a local world.
func Install(a *app.App, config Config) error {
	m := &menus{App: a, Config: config, night: arche.Resource[rules.Night](a.World), clock: arche.Resource[arche.GameClock](a.World), atTitle: config.Title}
	arche.Resource[audio.Buses](a.World)[audio.Music].Volume = 0.6
	user.LoadOptions(m.Folder, a, m.Looks)
	keys := arche.Resource[input.Bindings](a.Local)
	keys.Bind("pause", input.KeyEscape, input.PadStart)
	keys.Bind("upgrades", input.KeyE, input.PadY)
	return a.Local.AddSystems(arche.System{Name: "menus", Setup: m.setUp})
}

func (m *menus) setUp(s *arche.Scope) arche.Job {
	s.World() // it builds and despawns widgets
	in := arche.ReadResource[input.State](s)
	return func(*arche.Chunk) {
		m.decidedFor++
		if m.night.Outcome == rules.Undecided {
			m.decidedFor = 0
		}
		if m.atTitle && m.decidedFor == endingDelay { // the game behind the title has run its course
			issue(m, rules.Restart{})
		}
		if m.Link.Left && !m.stranded {
			m.stranded = true
			issue(m, rules.Pause{On: true})
		}
		if m.shown == none {
			m.listen(in)
		}
		if m.choosing && (m.owed() == 0 || m.night.Outcome != rules.Undecided) {
			m.closeUpgrades()
		}
		chosen := m.night.Players[m.Link.Seat()].Chosen
		if due := m.due(); due != m.shown || due == upgrades && chosen != m.chosen {
			m.shown, m.chosen = due, chosen
			m.build()
		}
		m.HUD.Hidden, m.HUD.Covered, m.HUD.Notice = m.atTitle, m.shown != none, m.networkNews()
	}
}

func (m *menus) listen(in *input.State) {
	switch {
	case in.Action("pause").Pressed && m.waiting():
		m.Quit()
	case in.Action("pause").Pressed:
		issue(m, rules.Pause{On: true})
	case in.Action("upgrades").Pressed && m.owed() > 0 && m.night.Outcome == rules.Undecided:
		m.choosing = true
		if m.alone() {
			issue(m, rules.Pause{On: true})
		}
	}
}

func (m *menus) closeUpgrades() {
	m.choosing = false
	if m.alone() {
		m.resume()
	}
}

func (m *menus) resume() { issue(m, rules.Pause{On: false}) }

func (m *menus) due() screen {
	switch {
	case m.inOptions:
		return options
	case m.atTitle:
		return title
	case m.decidedFor > endingDelay:
		return ending
	case m.choosing:
		return upgrades
	case m.clock.Paused && (m.shown != upgrades || !m.alone()): // the upgrades' own pause is about to end
		return paused
	}
	return none
}

func (m *menus) owed() int     { return m.night.Owed(m.Link.Seat()) }
func (m *menus) alone() bool   { return m.Link.Match == nil }
func (m *menus) waiting() bool { return !m.alone() && !m.Link.Match.Status().Begun }

func (m *menus) networkNews() string {
	switch {
	case m.waiting():
		return "Waiting for the other players. Esc quits."
	case m.Link.Left && m.clock.Paused:
		return "The match is over. You can play on alone."
	}
	return ""
}

func issue[T any](m *menus, command T) {
	if err := input.Issue(arche.Resource[input.Latch](m.World), 0, command); err != nil {
		m.World.Warn(err)
	}
}
