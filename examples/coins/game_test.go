//go:build cgo

package main

import (
	"log"
	"os"
	"strings"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/app/match"
	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

func start(t *testing.T, where, invited string, key input.Button) *app.App {
	*address, *invitation = where, invited
	a, err := app.New(app.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	if err := setup(a); err != nil {
		t.Fatal(err)
	}
	arche.Resource[input.Latch](a.World).Set(key, 1)
	return a
}

func coins(a *app.App) (byPlayer [2]int) {
	q := a.World.Query()
	heroes := arche.Read[hero](q)
	for c := range q.Chunks {
		for _, h := range heroes.In(c) {
			byPlayer[h.Player] = h.Coins
		}
	}
	return byPlayer
}

func TestOnePlayerTakesTheCoinAndPassesTheSyncTest(t *testing.T) {
	a := start(t, "", "", input.KeyRight)
	match.StartSyncTest(a, 8, func(err error) { t.Error(err) })
	for range 60 {
		a.Update(time.Second / 60)
	}
	if got := coins(a); got != [2]int{1, 0} {
		t.Errorf("they have %v", got)
	}
}

func TestGuestTakesTheCoinOnBothMachines(t *testing.T) {
	var printed strings.Builder
	log.SetOutput(&printed)
	defer log.SetOutput(os.Stderr)
	host := start(t, "127.0.0.1:0", "", input.KeyUp)
	words := strings.Fields(printed.String())
	guest := start(t, words[len(words)-3], words[len(words)-1], input.KeyLeft)
	for min(host.World.Tick(), guest.World.Tick()) < 70 {
		if !host.Update(time.Second/60) || !guest.Update(time.Second/60) {
			t.Fatal(printed.String())
		}
		time.Sleep(time.Second / 60)
	}
	if coins(host) != [2]int{0, 1} || coins(guest) != coins(host) {
		t.Errorf("the host sees %v, and the guest %v", coins(host), coins(guest))
	}
}

func TestTheSecondPlayerTakesUnderFiftyLines(t *testing.T) {
	added := 0
	for name, mark := range map[string]string{"online.go": "\n", "game.go": "// for two\n", "main.go": "// for two\n"} {
		code, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		added += strings.Count(string(code), mark)
	}
	if added >= 50 {
		t.Errorf("it takes %d lines", added)
	}
}
