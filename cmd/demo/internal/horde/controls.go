package horde

import (
	"math"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// controls handles the input that the simulation never hears of, so it also works while paused.
type controls struct {
	app    *app.App
	closer float32 // doublings of the zoom at which the arena just fits
}

func (k *controls) setUp(s *arche.Scope) arche.Job {
	latch, view := arche.ReadResource[input.Latch](s), arche.WriteResource[gpu.View](s)
	place, h, poses := arche.ReadResource[arena](s), arche.ReadResource[hero](s), arche.Lookup[interp.Pose](s)
	return func(*arche.Chunk) {
		k.keys(&latch.Frame)
		if pose := poses.Get(h.Entity); pose != nil {
			k.look(view, *place, pose.Position)
		}
	}
}

func (k *controls) keys(in *input.Sample) {
	k.closer += in.Wheel.Y / 4
	switch clock := &k.app.Clock; {
	case in.Pressed(input.Key0):
		k.closer = 0
	case in.Pressed(input.KeyP):
		clock.Paused = !clock.Paused
	case in.Pressed(input.KeyPeriod):
		clock.Step()
	case in.Pressed(input.KeyEscape):
		k.app.Quit()
	}
}

// look shows the whole arena, or as much of it round the hero as the zoom allows.
func (k *controls) look(view *gpu.View, a arena, hero geom.Vec3) {
	const closest = 4                                                              // screen units to a pixel
	whole := geom.Box{Min: geom.XY(-0.5, -0.5), Max: geom.XY(columns+0.5, rows+2)} // with room for the caption
	view.Background = gpu.RGB(10, 11, 22)
	view.Fit(a.rect(whole))
	k.closer = max(0, min(k.closer, float32(math.Log2(closest/float64(view.Zoom)))))
	times := float32(math.Exp2(float64(k.closer)))
	middle, play := view.Center.Vec3(), whole.Size().Scale(a.Cell*(1-1/times)/2)
	view.Center, view.Zoom = hero.Max(middle.Sub(play)).Min(middle.Add(play)).Vec2(), view.Zoom*times
}
