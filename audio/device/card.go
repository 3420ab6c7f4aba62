//go:build cgo

package device

import (
	"runtime"

	"github.com/gen2brain/malgo"

	"example.com/throng/internal/raw"
)

type backend struct {
	name string
	id   malgo.Backend
}

// backends lists what to try, best first. malgo's own list ends in a null device, which would hide
// the lack of a card.
func backends() []backend {
	switch runtime.GOOS {
	case "windows":
		return []backend{{"WASAPI", malgo.BackendWasapi}, {"DirectSound", malgo.BackendDsound}}
	case "darwin", "ios":
		return []backend{{"Core Audio", malgo.BackendCoreaudio}}
	case "android":
		return []backend{{"AAudio", malgo.BackendAaudio}, {"OpenSL", malgo.BackendOpensl}}
	case "linux":
		return []backend{{"PulseAudio", malgo.BackendPulseaudio}, {"ALSA", malgo.BackendAlsa}}
	default:
		return []backend{{"sndio", malgo.BackendSndio}, {"audio(4)", malgo.BackendAudio4}, {"OSS", malgo.BackendOss}}
	}
}

// A card is one attempt to play through a backend. A driver whose device has gone may block in any
// call, so a card has a goroutine of its own, and nobody has to wait for it.
type card struct {
	opened  chan error    // gets one value
	release chan struct{} // closed by the owner
	freed   chan struct{} // closed once the driver has let go
}

// openCard has fill called from the driver's thread, perhaps even after release.
func openCard(id malgo.Backend, fill func(c *card, stereo []float32, rate int)) *card {
	c := &card{opened: make(chan error, 1), release: make(chan struct{}), freed: make(chan struct{})}
	go func() {
		runtime.LockOSThread() // Windows wants COM shut down on the thread that started it
		defer runtime.UnlockOSThread()
		defer close(c.freed)
		if err := c.play(id, fill); err != nil {
			c.opened <- err
		}
	}()
	return c
}

func (c *card) play(id malgo.Backend, fill func(*card, []float32, int)) error {
	context, err := malgo.InitContext([]malgo.Backend{id}, malgo.ContextConfig{}, nil)
	if err != nil {
		return err
	}
	defer context.Free()
	defer context.Uninit() //nolint:errcheck // it fails only for a nil context

	config := malgo.DefaultDeviceConfig(malgo.Playback)
	config.Playback.Format = malgo.FormatF32
	config.Playback.Channels = 2
	// Otherwise the callback runs with tiny floats flushed to zero. Any thread that Go starts from it
	// would inherit that, and compute a different simulation from the others.
	config.NoDisableDenormals = 1
	// Each entry into Go may have to wait, so a late callback should make up all that is owed at once.
	config.NoFixedSizedCallback = 1

	var rate int // known once the device is open, which is before the first callback
	data := func(out, _ []byte, frames uint32) {
		if frames > 0 {
			fill(c, raw.Floats(out)[:2*frames], rate)
		}
	}
	device, err := malgo.InitDevice(context.Context, config, malgo.DeviceCallbacks{Data: data})
	if err != nil {
		return err
	}
	defer device.Uninit()
	rate = int(device.SampleRate())
	if err := device.Start(); err != nil {
		return err
	}
	c.opened <- nil
	<-c.release
	// Uninit waits for the driver's thread, and only Stop wakes that if its server has gone.
	_ = device.Stop()
	return nil
}
