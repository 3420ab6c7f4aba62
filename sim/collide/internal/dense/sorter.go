package dense

import (
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// A Sorter makes a crowd out of walkers, by a counting sort in two steps that each work within the
// cache. First each batch orders its walkers by band, a range of cells. Then each band collects its
// part of each batch. The sort is stable, so the order follows from the state alone.
type Sorter struct {
	Crowd
	// Taken says of each body that moves whether it is a member.
	Taken []bool

	loop    *task.Loop[Sorter]
	plan    plan
	walkers []walker // by body
	batches []batch
	seats   []Seat   // by body, but each batch's are in the order of their bands
	offsets []uint16 // by batch, then band: its first seat

	// By slot: a circle round all of a walker's motion, and its number among the bodies.
	xs, ys, reaches []float32
	bodies          []uint32
	count           int // of slots, without the padding
	ejected         atomic.Int64
}

// A Seat says which slot one row of a batch has. Until that is known, it holds its cell.
type Seat struct{ Row, Slot uint32 }

// NewSorter returns a sorter that writes its crowds into a layout.
func NewSorter(runner grid.Runner, layout *Layout) *Sorter {
	s := &Sorter{Crowd: Crowd{Layout: layout}}
	s.loop = task.NewLoop(runner, s)
	return s
}

// Empty leaves no crowd.
func (s *Sorter) Empty() {
	s.Layout.Empty()
	s.Members, s.count = 0, 0
}

// Begin makes room for some bodies, in some batches.
func (s *Sorter) Begin(bodies, batches int) {
	s.walkers = buffer.Scratch(s.walkers, bodies)
	s.seats = buffer.Scratch(s.seats, bodies)
	s.Taken = buffer.Scratch(s.Taken, bodies)
	s.batches = buffer.Scratch(s.batches, batches)
	clear(s.batches)
	clear(s.Taken)
}

// Sort makes the crowd, unless fewer walkers than the least were enlisted.
func (s *Sorter) Sort(least int) {
	s.Empty()
	all := noExtent()
	for i := range s.batches {
		if s.batches[i].extent.count > 0 {
			all.add(&s.batches[i].extent)
		}
	}
	if all.count < max(least, 1) {
		return
	}
	s.plan = newPlan(&all)
	s.offsets = buffer.Scratch(s.offsets, len(s.batches)*(s.plan.bands()+1))
	s.loop.Run(len(s.batches), 1, (*Sorter).distribute)
	for i := range s.batches {
		s.count += s.batches[i].seated
	}
	s.makeSlots()
	s.loop.Run(s.plan.bands(), 1, (*Sorter).collect)
	s.loop.Run(len(s.Discs), slotBlock, (*Sorter).link)
	s.Members = len(s.Discs) - int(s.ejected.Swap(0))
	if s.Members == 0 {
		s.Empty()
	}
}

// Seats returns the slots of a batch's walkers, whether they became members or not.
func (s *Sorter) Seats(batch int) []Seat {
	b := &s.batches[batch]
	return s.seats[b.first:][:b.seated]
}

func (s *Sorter) makeSlots() {
	n := buffer.Pieces(s.count, Lanes) * Lanes
	s.Entities = buffer.Scratch(s.Entities, n)
	s.Discs = buffer.Scratch(s.Discs, n)
	s.Bulks = buffer.Scratch(s.Bulks, n)
	s.Cells = buffer.Scratch(s.Cells, n)
	s.Starts = buffer.Scratch(s.Starts, s.plan.cells+1)
	s.Width = uint32(s.plan.width)
	s.Steps, s.Links = buffer.Scratch(s.Steps, n), buffer.Scratch(s.Links, n)
	s.Counts, s.Longest = buffer.Scratch(s.Counts, n), buffer.Scratch(s.Longest, n/Lanes)
	// The kernel reads a whole vector from any slot on.
	s.xs = buffer.Scratch(s.xs, n+Lanes)
	s.ys = buffer.Scratch(s.ys, n+Lanes)
	s.reaches = buffer.Scratch(s.reaches, n+Lanes)
	s.bodies, s.Starts[0] = buffer.Scratch(s.bodies, n), 0
	for slot := s.count; slot < n; slot++ {
		s.Discs[slot], s.Bulks[slot], s.Cells[slot], s.Steps[slot] = Disc{}, Bulk{1, 1}, 0, 0
	}
}

func (s *Sorter) distribute(block task.Block) {
	b, p := &s.batches[block.Index], s.plan
	walkers, taken, seats := s.walkers[b.first:][:b.count], s.Taken[b.first:][:b.count], s.seats[b.first:][:b.count]
	var found [arche.ChunkRows]Seat
	var next [maxBands + 1]uint16
	half, shift, seated := b.step*0.5, p.shift&31, 0
	for row := range walkers {
		if w := &walkers[row]; w.Radius > 0 && w.Radius <= p.radius {
			cell := p.cellAt(w.midway(half))
			found[seated], taken[row] = Seat{uint32(row), cell}, true
			next[uint8(cell>>shift)]++
			seated++
		}
	}
	b.seated = seated
	at, n := uint16(0), p.bands()+1
	for band, count := range next[:n] {
		next[band], at = at, at+count
	}
	copy(s.offsets[block.Index*n:], next[:n])
	for _, seat := range found[:b.seated] {
		place := &next[uint8(seat.Slot>>shift)]
		seats[*place] = seat
		*place++
	}
}

// midway returns where a walker was, half a step ago.
func (w *walker) midway(half float32) (x, y float32) {
	return w.X - float32(w.VX*half), w.Y - float32(w.VY*half)
}

// part returns a batch's seats in one band, and how many come before them.
func (s *Sorter) part(batch, band int) (seats []Seat, before int) {
	offsets := s.offsets[batch*(s.plan.bands()+1)+band:]
	return s.seats[s.batches[batch].first:][offsets[0]:offsets[1]], int(offsets[0])
}

func (s *Sorter) collect(band task.Block) {
	next := s.Starts[1:] // a cell's start becomes its end, as it fills
	from, to := buffer.Piece(band.Index, s.plan.cells, 1<<s.plan.shift)
	clear(next[from:to])
	first := uint32(0)
	for batch := range s.batches {
		seats, before := s.part(batch, band.Index)
		first += uint32(before)
		for _, seat := range seats {
			next[seat.Slot]++
		}
	}
	end := first
	for cell, count := range next[from:to] {
		next[from+cell], end = end, end+count
	}
	clear(s.bodies[first:end]) // which fetches them in order, as the writes to come would not
	clear(s.Cells[first:end])
	clear(s.Steps[first:end])
	for batch := range s.batches {
		seats, _ := s.part(batch, band.Index)
		s.seat(&s.batches[batch], seats)
	}
	s.fill(int(first), int(end))
}

func (s *Sorter) seat(b *batch, seats []Seat) {
	next, cells, bodies, steps := s.Starts[1:], s.Cells, s.bodies[:len(s.Cells)], s.Steps[:len(s.Cells)]
	first, step := uint32(b.first), b.step
	for i, seat := range seats {
		slot := next[seat.Slot]
		next[seat.Slot]++
		seats[i].Slot, cells[slot], bodies[slot], steps[slot] = slot, seat.Slot, first+seat.Row, step
	}
}

// fill copies the walkers into their slots.
func (s *Sorter) fill(from, to int) {
	for slot := from + s.fillVector(from, to); slot < to; slot++ {
		s.fillSlot(slot)
	}
}

func (s *Sorter) fillSlot(slot int) {
	w, half := &s.walkers[s.bodies[slot]], s.Steps[slot]*0.5
	s.Entities[slot], s.Discs[slot], s.Bulks[slot] = w.entity, w.Disc, w.Bulk
	s.xs[slot], s.ys[slot] = w.midway(half)
	speed, slack := geom.Sqrt(float32(w.VX*w.VX)+float32(w.VY*w.VY)), float32((geom.Abs(w.X)+geom.Abs(w.Y)+w.Radius)*rounding)
	s.reaches[slot] = w.Radius + float32(speed*half) + slack
}
