package mix

// resample returns len(out) samples read from window at fraction, fraction+step and so on, counted
// from window's second frame. The result is out, or part of window where no resampling is needed.
func resample(out, window []float32, channels int, fraction, step uint64) []float32 {
	switch {
	case step == unit && fraction == 0:
		return window[channels:][:len(out)]
	case channels == 1:
		for i := range out {
			w := (*[4]float32)(window[fraction/unit:])
			out[i] = cubic(w[0], w[1], w[2], w[3], fractionOf(fraction))
			fraction += step
		}
	default:
		for i := 0; i < len(out)-1; i += 2 {
			w, t := (*[8]float32)(window[fraction/unit*2:]), fractionOf(fraction)
			out[i], out[i+1] = cubic(w[0], w[2], w[4], w[6], t), cubic(w[1], w[3], w[5], w[7], t)
			fraction += step
		}
	}
	return out
}

// fractionOf returns how far a position is from one frame to the next.
func fractionOf(position uint64) float32 { return float32(uint32(position)) * (1.0 / unit) }

// cubic is the Catmull-Rom curve through four samples, at t from b to c.
func cubic(a, b, c, d, t float32) float32 {
	rise, before, after := c-b, b-a, d-c
	bend := before + after - rise - rise
	return b + 0.5*t*(rise+before+t*(rise-before-bend+t*bend))
}

// accumulate adds samples, which are mono if there are half as many, to stereo.
func accumulate(stereo, samples []float32, gain [2]float32) {
	left, right := gain[0], gain[1]
	if len(samples) < len(stereo) {
		for i, s := range samples {
			out := stereo[2*i : 2*i+2 : 2*i+2]
			out[0] += s * left
			out[1] += s * right
		}
		return
	}
	samples = samples[:len(stereo)]
	for i := 0; i < len(stereo)-1; i += 2 {
		stereo[i] += samples[i] * left
		stereo[i+1] += samples[i+1] * right
	}
}

// accumulateRamp is accumulate with gains that move by slope each frame. It returns where they end.
func accumulateRamp(stereo, samples []float32, gain, slope [2]float32) [2]float32 {
	left, right := gain[0], gain[1]
	channels := 2 * len(samples) / len(stereo)
	for i := range len(stereo) / 2 {
		left, right = left+slope[0], right+slope[1]
		stereo[2*i] += samples[i*channels] * left
		stereo[2*i+1] += samples[i*channels+channels-1] * right
	}
	return [2]float32{left, right}
}

// A limiter keeps the mix within full scale. It turns down at once and recovers slowly. It doesn't
// look ahead, so it adds no delay, and a mix that was never too loud passes bit for bit.
type limiter struct {
	excess float32 // how far the recent peak is above full scale
}

func (l *limiter) apply(stereo []float32, rate int) {
	const (
		releaseSeconds = 0.1  // the recovery's time constant; much shorter distorts low notes, and much longer is heard as ducking
		negligible     = 1e-5 // an excess of −100 dB
	)
	decay := max(1-1/(releaseSeconds*float32(rate)), 0)
	for i := 0; i < len(stereo)-1; i += 2 {
		left, right := stereo[i], stereo[i+1]
		if l.excess < negligible && left*left <= 1 && right*right <= 1 {
			continue
		}
		loudest := max(left, -left, right, -right)
		l.excess = max(l.excess*decay, loudest-1)
		peak := max(loudest, 1+l.excess)
		stereo[i], stereo[i+1] = left/peak, right/peak
	}
}
