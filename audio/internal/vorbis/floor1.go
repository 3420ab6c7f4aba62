package vorbis

import (
	"math"
	"slices"
)

// floor1 draws the outline as straight lines, in decibels, between points at fixed frequencies.
// Each point's height is coded as a correction to the line between two earlier points.
type floor1 struct {
	partitions []*floorClass
	multiplier int
	points     []floorPoint
	byX        []int // indexes of points, left to right
	levels     [256]float32
}

// A floorClass says how a run of points is coded.
type floorClass struct {
	points   int
	bookBits int
	chooser  *codebook   // its entry holds, in bookBits a point, which book each point uses
	books    []*codebook // nil where the correction is always zero
}

type floorPoint struct {
	x         int
	low, high int // the nearest earlier points on either side

	y    int // of the packet being decoded
	used bool
}

func parseFloor1(r *setupReader) *floor1 {
	f := &floor1{partitions: make([]*floorClass, r.read(5))}
	var classes [16]floorClass
	count := 0
	for i := range f.partitions {
		class := r.read(4)
		f.partitions[i], count = &classes[class], max(count, class+1)
	}
	for i := range count {
		classes[i] = parseFloorClass(r)
	}
	f.multiplier = r.read(2) + 1
	width := r.read(4)
	f.points, f.byX = []floorPoint{{x: 0}, {x: 1 << width}}, []int{0, 1}
	for _, class := range f.partitions {
		for range class.points {
			x := r.read(width)
			at, found := slices.BinarySearchFunc(f.byX, x, func(i, x int) int { return f.points[i].x - x })
			r.require(!found, "a floor has two points at one frequency")
			if found {
				return f
			}
			f.points = append(f.points, floorPoint{x: x, low: f.byX[at-1], high: f.byX[at]})
			f.byX = slices.Insert(f.byX, at, len(f.points)-1)
		}
	}
	for i := range f.levels { // 256 equal steps over 140 dB, the last at full scale
		f.levels[i] = float32(math.Pow(10, float64(i-255)*140/256/20))
	}
	return f
}

func parseFloorClass(r *setupReader) floorClass {
	c := floorClass{points: r.read(3) + 1, bookBits: r.read(2)}
	if c.bookBits > 0 {
		c.chooser = r.book()
	}
	c.books = make([]*codebook, 1<<c.bookBits)
	for i := range c.books {
		if n := r.index(8, len(r.books)+1, "codebook"); n > 0 {
			c.books[i] = &r.books[n-1]
		}
	}
	return c
}

func (f *floor1) decode(r *bitReader, curve []float32) bool {
	heights := [...]int{256, 128, 86, 64}[f.multiplier-1]
	if !r.flag() || !f.readCorrections(r, heights) {
		return false
	}
	f.correct(heights)
	from := f.points[0]
	for _, i := range f.byX[1:] {
		if to := f.points[i]; to.used {
			f.drawLine(curve, from, to)
			from = to
		}
	}
	if from.x < len(curve) {
		f.drawLine(curve, from, floorPoint{x: len(curve), y: from.y})
	}
	return true
}

// readCorrections leaves each point's coded value in its y.
func (f *floor1) readCorrections(r *bitReader, heights int) bool {
	f.points[0].y = r.read(bitsFor(heights - 1))
	f.points[1].y = r.read(bitsFor(heights - 1))
	rest := f.points[2:]
	for _, class := range f.partitions {
		choices := 0
		if class.chooser != nil {
			choices = class.chooser.decode(r)
			if choices < 0 {
				return false
			}
		}
		for i := range class.points {
			rest[i].y = 0
			if book := class.books[choices&(len(class.books)-1)]; book != nil {
				rest[i].y = book.decode(r)
				if rest[i].y < 0 {
					return false
				}
			}
			choices >>= class.bookBits
		}
		rest = rest[class.points:]
	}
	return !r.ended()
}

// correct turns coded values into heights. Corrections alternate below and above the prediction
// while there is room on both sides, and then go on along the side that has more.
func (f *floor1) correct(heights int) {
	f.points[0].used, f.points[1].used = true, true
	for i := 2; i < len(f.points); i++ {
		p := &f.points[i]
		low, high := &f.points[p.low], &f.points[p.high]
		code, y := p.y, low.y+(high.y-low.y)*(p.x-low.x)/(high.x-low.x)
		p.used = code != 0
		if p.used {
			low.used, high.used = true, true
		}
		switch below, above := y, heights-y; {
		case code == 0:
		case code >= 2*min(below, above) && above > below:
			y = code
		case code >= 2*min(below, above):
			y = heights - 1 - code
		case code%2 == 1:
			y -= (code + 1) / 2
		default:
			y += code / 2
		}
		p.y = min(max(y, 0), heights-1)
	}
}

// drawLine fills curve from one point up to the next, by Bresenham's algorithm. Heights are whole
// steps, rounded towards the first point's, as they were for the encoder.
func (f *floor1) drawLine(curve []float32, from, to floorPoint) {
	y := min(from.y*f.multiplier, 255)
	run, rise, sign := to.x-from.x, min(to.y*f.multiplier, 255)-y, 1
	if rise < 0 {
		rise, sign = -rise, -1
	}
	step, carry, remainder := sign*(rise/run), rise%run, 0
	for x := from.x; x < min(to.x, len(curve)); x++ {
		curve[x] = f.levels[uint8(y)]
		y += step
		remainder += carry
		if remainder >= run {
			y, remainder = y+sign, remainder-run
		}
	}
}
