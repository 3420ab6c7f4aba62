package main

import "example.com/throng/arche"

// maxDelay is the latest that an input can be, and so the furthest that a peer must rewind.
const maxDelay = 9

// peer runs the game ahead of what it knows for sure.
type peer struct {
	world     *arche.World
	before    [maxDelay + 1]arche.Snapshot // the world before each recent tick
	inputs    [ticks + 1]sticks            // what each tick was, or will be, run with
	known     [ticks + 1][2]bool           // which of those are not guesses
	wrongFrom int                          // the first tick that was run on a wrong guess, or 0
	rollbacks int
}

func (p *peer) learn(player, tick int, input stick) {
	if tick <= int(p.world.Tick()) && p.inputs[tick][player] != input && (p.wrongFrom == 0 || tick < p.wrongFrom) {
		p.wrongFrom = tick
	}
	p.inputs[tick][player], p.known[tick][player] = input, true
}

func (p *peer) advanceTo(now int) error {
	if p.wrongFrom > 0 {
		p.world.Restore(&p.before[p.wrongFrom%len(p.before)])
		p.wrongFrom = 0
		p.rollbacks++
	}
	for tick := int(p.world.Tick()) + 1; tick <= now; tick++ {
		if err := p.world.Snapshot(&p.before[tick%len(p.before)]); err != nil {
			return err
		}
		for player, known := range p.known[tick] {
			if !known {
				p.inputs[tick][player] = p.inputs[tick-1][player] // guess that the stick is still held
			}
		}
		*arche.Resource[sticks](p.world) = p.inputs[tick]
		p.world.Step()
	}
	return nil
}
