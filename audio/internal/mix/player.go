package mix

import (
	"math"
	"sync/atomic"
)

// A command is what the game wants of one slot.
type command struct {
	serial  uint32 // changes with each play; zero while the slot is free
	sound   *Sound
	stream  *stream
	fadeOut float32 // seconds; zero until the voice is told to fade out
	Settings
}

// A tripleBuffer passes the whole table of commands from the game to the callback, with neither side
// ever waiting. Each side holds one of three tables and swaps it for the spare. Unlike a queue it
// can't overflow, however long either side stalls.
type tripleBuffer struct {
	tables           [3][]command
	spare            atomic.Uint32 // its index, plus freshBit if the callback hasn't seen it
	writing, reading uint32
}

// freshBit lies above the bits of a table's index.
const freshBit = 4

func (x *tripleBuffer) init(slots int) {
	for i := range x.tables {
		x.tables[i] = make([]command, slots)
	}
	x.writing, x.reading = 1, 2
}

func (x *tripleBuffer) publish(commands []command) {
	copy(x.tables[x.writing], commands)
	x.writing = x.spare.Swap(x.writing|freshBit) &^ freshBit
}

// receive returns the newest table, or nil if there is nothing new.
func (x *tripleBuffer) receive() []command {
	if x.spare.Load()&freshBit == 0 {
		return nil
	}
	x.reading = x.spare.Swap(x.reading) &^ freshBit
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

func (p *player) apply(cmd *command, rate int) {
	if cmd.serial != p.serial {
		if p.current.sound != nil && !p.current.atRest() {
			p.fading = p.current
			p.fading.stop(rate)
		}
		p.serial = cmd.serial
		p.current = newVoice(cmd)
	}
	if p.current.sound != nil {
		p.current.apply(cmd, rate)
	}
}

func (p *player) report() {
	peak := float32(-1)
	if p.current.sound != nil {
		peak = p.current.peak()
	}
	p.progress.Store(uint64(p.serial)<<32 | uint64(math.Float32bits(peak)))
}

func (m *Mixer) takeCommands(rate int) {
	commands := m.handoff.receive()
	for i := range commands {
		m.players[i].apply(&commands[i], rate)
	}
}

// Render is the callback: it fills stereo with the next frames at the given rate.
func (m *Mixer) Render(stereo []float32, rate int) {
	clear(stereo)
	if rate <= 0 {
		return
	}
	stereo = stereo[:len(stereo)&^1]
	m.takeCommands(rate)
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
	m.takeCommands(1)
	for i := range m.players {
		p := &m.players[i]
		if v := &p.current; v.sound != nil && !v.paused {
			v.fade.pass(seconds)
			v.advance(uint64(seconds * float64(v.pitch) * float64(v.sound.rate) * unit))
			p.report()
		}
	}
}
