package look

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// zooms are the steps of the wheel, in a window 720 high. The first shows all of the map.
var zooms = [...]float32{0.275, 0.5, 1, 2, 3}

const (
	firstStep = 3
	// Each of these closes 1 − exp(−rate·dt) of its gap in a frame.
	followRate, zoomRate, calmRate = 7, 10, 8
)

// eye moves the view. It follows the player's hero, or watches the beacon while he is down.
type eye struct {
	seat    func() int
	options *Options
	step    int
	center  geom.Vec2
	zoom    float32 // 0 until the first frame
	shake   float32 // in pixels
	dice    arche.Rand
}

func (e *eye) setUp(s *arche.Scope) arche.Job {
	view, latch, poses := arche.WriteResource[gpu.View](s), arche.ReadResource[input.Latch](s), arche.Lookup[interp.Pose](s)
	night, field, cues := arche.ReadResource[rules.Night](s), arche.ReadResource[rules.Field](s), arche.Listen[rules.Cue](s)
	return func(c *arche.Chunk) {
		e.chooseZoom(&latch.Frame)
		aim := field.Home.Vec2()
		if pose := poses.Get(night.Players[e.seat()].Body); pose != nil {
			aim = pose.Position.Vec2()
		}
		e.follow(aim, zooms[e.step]*max(view.Size.Y, 1)/720, c.Dt())
		size := geom.Vec2{X: float32(field.Cells.Dx()), Y: float32(field.Cells.Dy())}.Scale(rules.CellSize)
		play := size.Sub(view.Size.Scale(1 / e.zoom)).Scale(0.5).Max(geom.Vec2{})
		inside := e.center.Max(size.Scale(0.5).Sub(play)).Min(size.Scale(0.5).Add(play))
		view.Center, view.Zoom, view.Background = inside.Add(e.jolt(cues.Events(), c.Dt())), e.zoom, gpu.RGB(10, 14, 20)
	}
}

func (e *eye) chooseZoom(in *input.Sample) {
	switch {
	case in.Wheel.Y > 0 || in.Pressed(input.KeyEqual) || in.Pressed(input.PadRightStickUp):
		e.step = min(e.step+1, len(zooms)-1)
	case in.Wheel.Y < 0 || in.Pressed(input.KeyMinus) || in.Pressed(input.PadRightStickDown):
		e.step = max(e.step-1, 0)
	}
}

func (e *eye) follow(aim geom.Vec2, zoom, dt float32) {
	if e.zoom == 0 {
		e.center, e.zoom = aim, zoom
	}
	e.center = e.center.Lerp(aim, 1-geom.Exp(-followRate*dt))
	e.zoom += (zoom - e.zoom) * (1 - geom.Exp(-zoomRate*dt))
}

func (e *eye) jolt(cues []rules.Cue, dt float32) geom.Vec2 {
	shakes := [rules.CueKinds]float32{rules.Nova: 3, rules.HeroFell: 5, rules.BeaconHit: 1, rules.WallFell: 12}
	e.shake *= geom.Exp(-calmRate * dt)
	for _, cue := range cues {
		e.shake = max(e.shake, shakes[cue.Kind])
	}
	if !e.options.Shake {
		return geom.Vec2{}
	}
	return geom.Vec2{X: e.dice.Range(-e.shake, e.shake), Y: e.dice.Range(-e.shake, e.shake)}
}
