// Package scene says what the demo asks of each of its scenes.
package scene

import (
	"io/fs"

	"example.com/throng/app"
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
}
