// Package hud tells the player how the run is going. The system decides what to show, and a
// [Backend] how.
package hud

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/sim"
)

// A Backend shows the HUD. Each frame it is given every gauge, the weapon and the notice.
type Backend interface {
	// Gauge shows a value out of a limit.
	Gauge(which Gauge, value, limit float32)
	// Weapon shows which slot is in hand.
	Weapon(slot int)
	// Notice shows a line of text, at an opacity from 0 to 1.
	Notice(text string, opacity float32)
}

// A Gauge is a number on the HUD.
type Gauge uint8

// The gauges. The limit of Depth is the deepest level of any run, and that of Score the best.
const (
	Health Gauge = iota
	Mana
	Ammo // of the hero's gun; it fills up as that reloads
	Depth
	Score
	gauges
)

// String returns the name by which scene files know g.
func (g Gauge) String() string {
	if g >= gauges {
		return ""
	}
	return [gauges]string{"health", "mana", "ammo", "depth", "score"}[g]
}

const noticeTime, fadeTime = 2.5, 0.5 // seconds

type hud struct {
	backend Backend
	run     *rules.Run
	tally   *rules.Tally
	healths arche.Finder[rules.Health]
	manas   arche.Finder[rules.Mana]
	hands   arche.Finder[rules.Hands]
	weapons arche.Finder[rules.Weapon]
	family  sim.Family

	news   arche.Listener[rules.News]
	notice string
	left   float32
}

// System returns the system "hud". It calls open once, so that the backend can ask for handles too.
func System(open func(*arche.Scope) Backend) arche.System {
	return arche.System{Name: "hud", Phase: arche.Output, Before: []string{"ui-layout"}, Setup: func(s *arche.Scope) arche.Job {
		h := &hud{
			backend: open(s), run: arche.ReadResource[rules.Run](s), tally: arche.ReadResource[rules.Tally](s),
			healths: arche.Lookup[rules.Health](s), manas: arche.Lookup[rules.Mana](s), hands: arche.Lookup[rules.Hands](s),
			weapons: arche.Lookup[rules.Weapon](s), family: sim.NewFamily(s), news: arche.Listen[rules.News](s),
		}
		s.OnRewind(func() { h.left = 0 })
		return h.show
	}}
}

func (h *hud) show(c *arche.Chunk) {
	hero := h.run.Hero
	health, mana := orZero(h.healths.Get(hero)), orZero(h.manas.Get(hero))
	ammo, magazine := h.ammo()
	h.backend.Gauge(Health, health.Now, health.Max)
	h.backend.Gauge(Mana, mana.Now, mana.Max)
	h.backend.Gauge(Ammo, ammo, magazine)
	h.backend.Gauge(Depth, float32(h.run.Depth), float32(h.tally.Deepest))
	h.backend.Gauge(Score, float32(h.run.Points), float32(h.tally.Best))
	h.backend.Weapon(orZero(h.hands.Get(hero)).Slot)

	h.left = max(h.left-c.Dt(), 0)
	for _, news := range h.news.Events() {
		if text := headline(news); text != "" {
			h.notice, h.left = text, noticeTime
		}
	}
	h.backend.Notice(h.notice, min(h.left/fadeTime, 1))
}

// orZero lets a dead hero's gauges read empty.
func orZero[T any](component *T) (value T) {
	if component != nil {
		value = *component
	}
	return value
}

func (h *hud) ammo() (rounds, magazine float32) {
	for child := range h.family.Children(h.run.Hero) {
		switch gun := orZero(h.weapons.Get(child)); {
		case gun.Reloading > 0:
			return gun.Magazine * max(1-gun.Reloading/gun.ReloadTime, 0), gun.Magazine
		case gun.Magazine > 0:
			return gun.Ammo, gun.Magazine
		}
	}
	return 0, 0
}

func headline(news rules.News) string {
	switch news {
	case rules.RoomCleared:
		return "Room cleared"
	case rules.StairsOpened:
		return "The stairs are open"
	case rules.Descended:
		return "Find the warden, and the stairs that he guards"
	}
	return ""
}
