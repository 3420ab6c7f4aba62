package tilemap

import (
	"cmp"
	"image"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// maxRepeats is the most copies of a stamp along one axis: a pixel each, on a large screen. Beyond that,
// only those about the middle of the view are drawn.
const maxRepeats = 2048

// A stampSource is the gpu.Source of all stamps. A run's key is an index in seen.
type stampSource struct {
	placed []placedStamp // of this frame
	seen   []seenStamp   // in each of its views in turn
	slack  buffer.Slack
}

// A placedStamp is a stamp in its own place, before any drift.
type placedStamp struct {
	quad     gpu.Quad
	reach    geom.Vec2
	period   geom.Vec2 // 0 along an axis on which it does not repeat
	parallax Parallax
	run      gpu.Run
	rank     int64
}

// A seenStamp is the copies of a stamp that are in one view.
type seenStamp struct {
	*placedStamp
	corner geom.Vec2 // the centre of the first
	copies image.Point
	bottom float32
}

func (s *stampSource) begin() {
	if s.slack.Excessive(len(s.placed), cap(s.placed)) {
		s.placed, s.seen = nil, nil
	}
	s.placed, s.seen = s.placed[:0], s.seen[:0]
}

func (s *stampSource) add(e arche.Entity, stamp *Stamp, picture *picture, at *sim.Transform, order gpu.Order) {
	tint := picture.quad.Tint.Mul(stamp.Tint)
	if !picture.shows() || tint.NRGBA().A == 0 {
		return
	}
	own := picture.size
	if stamp.Cell&tile.Transpose != 0 {
		own.X, own.Y = own.Y, own.X
	}
	size, turn := cmp.Or(stamp.Size, own).Mul(at.Scale.Vec2()), turning(1, 0)
	p := placedStamp{parallax: stamp.Parallax, rank: int64(stamp.Rank)<<32 | int64(e.Index())}
	if stamp.RepeatX {
		p.period.X = geom.Abs(size.X)
	}
	if stamp.RepeatY {
		p.period.Y = geom.Abs(size.Y)
	}
	if !stamp.RepeatX && !stamp.RepeatY && at.Rotation != (geom.Quat{W: 1}) {
		way := at.Rotation.Rotate(geom.XY(1, 0)).Vec2().Unit()
		turn = turning(way.X, way.Y)
	}
	middle := size.Mul(stamp.Anchor).Scale(-1)
	part := picture.patch(flipsOf(stamp.Cell, false).then(scaling(geom.Vec2{X: size.X / own.X, Y: size.Y / own.Y})).then(turn))
	part.center = part.center.Add(turn.apply(middle)).Add(at.Position.Vec2())
	p.quad, p.reach = gpu.Quad{Tint: tint, Fill: picture.quad.Fill | blendBits(stamp.Blend)}, part.reach()
	part.shape(&p.quad)
	p.run = gpu.Run{Layer: order.Layer, YSort: order.YSort, Y: at.Position.Y + middle.Y + geom.Abs(size.Y)/2 + order.Offset}
	if p.quad.Aspect != 0 && p.quad.Center.Finite() && p.reach.Finite() {
		s.placed = append(s.placed, p)
	}
}

// Runs implements [gpu.Source].
func (s *stampSource) Runs(runs []gpu.Run, view gpu.Rect) []gpu.Run {
	first := len(s.seen)
	for i := range s.placed {
		p := &s.placed[i]
		shift := p.parallax.shift(view)
		seen := seenStamp{placedStamp: p, bottom: p.run.Y + shift.Y}
		seen.corner.X, seen.copies.X = repeat(p.quad.Center.X+shift.X, p.reach.X, p.period.X, view.X, view.Width)
		seen.corner.Y, seen.copies.Y = repeat(p.quad.Center.Y+shift.Y, p.reach.Y, p.period.Y, view.Y, view.Height)
		if seen.copies.X > 0 && seen.copies.Y > 0 {
			s.seen = append(s.seen, seen)
		}
	}
	slices.SortFunc(s.seen[first:], func(a, b seenStamp) int { return cmp.Compare(a.rank, b.rank) })
	for i := first; i < len(s.seen); i++ {
		seen := &s.seen[i]
		r := seen.run
		r.Key, r.Count, r.Y = i, seen.copies.X*seen.copies.Y, seen.bottom
		runs = append(runs, r)
	}
	return runs
}

// repeat returns the centre of the first copy that meets a stretch of one axis, and how many do.
func repeat(center, reach, period, from, length float32) (first float32, count int) {
	low, high := float64(from-reach), float64(from+length+reach)
	if period == 0 {
		if low <= float64(center) && float64(center) <= high {
			return center, 1
		}
		return 0, 0
	}
	// On a lattice, so that the copies meet exactly.
	a := axis{latticeFor(max(-low, high) + float64(reach)).round(float64(center)), float64(period)}
	start, last := a.between(low, high)
	count = last + 1 - start
	start += max(count-maxRepeats, 0) / 2
	return float32(a.at(int32(start))), min(count, maxRepeats)
}

// Fill implements [gpu.Source].
func (s *stampSource) Fill(out []gpu.Quad, run gpu.Run, first int) {
	seen := &s.seen[run.Key]
	q := seen.quad
	for i := range out {
		column, row := (first+i)%seen.copies.X, (first+i)/seen.copies.X
		q.Center = seen.corner.Add(seen.period.Mul(geom.Vec2{X: float32(column), Y: float32(row)}))
		out[i] = q
	}
}
