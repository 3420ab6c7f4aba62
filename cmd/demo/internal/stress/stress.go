// Package stress is the demo's default scene: a spiral of bodies that bounce off each other and the
// walls of a 3D box, with moons in orbit and dust that is simulated on one tick in sixteen.
package stress

import (
	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

const help = `+ -  double or halve the entities     P  pause         .  single step
R    hold to rewind                   I  interpolation S  slow motion
drag to pan, wheel to zoom, 0 resets  F3 profiler      Esc quit`

// The box keeps its size, and the bodies shrink as their number grows.
const width, height, depth = 1280, 720, 180

func volume() geom.Box { return geom.BoxAt(geom.Vec3{}, geom.XYZ(width, height, depth)) }

func bounce() collide.Response { return collide.Response{Action: collide.Bounce, Restitution: 1} }

// swarm is the resource that describes the whole crowd.
type swarm struct {
	Count          int     // of entities, of every kind
	Size           float32 // a star's diameter
	Added, Removed int64
}

// Scene returns the scene for the demo's list.
func Scene() scene.Scene {
	return scene.Scene{
		Name:     "stress",
		Help:     help,
		Entities: func(suitable int) int { return suitable },
		Install:  install,
		Populate: populate,
		Stats:    stats,
	}
}

func install(a *app.App, o scene.Options) error {
	if err := addArt(a); err != nil {
		return err
	}
	a.World.Register(arche.TypeOf[kind](), arche.TypeOf[panel]()) // no system asks for these
	ui.Handle(a.World, sliderHandler, slide)
	arche.Resource[ui.Profiler](a.World).Shown = true
	if o.Interactive {
		a.Step = (&rewinder{world: a.World, next: a.Step, past: make([]*arche.Snapshot, 0, snapshotsKept)}).step
	}
	return a.World.AddSystems(
		arche.System{Name: "population", Phase: arche.Input, Setup: population},
		arche.System{Name: "swirl", Phase: arche.Input, Setup: swirl},
		arche.System{Name: "flash", Setup: flash},
		arche.System{Name: "chimes", Setup: chimes},
		arche.System{Name: "controls", Phase: arche.Output, Priority: -2000, Setup: (&controls{app: a}).setup},
		arche.System{Name: "shade", Phase: arche.Output, Setup: shade},
	)
}

func populate(a *app.App, o scene.Options) error {
	*arche.Resource[collide.Bounds](a.World) = collide.Bounds{Box: volume(), Response: bounce()}
	spawnPanel(a.World)
	resize(a.World, o.Entities)
	return nil
}

func stats(w *arche.World) map[string]int64 {
	s := arche.Resource[swarm](w)
	return map[string]int64{"added": s.Added, "removed": s.Removed}
}
