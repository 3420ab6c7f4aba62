// Command bricks is the game of docs/first-game.md. The arrow keys move the bat.
package main

import (
	"log"

	"example.com/throng/app/desktop"
)

func main() {
	if err := desktop.Run(desktop.Config{Title: "Bricks", Width: 800, Height: 600}, setup); err != nil {
		log.Fatal(err)
	}
}
