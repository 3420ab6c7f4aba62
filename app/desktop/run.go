//go:build cgo

package desktop

import (
	"cmp"

	"example.com/throng/app"
	"example.com/throng/audio/device"
)

// Run opens a window, makes an app in it, calls setup, and runs the app until the window closes or
// it quits. Unless the config names another output, sound goes to the sound card. The window shows
// once setup has returned, as the app's Display then has it.
//
// On Windows, a program that has no console also shows the error in a message box.
func Run(config Config, setup func(a *app.App) error) error {
	err := run(config, setup)
	if err != nil {
		alert(cmp.Or(config.Title, defaultTitle), err)
	}
	return err
}

func run(config Config, setup func(a *app.App) error) error {
	window, err := openHidden(config)
	if err != nil {
		return err
	}
	defer window.Close()
	config.App.Window = window
	if config.App.Sound == nil {
		config.App.Sound = new(device.Speaker)
	}
	a, err := app.New(config.App)
	if err != nil {
		return err
	}
	defer a.Close()
	if err := setup(a); err != nil {
		return err
	}
	a.Run()
	return nil
}
