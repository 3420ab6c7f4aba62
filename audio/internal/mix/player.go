package mix

import (
	"math"
	"sync/atomic"
)

// An order is what the game wants of one slot.
type order struct {
	serial  uint32 // changes with each play; zero while the slot is free
	sound   *Sound
	stream  *stream
	fadeOut float32 // seconds; zero until the voice is told to fade out
	Settings
}

// An exchange passes the whole table of orders from the game to the callback, with neither side
// ever waiting. Each side holds one of three tables and swaps it for the spare. Unlike a queue of
// commands it can't overflow, however long either side stalls.
type exchange struct {
	tables           [3][]order
	spare            atomic.Uint32 // its index, plus fresh if the callback hasn't seen it
	writing, reading uint32
}

const fresh = 4

func (x *exchange) init(slots int) {
	for i := range x.tables {
		x.tables[i] = make([]order, slots)
	}
	x.writing, x.reading = 1, 2
}

func (x *exchange) publish(orders []order) {
	copy(x.tables[x.writing], orders)
	x.writing = x.spare.Swap(x.writing|fresh) &^ fresh
}

// receive returns the newest table, or nil if there is nothing new.
func (x *exchange) receive() []order {
	if x.spare.Load()&fresh == 0 {
		return nil
	}
	x.reading = x.spare.Swap(x.reading) &^ fresh
	return x.tables[x.reading]
}

// A player is the callback's side of one slot.
type player struct {
	serial  uint32
	current voice
	fading  voice // what the slot played before

	// progress is all that the game reads: the serial, and the bits of the peak yet to be played,
	// which is negative once the sound is over.
	progress atomic.Uint64
}

func (p *player) obey(o *order, rate int) {
	if o.serial != p.serial {
		if p.current.sound != nil && !p.current.held() {
			p.fading = p.current
			p.fading.stop(rate)
		}
		p.serial = o.serial
		p.current = newVoice(o)
	}
	if p.current.sound != nil {
		p.current.apply(o, rate)
	}
}

func (p *player) report() {
	peak := float32(-1)
	if p.current.sound != nil {
		peak = p.current.peak()
	}
	p.progress.Store(uint64(p.serial)<<32 | uint64(math.Float32bits(peak)))
}

func (m *Mixer) takeOrders(rate int) {
	orders := m.exchange.receive()
	for i := range orders {
		m.players[i].obey(&orders[i], rate)
	}
}

// Render is the callback: it fills stereo with the next frames at the given rate.
func (m *Mixer) Render(stereo []float32, rate int) {
	clear(stereo)
	if rate <= 0 {
		return
	}
	stereo = stereo[:len(stereo)&^1]
	m.takeOrders(rate)
	for i := range m.players {
		p := &m.players[i]
		p.fading.mix(stereo, rate, &m.scratch, m.Pace == OnDemand)
		if p.current.sound != nil {
			p.current.mix(stereo, rate, &m.scratch, m.Pace == OnDemand)
			p.report()
		}
	}
	m.limiter.apply(stereo, rate)
}

// Skip stands in for Render when the pace is Silent, so that sounds still end on time.
func (m *Mixer) Skip(seconds float64) {
	const longest = 60 // keeps the distance within 64 bits
	seconds = min(max(seconds, 0), longest)
	m.takeOrders(1)
	for i := range m.players {
		p := &m.players[i]
		if v := &p.current; v.sound != nil && !v.paused {
			v.fade.pass(seconds)
			v.advance(uint64(seconds * float64(v.pitch) * float64(v.sound.rate) * one))
			p.report()
		}
	}
}
