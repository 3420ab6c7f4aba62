// Package scene says what the demo asks of each of its scenes.
package scene

import (
	"io/fs"

	"example.com/throng/app"
	"example.com/throng/app/match"
	"example.com/throng/arche"
)

// A Scene is one thing that -scene can run.
type Scene struct {
	Name string
	// Help lists its controls, for the terminal.
	Help string
	// Files is where its assets are loaded from. It may be nil.
	Files fs.FS
	// Entities returns its default number of entities, given how many moving, colliding sprites suit
	// this machine. It is nil if the scene takes no -entities.
	Entities func(suitable int) int
	// HasBot says whether it takes -autoplay.
	HasBot bool
	// LocalWorld says whether it needs App.Local.
	LocalWorld bool
	// Match holds its settings for -host and -join. It is nil if the scene has no network play.
	Match *match.Config

	// Install adds its systems and assets, and registers the types that its saves may hold.
	Install func(a *app.App, o Options) error
	// Populate makes the starting world. It follows Install, unless a save is loaded instead, and
	// may be nil.
	Populate func(a *app.App, o Options) error
	// Stats returns its counters, for the report. It may be nil.
	Stats func(w *arche.World) map[string]int64
}

// Options is the part of the command line that concerns a scene. The seed is the world's.
type Options struct {
	Entities int
	Autoplay bool
	// Interactive is false if no input can arrive: there is no window and no replay. The hash must
	// not depend on it.
	Interactive bool
	// Live says that someone plays at a window, in real time. Only then may a scene touch their files.
	Live bool
	// Fresh says that no flag has set a game going, with a save, a recording, a bot or a match.
	Fresh bool
	// Link is never nil in the demo, but gets its match only after Populate.
	Link *Link
}

// A Link is a run's connection to other players.
type Link struct {
	Match *match.Match // nil while the player is alone
	Left  bool         // there was one, which has ended
}

// Seat returns the number of this machine's player, which is 0 until a match gives another.
func (l *Link) Seat() int {
	if l.Match != nil {
		if players := l.Match.Status().Players; len(players) > 0 {
			return players[0]
		}
	}
	return 0
}
