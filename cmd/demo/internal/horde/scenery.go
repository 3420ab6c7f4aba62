package horde

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim/geom"
)

// Seekers are on layer 0.
const floorLayer, wallLayer, heroLayer = -1, 1, 2

func spawnHUD(w *arche.World, seekers int) {
	ui.Spawn(w, arche.Entity{}, arche.With(ui.Box{Y: -8, Anchor: geom.Vec2{X: 0.5, Y: 1}}), arche.With(ui.Label{
		Text:   "{,} seekers   ·   the pointer leads the hero   ·   space lets him patrol   ·   wheel to zoom   ·   F3 profiler",
		Values: [4]float64{float64(seekers)}, Size: 14, Color: gpu.RGB(190, 198, 230), Shadow: true,
	}))
}

func setUpScenery(s *arche.Scope) arche.Job {
	place, h, poses := arche.ReadResource[arena](s), arche.ReadResource[hero](s), arche.Lookup[interp.Pose](s)
	canvas, assets := arche.WriteResource[gpu.Canvas](s), arche.WriteResource[gpu.Assets](s)
	return func(*arche.Chunk) {
		place.paintFloor(canvas.World(floorLayer))
		place.paintObstacles(canvas.World(floorLayer), geom.XY(0.25, 0.35), 0, gpu.RGB(10, 11, 22)) // their shadows
		place.paintObstacles(canvas.World(wallLayer), geom.Vec3{}, 0, gpu.RGB(104, 114, 156))
		place.paintObstacles(canvas.World(wallLayer), geom.Vec3{}, 0.14, gpu.RGB(62, 69, 104))
		glow, err := assets.Atlas.Region(glowImage)
		if pose := poses.Get(h.Entity); pose != nil && err == nil {
			light := geom.BoxAt(pose.Position.Scale(1/place.Cell), geom.XY(11, 11))
			canvas.World(wallLayer).Image(glow, place.rect(light), gpu.Style{Color: gpu.RGBA(255, 190, 80, 190), Blend: gpu.Additive, Smooth: true})
		}
	}
}

// rect turns a box in cells into pixels.
func (a arena) rect(b geom.Box) gpu.Rect {
	corner, size := b.Min.Scale(a.Cell), b.Size().Scale(a.Cell)
	return gpu.Rect{X: corner.X, Y: corner.Y, Width: size.X, Height: size.Y}
}

func (a arena) paintFloor(p gpu.Painter) {
	const slab = 4 // cells
	shades := [2]gpu.Color{gpu.RGB(20, 22, 39), gpu.RGB(23, 26, 45)}
	for y := range rows / slab {
		for x := range columns / slab {
			corner := geom.XY(float32(x), float32(y)).Scale(slab)
			p.Box(a.rect(geom.Box{Min: corner, Max: corner.Add(geom.XY(slab, slab))}), gpu.Style{Color: shades[(x+y)%2]})
		}
	}
}

// paintObstacles moves and shrinks them by distances in cells.
func (a arena) paintObstacles(p gpu.Painter, shift geom.Vec3, inset float32, color gpu.Color) {
	for _, o := range &obstacles {
		box := o.box()
		r := a.rect(geom.BoxAt(box.Center().Add(shift), box.Size().Sub(geom.XY(2*inset, 2*inset))))
		if o.round {
			p.Circle(r.Center(), r.Width/2, gpu.Style{Color: color})
		} else {
			p.Box(r, gpu.Style{Color: color})
		}
	}
}
