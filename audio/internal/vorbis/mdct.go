package vorbis

import (
	"math"
	"math/bits"
)

// point is a complex number. Go multiplies complex64 in double precision, which is slower.
type point struct{ re, im float32 }

func (a point) times(b point) point { return point{a.re*b.re - a.im*b.im, a.re*b.im + a.im*b.re} }

// twiddle returns the unit vector at -angle.
func twiddle(angle float64) point {
	sin, cos := math.Sincos(angle)
	return point{float32(cos), float32(-sin)}
}

// A transform is the inverse MDCT for one block size n:
//
//	out[i] = Σ spectrum[k] · cos(π/(2n) · (2i + 1 + n/2) · (2k + 1))
//
// That is a DCT-IV of n/2 values, unfolded; and the DCT-IV is an FFT of n/4 points, with a rotation
// before and after.
type transform struct {
	size          int
	before, after []point
	roots         []point   // roots[h+j] is the jth twiddle of the FFT stage that spans 2h points
	slope         []float32 // the window's rising half
	work          []point
	folded        []float32
}

func newTransform(size int) *transform {
	half, quarter := size/2, size/4
	t := &transform{
		size: size, slope: make([]float32, half), folded: make([]float32, half),
		before: make([]point, quarter), after: make([]point, quarter),
		roots: make([]point, quarter), work: make([]point, quarter),
	}
	for k := range quarter {
		t.before[k] = twiddle(math.Pi * (float64(k) + 0.25) / float64(half))
		t.after[k] = twiddle(math.Pi * float64(k) / float64(half))
	}
	for h := 1; h < quarter; h *= 2 {
		for j := range h {
			t.roots[h+j] = twiddle(math.Pi * float64(j) / float64(h))
		}
	}
	for i := range t.slope {
		s := math.Sin((float64(i) + 0.5) / float64(half) * math.Pi / 2)
		t.slope[i] = float32(math.Sin(math.Pi / 2 * s * s))
	}
	return t
}

func (t *transform) inverse(out, spectrum []float32) {
	half, quarter := t.size/2, t.size/4
	shift := 32 - bitsFor(quarter-1)
	for k, turn := range t.before {
		t.work[bits.Reverse32(uint32(k))>>shift] = point{spectrum[2*k], spectrum[half-1-2*k]}.times(turn)
	}
	t.fft()
	for k, turn := range t.after {
		p := t.work[k].times(turn)
		t.folded[2*k], t.folded[half-1-2*k] = p.re, -p.im
	}
	for i := range quarter {
		low, high := t.folded[i], t.folded[quarter+i]
		out[i], out[half-1-i] = high, -high
		out[half+quarter-1-i], out[half+quarter+i] = -low, -low
	}
}

// fft transforms work, which is in bit-reversed order.
func (t *transform) fft() {
	work := t.work
	for i := 0; i+3 < len(work); i += 4 { // the first two stages need no multiplication
		a, b, c, d := work[i], work[i+1], work[i+2], work[i+3]
		a, b = point{a.re + b.re, a.im + b.im}, point{a.re - b.re, a.im - b.im}
		c, d = point{c.re + d.re, c.im + d.im}, point{c.im - d.im, d.re - c.re}
		work[i], work[i+2] = point{a.re + c.re, a.im + c.im}, point{a.re - c.re, a.im - c.im}
		work[i+1], work[i+3] = point{b.re + d.re, b.im + d.im}, point{b.re - d.re, b.im - d.im}
	}
	for h := 4; h < len(work); h *= 2 {
		roots := t.roots[h : 2*h]
		for start := 0; start < len(work); start += 2 * h {
			low, high := work[start:][:len(roots)], work[start+h:][:len(roots)]
			for j, root := range roots {
				a, b := low[j], high[j].times(root)
				low[j], high[j] = point{a.re + b.re, a.im + b.im}, point{a.re - b.re, a.im - b.im}
			}
		}
	}
}

// window shapes a block. Each half fades over the given slope, centred in that half: a long block
// next to a short one takes the short one's slope, and is zero outside it.
func window(block, rise, fall []float32) {
	margin := (len(block)/2 - len(rise)) / 2
	clear(block[:margin])
	for i, w := range rise {
		block[margin+i] *= w
	}
	end := len(block) - (len(block)/2-len(fall))/2
	clear(block[end:])
	for i, w := range fall {
		block[end-1-i] *= w
	}
}
