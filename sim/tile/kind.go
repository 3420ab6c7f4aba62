package tile

import (
	"fmt"

	"example.com/throng/sim/geom"
)

// A Kind says what one tile does. The zero value does nothing, as suits a flower.
type Kind struct {
	Boxes   []Box // what bodies meet, at most [MaxBoxes]
	Layer   uint8 // the boxes' collision layer, from 0 to 31
	OneWay  bool  // the boxes hold up what comes from above, and let all else through
	Trigger bool  // the boxes make contacts but stop nothing, as for spikes or water
	Cost    uint8 // of walking over it; 0 leaves that to the layers below. See [Map.Costs]
}

// MaxBoxes is the most boxes that one kind may have.
const MaxBoxes = 16

// Solid returns the kind of a wall: one box that fills the cell.
func Solid() Kind { return Kind{Boxes: []Box{{Max: geom.Vec2{X: 1, Y: 1}}}} }

// A Box is a part of a cell, whose top left corner is (0, 0) and whose bottom right is (1, 1).
type Box struct{ Min, Max geom.Vec2 }

// Flipped returns b as it lies in a cell that has c's flips.
func (b Box) Flipped(c Cell) Box {
	if c&Transpose != 0 {
		b.Min.X, b.Min.Y, b.Max.X, b.Max.Y = b.Min.Y, b.Min.X, b.Max.Y, b.Max.X
	}
	if c&FlipX != 0 {
		b.Min.X, b.Max.X = 1-b.Max.X, 1-b.Min.X
	}
	if c&FlipY != 0 {
		b.Min.Y, b.Max.Y = 1-b.Max.Y, 1-b.Min.Y
	}
	return b
}

func (k *Kind) check() error {
	switch {
	case len(k.Boxes) > MaxBoxes:
		return fmt.Errorf("it has %d boxes, and the limit is %d", len(k.Boxes), MaxBoxes)
	case k.Layer > 31:
		return fmt.Errorf("its Layer is %d; use a number from 0 to 31, not a mask", k.Layer)
	}
	within := func(from, to float32) bool { return 0 <= from && from < to && to <= 1 }
	for _, b := range k.Boxes {
		if !within(b.Min.X, b.Max.X) || !within(b.Min.Y, b.Max.Y) {
			return fmt.Errorf("its box %v is empty or leaves the cell, which spans 0 to 1", b)
		}
	}
	return nil
}
