package mix

import "math"

const (
	glideSeconds = 0.005   // for stops, pauses and changes of gain
	blockFrames  = 256     // output frames that are resampled at once
	windowFrames = 2048    // the most source frames that are read for one block
	maxStep      = 1024    // the most source frames for each output frame
	unit         = 1 << 32 // one frame, in the 32.32 fixed point that positions and steps use
)

// A voice is the callback's state for one playing sound. The zero voice is silent.
type voice struct {
	sound  *Sound
	stream *stream
	pitch  float32

	position int64  // in the sound's frames; it goes on rising through loops
	fraction uint32 // of a frame, in units of 1/unit
	end      int64  // the position to stop at

	gain, target [2]float32
	ramp         int  // output frames left until gain is target
	stopping     bool // the voice ends with the ramp
	paused       bool // the voice stands still after the ramp

	fade fade
}

// scratch is the working space that voices share.
type scratch struct {
	window    [2 * windowFrames]float32
	resampled [2 * blockFrames]float32
}

// newVoice starts at its full gain, unless it is to fade in: a sound's attack is its own.
func newVoice(cmd *command) voice {
	return voice{sound: cmd.sound, stream: cmd.stream, gain: cmd.gain(), target: cmd.gain(), end: math.MaxInt64, fade: fadeIn(cmd.FadeIn)}
}

func (s Settings) gain() [2]float32 {
	if s.Paused {
		return [2]float32{}
	}
	return [2]float32{s.Left, s.Right}
}

// apply takes new settings. Gains glide, since a jump would click.
func (v *voice) apply(cmd *command, rate int) {
	v.pitch, v.paused = cmd.Pitch, cmd.Paused
	if target := cmd.gain(); target != v.target {
		v.target, v.ramp = target, glideFrames(rate)
	}
	if cmd.fadeOut > 0 {
		v.fade.speed = -1 / float64(cmd.fadeOut)
	}
	if cmd.Loop {
		v.end = math.MaxInt64
	} else if v.end == math.MaxInt64 {
		v.end = (v.position/v.sound.frames + 1) * v.sound.frames
	}
}

func (v *voice) stop(rate int) {
	v.target, v.ramp, v.stopping = [2]float32{}, glideFrames(rate), true
}

func (v *voice) atRest() bool { return v.paused && v.ramp == 0 }

func glideFrames(rate int) int { return max(int(glideSeconds*float64(rate)), 1) }

// step returns how far the voice moves for each output frame. It rounds up, so that a sound whose
// length is a whole number of output frames doesn't last one more.
func (v *voice) step(rate int) uint64 {
	return uint64(math.Ceil(min(float64(v.pitch)*float64(v.sound.rate)/float64(rate), maxStep) * unit))
}

// mix adds the voice's next frames to stereo. If wait is set it fills its stream itself.
func (v *voice) mix(stereo []float32, rate int, s *scratch, wait bool) {
	if v.sound == nil {
		return
	}
	step := v.step(rate)
	for len(stereo) > 0 && v.sound != nil && !v.atRest() {
		n := v.plan(len(stereo)/2, step)
		// Interpolation reads one frame before the first position and two after the last.
		first, count := v.position-1, int((uint64(v.fraction)+uint64(n-1)*step)/unit)+4
		if v.stream != nil && !v.streamReady(first, count, wait) {
			return
		}
		if v.gain != [2]float32{} || v.ramp > 0 {
			window, out := v.read(first, count, s.window[:]), s.resampled[:n*v.sound.channels]
			samples := resample(out, window, v.sound.channels, uint64(v.fraction), step)
			v.addTo(stereo[:2*n], v.fade.apply(out, samples, v.sound.channels, rate))
		}
		v.fade.pass(float64(n) / float64(rate))
		stereo = stereo[2*n:]
		v.advance(uint64(n) * step)
	}
}

// plan returns how many of the wanted frames can be mixed in one go.
func (v *voice) plan(wanted int, step uint64) int {
	n := min(uint64(min(wanted, blockFrames)), (windowFrames-5)*unit/step)
	if left := v.end - v.position; left < windowFrames {
		n = min(n, (uint64(left)*unit-uint64(v.fraction)+step-1)/step)
	}
	if v.ramp > 0 {
		n = min(n, uint64(v.ramp))
	}
	return int(n)
}

// streamReady reports whether the stream has the frames. If it is only late, the voice holds its
// place in silence; if no more will come, the voice ends.
func (v *voice) streamReady(first int64, count int, wait bool) bool {
	v.stream.needed.Store(first)
	last := min(first+int64(count), v.end)
	if wait && last > v.stream.written.Load() {
		v.stream.fill()
	}
	failed := v.stream.failure.Load() != nil
	if last <= v.stream.written.Load() {
		return true
	}
	if failed || v.stopping {
		*v = voice{}
	}
	return false
}

// read returns count frames from first on: in place if they lie end to end, or else gathered into
// window. Before the start and after the end there is silence.
func (v *voice) read(first int64, count int, window []float32) []float32 {
	channels := int64(v.sound.channels)
	window = window[:int64(count)*channels]
	from, to := max(first, 0), min(first+int64(count), v.end)
	if run := v.run(from); to-from == int64(count) && len(run) >= len(window) {
		return run[:len(window)]
	}
	clear(window)
	for from < to {
		from += int64(copy(window[(from-first)*channels:(to-first)*channels], v.run(from))) / channels
	}
	return window
}

func (v *voice) run(position int64) []float32 {
	if v.stream != nil {
		return v.stream.from(position)
	}
	return v.sound.samples[position%v.sound.frames*int64(v.sound.channels):]
}

// addTo adds mono or stereo samples at the voice's gain, and moves the gain along its ramp.
func (v *voice) addTo(stereo, samples []float32) {
	if v.ramp == 0 {
		accumulate(stereo, samples, v.gain)
		return
	}
	slope := [2]float32{(v.target[0] - v.gain[0]) / float32(v.ramp), (v.target[1] - v.gain[1]) / float32(v.ramp)}
	v.gain = accumulateRamp(stereo, samples, v.gain, slope)
	v.ramp -= len(stereo) / 2
	if v.ramp == 0 {
		v.gain = v.target
	}
}

func (v *voice) advance(distance uint64) {
	distance += uint64(v.fraction)
	v.position, v.fraction = v.position+int64(distance/unit), uint32(distance)
	if v.position >= v.end || v.stopping && v.ramp == 0 || v.fade.over() {
		*v = voice{}
	}
}

// peak returns the greatest sample that the voice has yet to play.
func (v *voice) peak() float32 {
	s := v.sound
	if v.end == math.MaxInt64 {
		return s.peakFrom[0]
	}
	return s.peakFrom[v.position%s.frames*int64(len(s.peakFrom))/s.frames]
}
