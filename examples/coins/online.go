package main

import (
	"context"
	"flag"
	"log"

	"example.com/throng/app"
	"example.com/throng/app/match"
	"example.com/throng/app/match/quic"
	"example.com/throng/gpu"
)

var address = flag.String("address", "", "where the host listens, such as 127.0.0.1:7777")
var invitation = flag.String("invitation", "", "what the host printed; leave it out to be the host")

func goOnline(a *app.App) (err error) {
	if *address == "" {
		return nil
	}
	var transport *quic.Transport
	begin := match.Join
	if *invitation != "" {
		transport, err = quic.Dial(context.Background(), *address, *invitation)
	} else if transport, err = quic.Listen(*address); err == nil {
		log.Printf("join with -address %s -invitation %s", transport.Address(), transport.Invitation())
		begin = match.Host
	}
	if err != nil {
		return err
	}
	spawnHero(a.World, hero{Player: 1}, 200, gpu.RGB(255, 110, 90))
	m, err := begin(a, transport, match.Config{Game: "coins 1", Delay: 2, Prediction: 8, Seats: 2, WaitFor: 2})
	step := a.Step
	a.Step = func() {
		step()
		if m.Status().Over {
			log.Print(m.Status().Err)
			a.Quit()
		}
	}
	return err
}
