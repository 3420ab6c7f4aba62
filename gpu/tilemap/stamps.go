package tilemap

import (
	"cmp"
	"image"
	"slices"

	"example.com/throng/gpu"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// maxRepeats is the most copies of a stamp along one axis: a pixel each, on a large screen. Beyond that,
// only those about the middle of the view are drawn.
const maxRepeats = 2048

// A stampSource is the gpu.QuadSource of all stamps. A run's key is an index in seen.
type stampSource struct {
	listed []listedStamp // of this frame
	seen   []seenStamp   // in each of its views in turn
	slack  buffer.Slack
}

// A listedStamp is what an entity says of a stamp. Most are out of view, so no more is worked out yet.
type listedStamp struct {
	Stamp
	picture *picture
	at      sim.Transform
	order   gpu.Order
	index   uint32
}

// A seenStamp is the copies of a stamp that are in one view.
type seenStamp struct {
	quad   gpu.Quad  // of the first
	period geom.Vec2 // 0 along an axis on which it does not repeat
	copies image.Point
	run    gpu.QuadRun
	rank   int64
}

func (s *stampSource) begin() {
	if s.slack.Excessive(len(s.listed), cap(s.listed)) {
		s.listed, s.seen = nil, nil
	}
	s.listed, s.seen = s.listed[:0], s.seen[:0]
}

// Runs implements [gpu.QuadSource].
func (s *stampSource) Runs(runs []gpu.QuadRun, view gpu.Rect) []gpu.QuadRun {
	first := len(s.seen)
	for i := range s.listed {
		if l := &s.listed[i]; l.RepeatX || l.RepeatY || l.near(view) {
			if seen, ok := l.in(view); ok {
				s.seen = append(s.seen, seen)
			}
		}
	}
	slices.SortFunc(s.seen[first:], func(a, b seenStamp) int { return cmp.Compare(a.rank, b.rank) })
	for i := first; i < len(s.seen); i++ {
		s.seen[i].run.Key = i
		runs = append(runs, s.seen[i].run)
	}
	return runs
}

// near reports whether the stamp could reach into a view, however it is turned.
func (l *listedStamp) near(view gpu.Rect) bool {
	size := l.Size
	if size == (geom.Vec2{}) {
		side := max(l.picture.size.X, l.picture.size.Y)
		size = geom.Vec2{X: side, Y: side}
	}
	reach := geom.Abs(size.X*l.at.Scale.X)*(geom.Abs(l.Anchor.X)+0.5) + geom.Abs(size.Y*l.at.Scale.Y)*(geom.Abs(l.Anchor.Y)+0.5)
	away := l.at.Position.Vec2().Add(l.Parallax.shift(view)).Sub(view.Center()).Abs()
	return away.X <= view.Width/2+reach && away.Y <= view.Height/2+reach
}

// in places the stamp for a view, and reports whether any of it shows.
func (l *listedStamp) in(view gpu.Rect) (seen seenStamp, shows bool) {
	own, position := l.picture.size, l.at.Position.Vec2().Add(l.Parallax.shift(view))
	if l.Cell&tile.Transpose != 0 {
		own.X, own.Y = own.Y, own.X
	}
	size, turn := cmp.Or(l.Size, own).Mul(l.at.Scale.Vec2()), turning(1, 0)
	if l.RepeatX {
		seen.period.X = geom.Abs(size.X)
	}
	if l.RepeatY {
		seen.period.Y = geom.Abs(size.Y)
	}
	if !l.RepeatX && !l.RepeatY && l.at.Rotation != (geom.Quat{W: 1}) {
		axis := l.at.Rotation.Rotate(geom.XY(1, 0)).Vec2().Unit()
		turn = turning(axis.X, axis.Y)
	}
	middle := size.Mul(l.Anchor).Scale(-1)
	part := l.picture.patch(flipsOf(l.Cell, false).then(scaling(geom.Vec2{X: size.X / own.X, Y: size.Y / own.Y})).then(turn))
	center, reach := part.center.Add(turn.apply(middle)).Add(position), part.reach()
	part.center.X, seen.copies.X = repeat(center.X, reach.X, seen.period.X, view.X, view.Width)
	part.center.Y, seen.copies.Y = repeat(center.Y, reach.Y, seen.period.Y, view.Y, view.Height)
	seen.quad = gpu.Quad{Tint: l.picture.quad.Tint.Mul(l.Tint), Fill: l.picture.quad.Fill | blendBits(l.Blend)}
	part.shape(&seen.quad)

	bottom := position.Y + middle.Y + geom.Abs(size.Y)/2 + l.order.Offset
	seen.run = gpu.QuadRun{Count: seen.copies.X * seen.copies.Y, Layer: l.order.Layer, YSort: l.order.YSort, Y: bottom}
	seen.rank = int64(l.Rank)<<32 | int64(l.index)
	visible := seen.quad.Aspect != 0 && seen.quad.Tint.NRGBA().A > 0 && center.Finite() && reach.Finite()
	return seen, visible && seen.copies.X > 0 && seen.copies.Y > 0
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
	// Snapped, so that the copies meet exactly.
	a := axis{snapGridFor(max(-low, high) + float64(reach)).round(float64(center)), float64(period)}
	start, last := a.between(low, high)
	count = last + 1 - start
	start += max(count-maxRepeats, 0) / 2
	return float32(a.at(int32(start))), min(count, maxRepeats)
}

// Fill implements [gpu.QuadSource].
func (s *stampSource) Fill(out []gpu.Quad, run gpu.QuadRun, first int) {
	seen := &s.seen[run.Key]
	q := seen.quad
	for i := range out {
		column, row := (first+i)%seen.copies.X, (first+i)/seen.copies.X
		q.Center = seen.quad.Center.Add(seen.period.Mul(geom.Vec2{X: float32(column), Y: float32(row)}))
		out[i] = q
	}
}
