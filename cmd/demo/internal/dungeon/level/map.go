// Package level lays out the dungeon's rooms and corridors, and finds ways through them. It knows
// nothing of entities.
package level

import (
	"image"
	"iter"

	"example.com/throng/sim/geom"
)

// TileSize is the side of a tile in world units.
const TileSize = 16

// A Tile is one square of a map, as the character that stands for it.
type Tile byte

// The tiles.
const (
	Wall    Tile = '#'
	Torch   Tile = 'T' // a wall with a torch on its south face
	Banner  Tile = 'B' // a wall with a banner
	Pillar  Tile = 'O'
	Floor   Tile = '.'
	Rug     Tile = '~'
	Doorway Tile = '+'
)

// Open reports whether t can be walked on.
func (t Tile) Open() bool { return t == Floor || t == Rug || t == Doorway }

// Map is the resource that holds the current level. Its rows are text, so that a scene file or a
// test can draw one.
type Map struct {
	Rows  []string
	Rooms []image.Rectangle // their floors, in tiles; the first is the way in and the last the way on
}

// Bounds returns the rectangle of tiles that the rows cover.
func (m *Map) Bounds() image.Rectangle {
	if len(m.Rows) == 0 {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, len(m.Rows[0]), len(m.Rows))
}

// At returns a tile. Everything beyond the map is wall.
func (m *Map) At(p image.Point) Tile {
	if p.Y < 0 || p.Y >= len(m.Rows) || p.X < 0 || p.X >= len(m.Rows[p.Y]) {
		return Wall
	}
	return Tile(m.Rows[p.Y][p.X])
}

// TileOf returns the tile that holds a point of the world.
func TileOf(p geom.Vec3) image.Point {
	const limit = 1 << 20 // converting a float that is out of range differs between processors
	return image.Pt(int(min(max(p.X, 0), limit))/TileSize, int(min(max(p.Y, 0), limit))/TileSize)
}

// Center returns the middle of a tile in the world.
func Center(p image.Point) geom.Vec3 {
	return geom.XY(float32(p.X*TileSize+TileSize/2), float32(p.Y*TileSize+TileSize/2))
}

// Area returns the part of the world that a rectangle of tiles covers.
func Area(r image.Rectangle) geom.Box {
	r = image.Rectangle{r.Min.Mul(TileSize), r.Max.Mul(TileSize)}
	return geom.Box{Min: geom.XY(float32(r.Min.X), float32(r.Min.Y)), Max: geom.XY(float32(r.Max.X), float32(r.Max.Y))}
}

// RoomAt returns the room that holds p at least margin tiles from its edge, or -1.
func (m *Map) RoomAt(p geom.Vec3, margin int) int {
	for i, room := range m.Rooms {
		if TileOf(p).In(room.Inset(margin)) {
			return i
		}
	}
	return -1
}

// Sees reports whether only open tiles lie between two points.
func (m *Map) Sees(from, to geom.Vec3) bool {
	const stride = 3
	steps := int(to.Sub(from).Len()/stride) + 1
	for i := 1; i <= steps; i++ {
		if !m.At(TileOf(from.Lerp(to, float32(i)/float32(steps)))).Open() {
			return false
		}
	}
	return true
}

// Fits reports whether something of the given radius, up to half a tile, can go straight from one
// point to another.
func (m *Map) Fits(from, to geom.Vec3, radius float32) bool {
	ahead := to.Sub(from).Unit()
	side := geom.XY(-ahead.Y, ahead.X).Scale(radius)
	return m.Sees(from.Add(side), to.Add(side)) && m.Sees(from.Sub(side), to.Sub(side))
}

// Walls covers the tiles that are not open with a few large rectangles, for colliders.
func (m *Map) Walls() (walls []image.Rectangle) {
	bounds := m.Bounds()
	for y := range bounds.Dy() {
		for x := 0; x < bounds.Dx(); x++ {
			start := x
			for x < bounds.Dx() && !m.At(image.Pt(x, y)).Open() {
				x++
			}
			if x > start {
				walls = stack(walls, image.Rect(start, y, x, y+1))
			}
		}
	}
	return walls
}

// stack adds a run of one row to the rectangle of the same width above it, if there is one.
func stack(walls []image.Rectangle, run image.Rectangle) []image.Rectangle {
	for i, wall := range walls {
		if wall.Min.X == run.Min.X && wall.Max.X == run.Max.X && wall.Max.Y == run.Min.Y {
			walls[i].Max.Y++
			return walls
		}
	}
	return append(walls, run)
}

// Tiles yields every tile of r, row by row.
func Tiles(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
