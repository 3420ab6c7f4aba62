package user_test

import (
	"log"

	"example.com/throng/app"
	"example.com/throng/app/user"
	"example.com/throng/arche"
	"example.com/throng/audio"
)

type Options struct {
	Name  string
	Hints bool
}

func remember(a *app.App) error {
	folder, err := user.FolderFor("My Game")
	if err != nil {
		return err
	}
	options := Options{Name: "Player", Hints: true}
	user.LoadOptions(folder, a, &options)

	// An options screen would do this.
	options.Hints, a.Display.Fullscreen = false, true
	arche.Resource[audio.Buses](a.World)[audio.Music].Volume = 0.5
	if err := user.StoreOptions(folder, a, options); err != nil {
		return err
	}
	save, err := a.World.Save("Chapter 2")
	if err != nil {
		return err
	}
	return folder.WriteSave("quick", save)
}

func Example() {
	a, err := app.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer a.Close()
	if err := remember(a); err != nil {
		log.Print(err)
	}
}
