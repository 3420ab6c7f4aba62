package grid

import (
	"math"
	"math/bits"

	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
)

const (
	maxBodiesInOneBin = 16  // with so few, comparing all pairs is quicker than choosing a layout
	binsPerBody       = 1.5 // at least; most runs of three bins then fit one vector
	maxBinLoad        = 2   // bodies in the average body's bin, above which bins are made smaller
)

// A layoutChooser chooses a layout from a sample of the bodies. The choice affects speed and the order of
// pairs, so it depends on nothing but the bodies, and rounds alike on every processor.
type layoutChooser struct {
	sample     []geom.Box
	seen       []binCount
	extent     [3]float64 // of the lowest corners
	minBinSize [3]float64 // the smallest bin that most bodies fit
}

type binCount struct{ key, first, count uint32 }

func (s *layoutChooser) choose(boxes []geom.Box, members subset) layout {
	n := members.count
	if n <= maxBodiesInOneBin {
		return oneBin()
	}
	s.drawSample(boxes, members)
	if len(s.sample) == 0 {
		return oneBin()
	}
	s.measure()
	bins := max(minBins, 1<<bits.Len(uint(float64(n)*binsPerBody)))
	side := s.sideFor(bins)
	l := s.packed(side, bins)
	// Bins sized for the whole extent are too large if the bodies huddle in parts of it.
	for range 32 {
		load := s.load(&l, n)
		if load <= maxBinLoad || side <= min(s.minBinSize[0], s.minBinSize[1], s.minBinSize[2]) {
			break
		}
		side /= float64(int(2) << (bits.Len(uint(load/maxBinLoad)) / 3))
		l = s.scattered(side, bins)
	}
	return l
}

func oneBin() layout { return layout{mask: minBins - 1, axes: [3]uint8{0, 1, 2}} }

// drawSample takes one body from each of about 2√n stretches: enough that two share a bin when bins are
// crowded. The place within a stretch varies, in case the bodies come in a repeating pattern.
func (s *layoutChooser) drawSample(boxes []geom.Box, members subset) {
	n := members.count
	m := min(n, 2*int(math.Sqrt(float64(n)))+16)
	s.sample = buffer.Scratch(s.sample, m)[:0]
	for i := range m {
		from, to := uint64(i)*uint64(n)/uint64(m), uint64(i+1)*uint64(n)/uint64(m)
		at := from + uint64(uint32(i)*0x9E3779B9)*(to-from)>>32
		s.sample = append(s.sample, boxes[members.at(int(at))])
	}
	kept := s.sample[:0] // in a loop of its own, so that the cache misses above overlap
	for i := range s.sample {
		if isValid(&s.sample[i]) {
			kept = append(kept, s.sample[i])
		}
	}
	s.sample = kept
}

func (s *layoutChooser) measure() {
	for axis := range 3 {
		var sizes, places magnitudes
		lo, hi := float32(huge), float32(-huge)
		for i := range s.sample {
			from, to := array(s.sample[i].Min)[axis], array(s.sample[i].Max)[axis]
			lo, hi = min(lo, from), max(hi, from)
			sizes.add(to - from)
			places.add(from)
		}
		s.extent[axis] = float64(hi) - float64(lo)
		// The second bound is where float32 can no longer tell bins apart.
		s.minBinSize[axis] = max(sizes.typical(len(s.sample))*1.001, places.typical(len(s.sample))/(1<<20), 1e-30)
	}
}

// magnitudes counts numbers by their binary exponent, and keeps the largest of each.
type magnitudes [257]struct{ count, largest uint32 }

func (m *magnitudes) add(v float32) {
	b := math.Float32bits(geom.Abs(v))
	slot := &m[b>>23]
	slot.count++
	slot.largest = max(slot.largest, b)
}

// typical returns roughly the 75th percentile of the n numbers, rounded up to take in those that are
// at most one binary exponent larger.
func (m *magnitudes) typical(n int) float64 {
	exponent := 0
	for below := int(m[0].count); 4*below < 3*n; below += int(m[exponent].count) {
		exponent++
	}
	return float64(min(huge, math.Float32frombits(max(m[exponent].largest, m[exponent+1].largest))))
}

// span returns the number of bins across the sample on an axis, or 1 if it is not worth cutting.
func (s *layoutChooser) span(axis int, side float64) float64 {
	across := s.extent[axis] / max(side, s.minBinSize[axis])
	if across < 2 {
		return 1
	}
	return math.Floor(across) + 1
}

// sideFor returns the smallest side that covers the sample with at most the given number of bins.
func (s *layoutChooser) sideFor(bins int) float64 {
	return float64(smallest(func(size float32) bool {
		side := float64(size)
		return s.span(0, side)*s.span(1, side)*s.span(2, side) <= float64(bins)
	}))
}

func (s *layoutChooser) cut(side float64, bins int) layout {
	l := layout{mask: uint32(bins - 1)}
	whole := 2
	for axis := range 3 {
		if s.span(axis, side) == 1 {
			l.axes[whole] = uint8(axis)
			whole--
			continue
		}
		l.scale[axis] = float32(1 << stepBits / max(side, s.minBinSize[axis]))
		l.axes[l.dims] = uint8(axis)
		l.dims++
	}
	return l
}

// packed lays rows and slabs end to end, which keeps neighbours close in memory.
func (s *layoutChooser) packed(side float64, bins int) layout {
	l := s.cut(side, bins)
	used := uint32(1)
	for _, axis := range l.axes[:l.dims] {
		l.stride[axis] = used
		used *= uint32(s.span(int(axis), side))
	}
	l.mask = min(l.mask, max(minBins, uint32(1)<<bits.Len32(used-1))-1)
	return l
}

// scattered spreads rows evenly over the table whatever shape the bodies make. Its strides are the
// table's size divided by the plastic number and by its square, as in the R2 sequence (Roberts, "The
// Unreasonable Effectiveness of Quasirandom Sequences", 2018).
func (s *layoutChooser) scattered(side float64, bins int) layout {
	l := s.cut(side, bins)
	strides := scatteredStrides(bins)
	for i, axis := range l.axes[:l.dims] {
		l.stride[axis] = strides[i]
	}
	return l
}

func scatteredStrides(bins int) [3]uint32 {
	if bins <= 2*minBins {
		return [3]uint32{1, 3, 9} // the only sure way to keep neighbours distinct in so small a table
	}
	return [3]uint32{1, uint32(float64(bins) * 0.7548776662), uint32(float64(bins) * 0.5698402910)}
}

// load estimates how many of the n bodies share the average body's key. Bodies at one point are
// not counted, since no smaller bin would part them.
func (s *layoutChooser) load(l *layout, n int) float64 {
	m := len(s.sample)
	width := bits.Len(uint(2 * m))
	s.seen = buffer.Scratch(s.seen, 1<<width)
	clear(s.seen)
	pairs := 0
	for i := range s.sample {
		key := l.key(l.corner(s.sample[i].Min))
		at := key * 0x9E3779B9 >> (32 - width)
		for s.seen[at].count > 0 && s.seen[at].key != key {
			at = (at + 1) & (1<<width - 1)
		}
		if t := &s.seen[at]; t.count == 0 {
			*t = binCount{key, uint32(i), 1}
		} else if s.sample[t.first].Min != s.sample[i].Min {
			pairs += int(t.count)
			t.count++
		}
	}
	return 2 * float64(pairs) * float64(n) / (float64(m) * float64(m))
}
