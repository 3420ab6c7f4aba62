// Package plan lays out the city: its blocks, streets, railways and traffic lights. Everything
// follows from three numbers, so the simulation and the scenery agree without sharing any data.
//
// Lengths are in metres. Streets run along the multiples of [Pitch], starting at the origin.
package plan

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// The cross-section of a block, as distances from its centre.
const (
	Lot   = 27 // what is built on, or planted
	Kerb  = 33 // the pavement's outer edge
	Pitch = 80 // to the next block's centre
)

// Plan is the resource that describes a city.
type Plan struct {
	Columns, Rows int // of blocks
	Seed          uint64
}

// New returns a city of about the given number of blocks, in the shape of a wide screen. Both sides
// are multiples of four, so the blocks divide evenly among sixteen update groups.
func New(blocks int, seed uint64) Plan {
	rows := 4
	for (rows+2)*(rows+2)*16 < blocks*9 {
		rows += 4
	}
	return Plan{Columns: max((blocks/rows+2)/4*4, 8), Rows: rows, Seed: seed}
}

// Blocks returns how many blocks there are.
func (p Plan) Blocks() int { return p.Columns * p.Rows }

// Size returns the width and height, between the middles of the outermost streets.
func (p Plan) Size() geom.Vec3 { return geom.XY(float32(p.Columns*Pitch), float32(p.Rows*Pitch)) }

// Use is what a block is for.
type Use uint8

// The uses.
const (
	Houses Use = iota
	Offices
	Park
	Square
)

// A Block is the land between four streets.
type Block struct {
	Column, Row int
	Center      geom.Vec3
	Use         Use
	Bustle      float32 // from 0 at the edge of town to 1 in its middle
	Track       Track
	Rand        arche.Rand // the same whenever the block is asked for
}

// Block returns the block in a column and row.
func (p Plan) Block(column, row int) Block {
	b := Block{
		Column: column, Row: row, Center: center(column, row),
		Track: p.track(column, row), Rand: p.rand(column, row, 0),
	}
	half := p.Size().Scale(0.5)
	b.Bustle = max(1-geom.XY(b.Center.X/half.X-1, b.Center.Y/half.Y-1).Len()/1.25, 0)
	switch chance := b.Rand.Float32(); {
	case b.Track.Station:
		b.Use = Square
	case b.Track.Bends() || p.greenery(column, row) > 0.74 || chance < 0.04:
		b.Use = Park
	case chance < 0.08 && !b.Track.Present():
		b.Use = Square
	case b.Bustle > b.Rand.Range(0.3, 0.62):
		b.Use = Offices
	}
	return b
}

// Cell returns the column and row of the block that a point is in, which may be outside the city.
func Cell(at geom.Vec3) (column, row int) {
	return int(math.Floor(float64(at.X / Pitch))), int(math.Floor(float64(at.Y / Pitch)))
}

func center(column, row int) geom.Vec3 {
	return geom.XY(float32(column*Pitch+Pitch/2), float32(row*Pitch+Pitch/2))
}

// greenery is smooth noise from 0 to 1, so that parks come in clumps.
func (p Plan) greenery(column, row int) float32 {
	const span = 3
	var sum float32
	for corner := range 4 {
		x, y := column/span+corner%2, row/span+corner/2
		weight := (span - abs(column-x*span)) * (span - abs(row-y*span))
		r := p.rand(x, y, 1)
		sum += float32(r.Float32() * float32(weight))
	}
	return sum / (span * span)
}

func (p Plan) rand(column, row int, purpose uint64) arche.Rand {
	r := arche.NewRand(p.Seed ^ uint64(column)<<40 ^ uint64(row)<<16 ^ purpose)
	return arche.NewRand(r.Uint64())
}

func abs(n int) int { return max(n, -n) }
