// Command rollback plays one game on two peers whose inputs reach each other late. Each guesses the
// other's input, and rewinds when a guess turns out wrong. They end with equal hashes.
package main

import (
	"fmt"
	"log"

	"example.com/throng/arche"
)

const ticks = 600

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	var peers [2]*peer
	for player := range peers {
		world, err := newGame(1 + 3*player) // the worker counts differ, and it doesn't matter
		if err != nil {
			return err
		}
		defer world.Close()
		peers[player] = &peer{world: world}
	}

	// A message is a player's input for one tick. It arrives 2 to 9 ticks late, out of order.
	type message struct {
		player, tick int
		stick        stick
	}
	arrivals, dice := map[int][]message{}, arche.NewRand(7)
	var held [2]stick
	for now := 1; now <= ticks+maxDelay; now++ {
		for _, m := range arrivals[now] {
			peers[1-m.player].learn(m.player, m.tick, m.stick)
		}
		for player, p := range peers {
			if now <= ticks {
				if dice.IntN(20) == 0 {
					held[player] = stick{X: int8(dice.IntN(3) - 1), Y: int8(dice.IntN(3) - 1)}
				}
				p.learn(player, now, held[player])
				due := now + 2 + dice.IntN(maxDelay-1)
				arrivals[due] = append(arrivals[due], message{player, now, held[player]})
			}
			if err := p.advanceTo(min(now, ticks)); err != nil {
				return err
			}
		}
	}

	for player, p := range peers {
		fmt.Printf("peer %d: tick %d, %d rollbacks, hash %016x\n", player, p.world.Tick(), p.rollbacks, p.world.Hash())
	}
	if d, differ := peers[0].world.Diff(peers[1].world); differ {
		return fmt.Errorf("the peers disagree: %v", d)
	}
	return nil
}
