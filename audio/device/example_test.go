//go:build cgo

package device_test

import (
	"log"

	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/audio/device"
)

// A world with no window can still play through the sound card.
func ExampleSpeaker() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close() // which closes the speaker
	if err := w.AddSystems(audio.System(audio.Config{Output: &device.Speaker{}})); err != nil {
		log.Print(err)
	}
}
