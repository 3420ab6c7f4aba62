package vorbis

import "math"

// floor0 draws the outline as the response of a filter given by its line spectral pairs. Only the
// earliest encoders wrote it, so it is kept plain rather than fast.
type floor0 struct {
	rate, bands     float64
	amplitudeBits   int
	amplitudeOffset float64
	books           []*codebook
	cosines         []float64 // of the packet's coefficients; the length is the filter's order
}

func parseFloor0(r *setupReader) *floor0 {
	f := &floor0{cosines: make([]float64, r.read(8))}
	f.rate, f.bands = float64(r.read(16)), float64(r.read(16))
	f.amplitudeBits, f.amplitudeOffset = r.read(6), float64(r.read(8))
	r.require(len(f.cosines) > 0 && f.rate > 0 && f.bands > 0 && f.amplitudeBits <= 32, "a floor's sizes are out of range")
	f.books = make([]*codebook, r.read(4)+1)
	for i := range f.books {
		f.books[i] = r.vectorBook()
	}
	return f
}

func (f *floor0) decode(r *bitReader, curve []float32) bool {
	amplitude := float64(r.wide(f.amplitudeBits))
	if amplitude == 0 || !f.readCoefficients(r) {
		return false
	}
	gain := amplitude * f.amplitudeOffset / (math.Ldexp(1, f.amplitudeBits) - 1)
	nyquist := f.rate / 2
	scale := f.bands / bark(nyquist)
	lastBand, level := -1.0, float32(0)
	for i := range curve {
		band := min(math.Floor(bark(nyquist*float64(i)/float64(len(curve)))*scale), f.bands-1)
		if band != lastBand {
			decibels := gain/f.response(math.Cos(math.Pi*band/f.bands)) - f.amplitudeOffset
			lastBand, level = band, float32(math.Pow(10, decibels/20))
		}
		curve[i] = level
	}
	return true
}

func (f *floor0) readCoefficients(r *bitReader) bool {
	book := r.read(bitsFor(len(f.books)))
	if book >= len(f.books) {
		return false
	}
	var base float32
	for rest := f.cosines; len(rest) > 0; {
		vector := f.books[book].vector(r)
		if vector == nil {
			return false
		}
		n := min(len(vector), len(rest))
		for i, x := range vector[:n] {
			rest[i] = math.Cos(float64(base + x))
		}
		rest, base = rest[n:], base+vector[n-1]
	}
	return true
}

// response returns the inverse filter's magnitude at the frequency with the given cosine.
func (f *floor0) response(cos float64) float64 {
	products := [2]float64{(1 + cos) / 2, (1 - cos) / 2} // over even and odd coefficients
	if len(f.cosines)%2 == 1 {
		products = [2]float64{0.25, 1 - cos*cos}
	}
	for i, c := range f.cosines {
		products[i%2] *= 4 * (c - cos) * (c - cos)
	}
	return math.Sqrt(products[0] + products[1])
}

// bark converts hertz to the ear's scale of critical bands.
func bark(hz float64) float64 {
	return 13.1*math.Atan(0.00074*hz) + 2.24*math.Atan(1.85e-8*hz*hz) + 0.0001*hz
}
