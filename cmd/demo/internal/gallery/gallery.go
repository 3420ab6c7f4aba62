// Package gallery is the demo's tour of everything that a player sees, hears and touches: a meadow
// to walk about in, framed by cards that each show one feature.
package gallery

import (
	"embed"
	"errors"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"

	"example.com/throng/app"
	"example.com/throng/app/tween"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/gpu/particle"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

const help = `WASD, arrows or left stick  walk      Space or A  call a slime
click to pick                         F3 profiler      Esc quit`

//go:embed art
var art embed.FS

// The names of assets.
const (
	heroSheet  = "art/hero.json"  // in Aseprite's format
	propSheet  = "art/props.json" // in TexturePacker's
	slimeSheet = "art/slime.json" // a grid
	glowImage  = "art/glow.png"
	boldFont   = "bold"
	monoFont   = "mono"
)

// gallery is the resource that holds the scene's state, and the entities that its systems work on.
type gallery struct {
	Hero, Fire, Picked arche.Entity

	Clear, Colliders, Smooth, Zoom, CoinBar, Pointer, Crackle, Volume, Voices arche.Entity
	Lights, Turn, Coarse, Reload, Mint                                        arche.Entity

	Slimes, Coins, Notes, Picks int64
}

// Scene returns the scene for the demo's list.
func Scene() scene.Scene {
	return scene.Scene{Name: "gallery", Help: help, Files: artFiles(), Install: install, Populate: populate, Stats: stats}
}

func install(a *app.App, _ scene.Options) error {
	w := a.World
	a.Atlas.SetMipmaps(true)
	ui.Handle(w, "add slime", addSlime)
	ui.Handle(w, "clear slimes", clearSlimes)
	ui.Handle(w, "play note", playNote)
	w.Register(arche.TypeOf[note](), arche.TypeOf[slime](), arche.TypeOf[coin]())
	return errors.Join(
		a.Atlas.Load(propSheet), a.Atlas.Load(heroSheet), a.Atlas.Load(slimeSheet),
		a.Atlas.AddFont(boldFont, gobold.TTF), a.Atlas.AddFont(monoFont, gomono.TTF),
		a.Sounds.Add(chimeSound, chime()), a.Sounds.Add(fireSound, crackle()),
		addEffects(a),
		w.AddSystems(
			tween.System(), sim.LifetimeSystem(), particle.System(),
			arche.System{Name: "mint", Setup: mint},
			arche.System{Name: "passes", Phase: arche.Output, Priority: -440, Setup: setUpPasses},
			arche.System{Name: "blink", Phase: arche.Output, Setup: blink},
			reloadSystem(),
			arche.System{Name: "steer", Phase: arche.Input, Setup: steer},
			arche.System{Name: "rules", Setup: rules(a.Quit)},
			arche.System{Name: "settings", Phase: arche.Output, Priority: -450, Setup: applySettings},
			arche.System{Name: "lights", Phase: arche.Output, Setup: paintLights},
			arche.System{Name: "pick", Phase: arche.Output, Priority: 650, Setup: pick},
			arche.System{Name: "exhibits", Phase: arche.Output, Priority: 750, Setup: paintExhibits},
		),
	)
}

func populate(a *app.App, _ scene.Options) error {
	keys := arche.Resource[input.Bindings](a.World)
	keys.Bind("left", input.KeyA, input.KeyLeft, input.PadLeftStickLeft, input.PadLeft)
	keys.Bind("right", input.KeyD, input.KeyRight, input.PadLeftStickRight, input.PadRight)
	keys.Bind("up", input.KeyW, input.KeyUp, input.PadLeftStickUp, input.PadUp)
	keys.Bind("down", input.KeyS, input.KeyDown, input.PadLeftStickDown, input.PadDown)
	keys.Bind("slime", input.KeySpace, input.PadA)

	b := builder{a.World, arche.Resource[gallery](a.World)}
	b.meadow()
	b.effectCards(b.cards())
	b.embers()
	return nil
}

func stats(w *arche.World) map[string]int64 {
	g := arche.Resource[gallery](w)
	return map[string]int64{"slimes": g.Slimes, "coins": g.Coins, "notes": g.Notes, "picks": g.Picks}
}

// A builder spawns the parts of the scene.
type builder struct {
	*arche.World
	g *gallery
}

func (b builder) child(parent arche.Entity, values ...arche.Value) arche.Entity {
	return ui.Spawn(b.World, parent, values...)
}
