package plan

import "example.com/throng/sim/geom"

// TrackOffset is how far each of a line's two tracks lies from the middle of its viaduct.
const TrackOffset = 2

// lineSpacing is the number of blocks between one ring line and the next, and between stations.
const lineSpacing = 4

// Lines returns how many railway lines there are. They are rings, on viaducts over the blocks.
func (p Plan) Lines() int { return (p.Rows/2 + lineSpacing - 2) / lineSpacing }

// Line returns the middle of a line's viaduct. Line 0 is the outermost.
func (p Plan) Line(i int) Loop {
	half, inset := p.Size().Scale(0.5), 1+i*lineSpacing
	return Loop{half, half.Sub(center(inset, inset)), Pitch / 2}
}

// CentralStation returns where one station is: near the middle of the innermost line's north side.
func (p Plan) CentralStation() geom.Vec3 {
	return center(p.Columns/2/lineSpacing*lineSpacing-1, 1+(p.Lines()-1)*lineSpacing)
}

// Track is the piece of railway over a block, if any.
type Track struct {
	Line     int
	From, To geom.Vec3 // the directions, from the block's centre, of the two sides that it joins
	Station  bool
}

// Present reports whether there is any track.
func (t Track) Present() bool { return t.From != t.To }

// Bends reports whether the track turns a corner.
func (t Track) Bends() bool { return t.From.Add(t.To) != geom.Vec3{} }

func (p Plan) track(column, row int) Track {
	// How many blocks lie between this one and the nearer edge, on each axis.
	x, y := min(column, p.Columns-1-column), min(row, p.Rows-1-row)
	if min(x, y)%lineSpacing != 1 {
		return Track{}
	}
	t := Track{Line: min(x, y) / lineSpacing}
	switch {
	case x > y:
		t.From, t.To, t.Station = geom.XY(-1, 0), geom.XY(1, 0), column%lineSpacing == 3
	case x < y:
		t.From, t.To, t.Station = geom.XY(0, -1), geom.XY(0, 1), row%lineSpacing == 3
	default:
		t.From, t.To = geom.XY(sign(float32(p.Columns-1-2*column)), 0), geom.XY(0, sign(float32(p.Rows-1-2*row)))
	}
	return t
}
