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

func ExampleBuses() {
	library := audio.NewLibrary(nil)
	for name, sample := range map[string]float32{"town.ogg": 0.5, "battle.ogg": 0.75} {
		if err := library.Add(name, audio.Clip{Samples: []float32{sample}}); err != nil {
			log.Panic(err)
		}
	}
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	var output audio.Memory
	if err := w.AddSystems(audio.System(audio.Config{Library: library, Output: &output})); err != nil {
		log.Panic(err)
	}
	listen := func() {
		w.Frame(3, 0)
		stereo := make([]float32, 2*3*48000)
		output.Render(stereo)
		fmt.Println(stereo[len(stereo)-1])
	}

	music := audio.NewSource(w.Name("town.ogg"))
	music.Bus, music.Loop, music.FadeIn, music.FadeOut = audio.Music, true, 2, 2
	jukebox := w.Spawn(arche.With(music))
	listen()
	arche.Edit[audio.Source](w, jukebox).Sound = w.Name("battle.ogg") // a cross-fade of two seconds
	listen()

	buses := arche.Resource[audio.Buses](w)
	buses[audio.Music].Volume = 0.5    // from the options screen
	buses[audio.Effects].Paused = true // while the pause menu is open
	listen()
	// Output:
	// 0.5
	// 0.75
	// 0.375
}

func ExampleGuest() {
	game, menus := arche.NewWorld(arche.Config{}), arche.NewWorld(arche.Config{Workers: 1})
	defer game.Close()
	defer menus.Close()
	if err := game.AddSystems(audio.System(audio.Config{})); err != nil {
		log.Panic(err)
	}
	if err := menus.AddSystems(audio.Guest(game)); err != nil {
		log.Panic(err)
	}
}
