package broad

import (
	"slices"

	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// maxPieces bounds the work for a body of absurd speed, whose pieces just get longer.
const maxPieces = 1024

// Pieces returns into how many boxes to cut the path of one that has just made a motion, among
// colliders of a typical size. One box round a long diagonal would cover far more than the path.
func Pieces(box *geom.Box, motion geom.Vec3, typical float32) int {
	length := max(8*shape.Largest(box.Size()), 2*typical) // shorter pieces cost more than they save
	*shape.On(&motion, shape.Longest(motion)) = 0         // a path along an axis fills its box
	pieces := shape.Largest(motion) / length
	if !(pieces >= 2 && length > 0) {
		return 1
	}
	return int(min(pieces, maxPieces))
}

// AppendPath adds the path of one collider of another set, as it makes a motion from start.
func (s *Set) AppendPath(from *Set, id int, start geom.Box, motion geom.Vec3, typical float32) {
	pieces := Pieces(&start, motion, typical)
	margin := shape.Splat(shape.Tolerance(&start) + float32(shape.Largest(motion)*shape.Rounding)).Scale(4)
	start = geom.Box{Min: start.Min.Sub(margin), Max: start.Max.Add(margin)}
	last := start
	for i := 1; i <= pieces; i++ {
		by := motion.Scale(float32(i) / float32(pieces))
		next := geom.Box{Min: start.Min.Add(by), Max: start.Max.Add(by)}
		s.Append(from, id)
		s.Boxes[s.Len()-1], last = last.Union(next), next
	}
}

// TypicalSize returns the median size of a few of the set's colliders, or 0 if it has none.
func (s *Set) TypicalSize() float32 {
	var sizes [15]float32
	if s.Len() == 0 {
		return 0
	}
	for i := range sizes {
		sizes[i] = shape.Largest(s.Boxes[i*s.Len()/len(sizes)].Size())
	}
	slices.Sort(sizes[:])
	return sizes[len(sizes)/2]
}
