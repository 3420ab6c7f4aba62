// Command platformer plays assets/meadow.tmx, which opens in the Tiled editor. The arrow keys run, Space
// jumps, and Down drops through a plank.
package main

import (
	"embed"
	"log"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
)

//go:embed assets
var assets embed.FS

func config() desktop.Config {
	return desktop.Config{Title: "Platformer", Width: 960, Height: 540, App: app.Config{Files: assets}}
}

func main() {
	if err := desktop.Run(config(), setup); err != nil {
		log.Fatal(err)
	}
}
