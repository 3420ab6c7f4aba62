package bench

import (
	"slices"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// frameTime is rounded up, so that each frame holds one tick.
const frameTime = time.Second/60 + 1

// BenchmarkFrame is a whole tick and frame of an app's default systems, short of OpenGL. It also
// reports what each system costs an entity.
func BenchmarkFrame(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		a := frameApp(b, n)
		w := a.World
		before := slices.Collect(w.Systems)
		runs := measure(b, n, func() { a.Update(frameTime) })
		for i, system := range slices.Collect(w.Systems) {
			if each := float64(system.Total-before[i].Total) / float64(runs*n); each >= 0.5 {
				b.ReportMetric(each, system.Name+"-ns")
			}
		}
		sprites, contacts := arche.Resource[gpu.Stats](w).Sprites, arche.Resource[collide.Contacts](w).Len()
		if w.Tick() != int64(settlingTicks+runs) || w.Len() != n || sprites != n || contacts < n/200 {
			b.Fatalf("%d frames ran %d ticks; the last had %d contacts and %d sprites", settlingTicks+runs, w.Tick(), contacts, sprites)
		}
	}, 10_000, 100_000, 1_000_000)
}

// Boxes placed at random overlap far more than bouncing ones do. These ticks part them.
const settlingTicks = 8

// frameApp holds Grid3D's boxes as solid, bouncing bodies with history and a visible sprite. A tenth
// of the n entities are children of those, with a sprite only.
func frameApp(b *testing.B, n int) *app.App {
	a, err := app.New(app.Config{})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(a.Close)
	w, children := a.World, n/10
	boxes := newSwarm(n-children, 3)
	bounce := collide.Response{Action: collide.Bounce, Restitution: 1}
	volume := geom.Box{Max: geom.XYZ(boxes.side, boxes.side, boxes.side)}
	*arche.Resource[collide.Bounds](w) = collide.Bounds{Box: volume, Response: bounce}
	view := arche.Resource[gpu.View](w)
	view.Center, view.Zoom = geom.Vec2{X: boxes.side / 2, Y: boxes.side / 2}, 600/boxes.side

	sprite, responses := gpu.Sprite{Image: w.Name(atlas.White)}, collide.Responses{}.OnSolid(collide.All, bounce)
	bodies := make([]arche.Entity, len(boxes.boxes))
	for i, box := range boxes.boxes {
		bodies[i] = w.Spawn(
			arche.With(sim.AtPoint(box.Center())), arche.With(sim.Velocity{Linear: boxes.steps[i].Scale(60)}),
			arche.With(sim.RigidBody{Mass: 1}), arche.With(collide.Box(geom.XYZ(1, 1, 1))), arche.With(responses),
			arche.With(interp.History{}), arche.With(sprite))
	}
	for i := range children {
		child := w.Spawn(arche.With(sim.At(1, 0)), arche.With(sprite))
		if err := sim.Attach(w, child, bodies[i*len(bodies)/children], sim.KeepLocal); err != nil {
			b.Fatal(err)
		}
	}
	a.Update(frameTime / 2) // frames then fall half way between ticks
	for range settlingTicks {
		a.Update(frameTime)
	}
	return a
}
