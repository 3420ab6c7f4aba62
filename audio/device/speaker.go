//go:build cgo

package device

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/gen2brain/malgo"

	"example.com/throng/internal/raw"
)

// Speaker is an audio.Output on the default sound card. The zero value is ready to start, and a
// closed Speaker can be started again.
type Speaker struct {
	context *malgo.AllocatedContext
	device  *malgo.Device
}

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

// Start opens the card at its own sample rate, and calls render from the card's thread about every
// 10 ms until Close.
func (s *Speaker) Start(render func(stereo []float32, rate int)) error {
	if s.device != nil {
		return errors.New("device: the speaker is already started; close it first")
	}
	silenceDriverLog()
	var tried []string
	for _, b := range backends() {
		if s.open(b.id, render) == nil {
			return nil
		}
		tried = append(tried, b.name)
	}
	return fmt.Errorf("device: no sound device found (tried %s)", strings.Join(tried, ", "))
}

func (s *Speaker) open(id malgo.Backend, render func([]float32, int)) (err error) {
	defer func() {
		if err != nil {
			err = errors.Join(err, s.Close())
		}
	}()
	if s.context, err = malgo.InitContext([]malgo.Backend{id}, malgo.ContextConfig{}, nil); err != nil {
		return err
	}
	config := malgo.DefaultDeviceConfig(malgo.Playback)
	config.Playback.Format = malgo.FormatF32
	config.Playback.Channels = 2
	// Otherwise the callback runs with tiny floats flushed to zero. Any thread that Go starts from it
	// would inherit that, and compute a different simulation from the others.
	config.NoDisableDenormals = 1

	var rate int // known once the device is open, which is before the first callback
	fill := func(out, _ []byte, frames uint32) {
		render(raw.Floats(out)[:2*frames], rate)
	}
	if s.device, err = malgo.InitDevice(s.context.Context, config, malgo.DeviceCallbacks{Data: fill}); err != nil {
		return err
	}
	rate = int(s.device.SampleRate())
	return s.device.Start()
}

// Close stops the callbacks and frees the card. It does nothing if the Speaker is not started.
func (s *Speaker) Close() error {
	if s.device != nil {
		s.device.Uninit()
		s.device = nil
	}
	if s.context == nil {
		return nil
	}
	err := s.context.Uninit()
	s.context.Free()
	s.context = nil
	if err != nil {
		return fmt.Errorf("device: closing the sound device: %w", err)
	}
	return nil
}
