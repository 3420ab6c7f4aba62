// Command menus is a small game with all that surrounds one: a title screen, options, a pause, and a
// save to continue from. The mouse, the keyboard and a gamepad each work all of it.
package main

import (
	"log"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
)

func config() desktop.Config {
	return desktop.Config{Title: "Wanderer", Width: 960, Height: 720, App: app.Config{LocalWorld: true}}
}

func main() {
	if err := desktop.Run(config(), new(game).setup); err != nil {
		log.Fatal(err)
	}
}
