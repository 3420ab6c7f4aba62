package dense

import (
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim/collide/internal/task"
)

const (
	// slotBlock is how many slots a task takes.
	slotBlock = 512
	// minLinks makes three with the walker itself, the smallest crowd. Fewer are pushed apart exactly.
	minLinks = 2
	// maxRun is the most walkers that three cells may hold. More are a heap, and looking at all
	// their pairs would cost the square of their number.
	maxRun = 48
	// unfit stands for the number of links of a walker in a heap, or on the very spot of another.
	unfit = math.MaxUint8
)

// link lists the neighbours of each walker, and ejects those that have too few or too many.
func (s *Sorter) link(slots task.Block) {
	counts := s.Counts[slots.From:slots.To]
	clear(counts)
	// A grid that wraps round has walkers in its first and last rows, whose neighbours lie elsewhere.
	from := min(max(slots.From, int(s.Starts[s.plan.width+1])), slots.To)
	to := min(slots.To, int(s.Starts[s.plan.cells-s.plan.width-1]))
	for slot := from + s.scanVector(from, to, counts[from-slots.From:]); slot < to; slot++ {
		counts[slot-slots.From] = s.scan(slot)
	}
	for i, count := range counts {
		if count < minLinks || count > MostLinks {
			counts[i] = 0
			s.eject(slots.From + i)
		}
	}
	for slot := slots.From; slot < slots.To; slot += Lanes {
		s.Longest[slot/Lanes] = slices.Max(counts[slot-slots.From:][:Lanes])
	}
}

// scan fills in a walker's links, and returns how many it has.
func (s *Sorter) scan(slot int) (count uint8) {
	links := &s.Links[slot]
	*links = Links{}
	first, _ := s.run(slot, 0)
	for row := range 3 {
		from, to := s.run(slot, row)
		if to-from > maxRun || to-first > math.MaxInt16 {
			return unfit
		}
		for other := from; other < to; other++ {
			x, y, reach := s.xs[other]-s.xs[slot], s.ys[other]-s.ys[slot], s.reaches[other]+s.reaches[slot]
			distance := float32(x*x) + float32(y*y)
			if distance > reach*reach || other == slot {
				continue
			}
			if distance == 0 || count == MostLinks {
				return unfit
			}
			links[count] = int16(other - slot)
			count++
		}
	}
	return count
}

// eject leaves a slot without a member. The links that lead to it may stay, since it is so far away.
func (s *Sorter) eject(slot int) {
	if slot < s.count {
		s.Taken[s.bodies[slot]] = false
	}
	s.Entities[slot], s.Discs[slot].X, s.Links[slot] = arche.Entity{}, far, Links{}
	s.ejected.Add(1)
}
