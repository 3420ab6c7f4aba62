package pcm

import "math"

// ceiling bounds samples, since float files may hold anything and sums of them must stay finite.
const ceiling = 1 << 16

// A Folder reduces any number of channels to what the mixer plays: mono or stereo.
type Folder struct {
	Channels int // of the result

	weights [][2]float32 // each channel's share of left and right; nil for mono and stereo
}

// NewFolder returns the Folder for a format.
func NewFolder(f Format) Folder {
	if f.Channels <= 2 {
		return Folder{Channels: f.Channels}
	}
	layout := f.Layout
	if layout == "" {
		layout = [...]string{3: "LRC", "LRlr", "LRClr", "LRCClr", "LRCCClr", "LRCClrlr"}[min(f.Channels, 8)]
	}
	const half = math.Sqrt2 / 2 // half the power
	weights := make([][2]float32, f.Channels)
	for i := range weights {
		speaker := byte('C')
		if i < len(layout) {
			speaker = layout[i]
		}
		switch speaker {
		case 'L':
			weights[i] = [2]float32{1, 0}
		case 'R':
			weights[i] = [2]float32{0, 1}
		case 'l':
			weights[i] = [2]float32{half, 0}
		case 'r':
			weights[i] = [2]float32{0, half}
		default:
			weights[i] = [2]float32{half, half}
		}
	}
	return Folder{Channels: 2, weights: weights}
}

// Fold converts whole frames in place, and returns the part of block that holds the result.
func (f Folder) Fold(block []float32) []float32 {
	for i, s := range block {
		if s > ceiling || s < -ceiling {
			block[i] = min(max(s, -ceiling), ceiling)
		}
	}
	if f.weights == nil {
		return block
	}
	frames := len(block) / len(f.weights)
	for i := range frames {
		var left, right float32
		for c, w := range f.weights {
			s := block[i*len(f.weights)+c]
			left += s * w[0]
			right += s * w[1]
		}
		block[2*i], block[2*i+1] = left, right
	}
	return block[:2*frames]
}

// Peak returns the largest magnitude among samples, which is NaN if any is.
func Peak(samples []float32) float32 {
	var peak uint32 // magnitudes order as their bits do, with NaNs on top
	for _, s := range samples {
		peak = max(peak, math.Float32bits(s)&^(1<<31))
	}
	return math.Float32frombits(peak)
}

// Finite reports whether no sample is NaN or infinite.
func Finite(samples []float32) bool { return Peak(samples) <= math.MaxFloat32 }
