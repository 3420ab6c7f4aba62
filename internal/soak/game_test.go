//go:build cgo

package soak

import (
	"slices"
	"testing/fstest"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

const (
	population = 300
	sceneTicks = 70
)

type counts struct{ Spawns, Despawns, Attaches, Switches int }

func project() fstest.MapFS {
	scene := func(title string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(`{"entities": [{"components": {"Screen": {}, "Label": {"text": "` + title + `"}}}]}`)}
	}
	return fstest.MapFS{
		"project.json": {Data: []byte(`{"scenes": {"day": "day.json", "night": "night.json"}, "systems": ["churn", "knock"]}`)},
		"day.json":     scene("day"),
		"night.json":   scene("night"),
	}
}

func install(a *app.App) error {
	if err := a.Sounds.Add("knock", audio.Clip{Samples: slices.Repeat([]float32{0.1, -0.1}, 2000)}); err != nil {
		return err
	}
	arche.Resource[collide.Bounds](a.World).Box = geom.BoxAt(geom.Vec3{}, geom.XY(160, 120))
	return a.LoadProject("project.json", app.Constructors{
		"churn": func(app.Settings) (arche.System, error) { return arche.System{Setup: churn}, nil },
		"knock": func(app.Settings) (arche.System, error) { return arche.System{Setup: knock}, nil },
	})
}

// churn spawns, despawns and reparents at random, and changes scene now and then.
func churn(s *arche.Scope) arche.Job {
	w, bodies := s.World(), s.Query()
	arche.Require[sim.Velocity](bodies)
	done, scenes := arche.Resource[counts](w), arche.Resource[app.Scenes](w)
	var all []arche.Entity
	return func(c *arche.Chunk) {
		for range min(20, population-bodies.Len()) {
			spawnBody(w, scenes.Current())
			done.Spawns++
		}
		all = all[:0]
		for chunk := range bodies.Chunks {
			all = append(all, chunk.Entities()...)
		}
		pick := func() arche.Entity { return all[w.Rand().IntN(len(all))] }
		for range 4 {
			if sim.Attach(w, pick(), pick(), sim.KeepWorld) == nil {
				done.Attaches++
			}
			sim.Detach(w, pick(), sim.KeepWorld)
			w.Despawn(pick())
			done.Despawns++
		}
		if c.Tick()%sceneTicks == 0 {
			arche.Send(w, app.Switch(w.Name([]string{"day", "night"}[done.Switches%2])))
			done.Switches++
		}
	}
}

func spawnBody(w *arche.World, scene arche.Name) {
	r := w.Rand()
	e := w.Spawn(
		arche.With(sim.At(r.Range(-80, 80), r.Range(-60, 60))), arche.With(sim.Velocity{Linear: geom.XY(r.Range(-40, 40), r.Range(-40, 40))}),
		arche.With(sim.RigidBody{Mass: 1}), arche.With(collide.Circle(1)), arche.With(interp.History{}), arche.With(app.Owner{Scene: scene}),
		arche.With(gpu.Sprite{Image: w.Name(atlas.White)}), arche.With(gpu.Order{YSort: true}))
	if r.IntN(30) == 0 {
		hum := audio.NewSource(w.Name("knock"))
		hum.Loop = true
		w.Add(e, arche.With(hum))
	}
}

func knock(s *arche.Scope) arche.Job {
	touches, sounds, sound := arche.Listen[collide.Enter](s), arche.Emit[audio.Play](s), s.Name("knock")
	return func(c *arche.Chunk) {
		if len(touches.Events()) > 0 {
			sounds.Send(c, audio.Play{Sound: sound})
		}
	}
}
