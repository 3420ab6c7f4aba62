package app

import (
	"fmt"
	"io/fs"
	"sync/atomic"
	"time"

	"example.com/throng/app/internal/deck"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/input"
)

// Config holds an app's settings. The zero value is a silent app with no window.
type Config struct {
	// World sets the workers, the seed, the tick rate and where warnings go.
	World arche.Config
	// Files is where images, fonts, sounds and scenes are loaded from, by path.
	Files fs.FS
	// Window shows the frames. Without one they are still made, in memory, at 1280 by 720.
	Window Window
	// Sound plays the mix.
	Sound audio.Output
	// Lens has the last word on where the camera looks, as to keep it inside a level. It may be nil.
	Lens gpu.Lens
	// LocalWorld gives the app its [App.Local].
	LocalWorld bool
}

// A Window shows frames and supplies input. Package desktop has the real one.
type Window interface {
	// Backend returns what draws into the window.
	Backend() gpu.Backend
	// Poll passes on the input that has arrived, and reports whether the window is still wanted.
	Poll(latch *input.Latch) (open bool)
	// Present shows the frame that was drawn.
	Present()
}

// An App is a world with a clock, assets and the default systems. Call it from one goroutine, and
// not from a tick system.
type App struct {
	World *arche.World
	Clock Clock
	// Display is how the window looks and behaves. It starts with the window's own settings.
	Display Display
	Atlas   *atlas.Atlas
	Sounds  *audio.Library
	// Step is called whenever a tick is due, with that tick's input in the [input.Latch]. At first it
	// steps the world once. A game that rewinds or rolls back puts its own function here. While
	// that takes no step, as when it waits for a peer, the picture stands still.
	Step func()
	// Local is a second world for what is wholly this player's: HUD, menus, effects and music. It has
	// the default systems, and is drawn and heard with World. It takes a step whenever a tick is due,
	// and no match, recording, restore or load of World touches it. Its input.State has this machine's
	// input and the game's actions. It is nil unless [Config.LocalWorld] is set.
	Local *arche.World

	files         fs.FS
	window        Window
	displayWindow DisplayWindow // the window, if it is one
	backend       gpu.Backend
	latch         *input.Latch
	state         *input.State
	bindings      *input.Bindings
	tape          tape
	director      *director // nil until a project is loaded
	quit          atomic.Bool
	waiting       bool // the last call of Step left the world at the step where it was

	lastFrame time.Time // when the last frame in real time began
	realTime  bool      // UpdateRealTime is running
	wasPaused bool      // at the last frame
}

// New returns an app with the default systems. Close it when the game ends.
func New(config Config) (*App, error) {
	if c := config.World; c.Workers < 0 || c.TickRate < 0 {
		return nil, fmt.Errorf("app: %d workers at %d ticks a second make no sense; give more than 0, or 0 for the default", c.Workers, c.TickRate)
	}
	w := arche.NewWorld(config.World)
	a := &App{
		World:    w,
		Clock:    Clock{Scale: 1, rate: int64(w.TickRate())},
		Atlas:    atlas.New(config.Files),
		Sounds:   audio.NewLibrary(config.Files),
		files:    config.Files,
		window:   config.Window,
		backend:  &gpu.Headless{Width: 1280, Height: 720},
		latch:    arche.Resource[input.Latch](w),
		state:    arche.Resource[input.State](w),
		bindings: arche.Resource[input.Bindings](w),
		tape:     tape{Deck: arche.Resource[deck.Deck](w), world: w},
	}
	a.Step = func() { a.tape.Step(w) }
	w.Register(arche.TypeOf[Owner](), arche.TypeOf[Scenes]()) // a game may use them with no project
	if a.window != nil {
		a.backend = a.window.Backend()
	}
	err := w.AddSystems(a.defaultSystems(config)...)
	if err == nil && config.LocalWorld {
		err = a.openLocal(config.World)
	}
	if err != nil {
		a.Close()
		return nil, err
	}
	a.attach()
	return a, nil
}

// Close closes the worlds and the sound output. The window is its opener's to close, afterwards.
func (a *App) Close() {
	defer a.World.Close()
	if a.Local != nil {
		a.Local.Close()
	}
}
