// Command coins is the game of docs/match.md. The arrow keys chase a coin, alone or against a friend.
package main

import (
	"flag"
	"log"

	"example.com/throng/app/desktop"
)

func main() {
	flag.Parse() // for two
	if err := desktop.Run(desktop.Config{Title: "Coins", Width: 800, Height: 600}, setup); err != nil {
		log.Fatal(err)
	}
}
