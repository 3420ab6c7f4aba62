package audio_test

import (
	"fmt"
	"log"

	"example.com/throng/arche"
	"example.com/throng/audio"
)

func Example() {
	library := audio.NewLibrary(nil) // or os.DirFS("assets"), to play files by path
	if err := library.Add("click", audio.Clip{Samples: []float32{0.5, -0.25}}); err != nil {
		log.Panic(err)
	}
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	var output audio.Memory // or device.Speaker
	if err := w.AddSystems(audio.System(audio.Config{Library: library, Output: &output})); err != nil {
		log.Panic(err)
	}

	arche.Send(w, audio.Play{Sound: w.Name("click"), Pan: -1})

	hum := audio.NewSource(w.Name("click"))
	hum.Loop, hum.Volume, hum.Pan = true, 0.5, 1
	w.Spawn(arche.With(hum))

	w.Frame(1.0/60, 0)
	stereo := make([]float32, 8)
	output.Render(stereo)
	fmt.Println(stereo)
	// Output: [0.5 0.25 -0.25 -0.125 0 0.25 0 -0.125]
}
