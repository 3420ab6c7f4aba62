package level

import (
	"image"
	"slices"

	"example.com/throng/sim/geom"
)

// A Field knows how far every tile is from one goal, so that any number of walkers find their way
// for the price of one search. It follows from the map and the goal alone, so it need not be saved.
type Field struct {
	of    Map
	goal  image.Point
	steps []int32 // by tile: 1 at the goal, and 0 where there is no way to it
	queue []image.Point
}

// Lead makes goal the place that the field leads to. That is free while it stays on one tile.
func (f *Field) Lead(m *Map, goal geom.Vec3) {
	tile, size := TileOf(goal), m.Bounds().Size()
	if tile == f.goal && slices.Equal(m.Rows, f.of.Rows) {
		return
	}
	f.goal, f.of.Rows = tile, append(f.of.Rows[:0], m.Rows...)
	f.steps = slices.Grow(f.steps[:0], size.X*size.Y)[:size.X*size.Y]
	f.queue = slices.Grow(f.queue[:0], len(f.steps))
	clear(f.steps)
	f.reach(tile, 1)
	for i := 0; i < len(f.queue); i++ { //nolint:intrange // the queue grows
		for _, step := range compass {
			f.reach(f.queue[i].Add(step), f.at(f.queue[i])+1)
		}
	}
}

func (f *Field) reach(p image.Point, steps int32) {
	if bounds := f.of.Bounds(); p.In(bounds) && f.of.At(p).Open() && f.at(p) == 0 {
		f.steps[p.Y*bounds.Dx()+p.X] = steps
		f.queue = append(f.queue, p)
	}
}

func (f *Field) at(p image.Point) int32 {
	if bounds := f.of.Bounds(); p.In(bounds) {
		return f.steps[p.Y*bounds.Dx()+p.X]
	}
	return 0
}

// Toward returns the direction of the way to the goal: zero on its tile, or if there is no way.
func (f *Field) Toward(from geom.Vec3) geom.Vec3 { return f.slope(from, -1) }

// Away returns the direction that leads further from the goal, or zero in a dead end.
func (f *Field) Away(from geom.Vec3) geom.Vec3 { return f.slope(from, 1) }

// slope heads for the neighbouring tile that gains the most steps, times sign.
func (f *Field) slope(from geom.Vec3, sign int32) (direction geom.Vec3) {
	here, best := TileOf(from), int32(0)
	for next := range Tiles(around(here, 1, 1)) {
		cutsCorner := f.at(image.Pt(next.X, here.Y)) == 0 || f.at(image.Pt(here.X, next.Y)) == 0
		if gain := (f.at(next) - f.at(here)) * sign; gain > best && f.at(next) > 0 && !cutsCorner {
			best, direction = gain, Center(next).Sub(from).Unit()
		}
	}
	return direction
}
