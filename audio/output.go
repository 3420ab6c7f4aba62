package audio

const defaultRate = 48000 // frames a second

// An Output is where mixed sound goes: the sound card in package device, a [Memory], or your own.
//
// An output that can fail after it has started may also have a method Err() error, which each frame
// calls. An error from it is given as one warning.
type Output interface {
	// Start begins asking for sound. The output may call render from any one goroutine at a time;
	// render fills stereo with left and right samples in turn, at rate frames a second. It neither
	// allocates nor waits. If Start fails, the game runs silent and Close is not called.
	Start(render func(stereo []float32, rate int)) error

	// Close returns once render will not be called again.
	Close() error
}

// Memory is an [Output] that mixes on demand, for tests and for rendering faster than real time.
// Unlike a sound card it waits for streamed clips, so its result never depends on timing.
type Memory struct {
	Rate int // frames a second; zero means 48,000

	render func(stereo []float32, rate int)
}

// Start implements [Output].
func (m *Memory) Start(render func(stereo []float32, rate int)) error {
	m.render = render
	return nil
}

// Close implements [Output].
func (m *Memory) Close() error {
	m.render = nil
	return nil
}

// Render fills stereo with the next len(stereo)/2 frames, left and right samples in turn. It gives
// silence before the audio system has started and after it has closed.
func (m *Memory) Render(stereo []float32) {
	switch {
	case m.render == nil:
		clear(stereo)
	case m.Rate > 0:
		m.render(stereo, m.Rate)
	default:
		m.render(stereo, defaultRate)
	}
}
