package arche_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
)

// A show is a game whose ticks and frames both write presentation and send events.
type show struct {
	*arche.World
	lamp    arche.Entity
	extra   map[int64]int64 // an event for some ticks, which stands for a peer's input
	log     []string
	rewinds int
}

func newShow(t *testing.T) *show {
	p := &show{extra: map[int64]int64{}}
	listen := func(name string) arche.System {
		return perFrame(name, func(s *arche.Scope) func() {
			sparks := arche.Listen[sparked](s)
			s.OnCaller()
			return func() { p.log = append(p.log, fmt.Sprint(name, sparks.Events())) }
		})
	}
	p.World = newWorld(t, 2,
		arche.System{Name: "rules", Setup: func(s *arche.Scope) arche.Job {
			sparks, view, glows := arche.Emit[sparked](s), arche.WriteResource[lens](s), arche.LookupMut[glow](s)
			return func(c *arche.Chunk) {
				if tick := c.Tick(); tick%3 == 0 {
					sparks.Send(c, sparked{1}, sparked{1}, sparked{tick})
				} else if tick%7 == 0 {
					glows.Edit(p.lamp).Level = 100
				}
				if n := p.extra[c.Tick()]; n != 0 {
					sparks.Send(c, sparked{n})
					view.Zoom = int(n)
				}
			}
		}},
		listen("early"),
		perFrame("fade", func(s *arche.Scope) func() {
			sparks, view, glows := arche.Emit[sparked](s), arche.WriteResource[lens](s), arche.LookupMut[glow](s)
			q := s.Query()
			s.OnRewind(func() { p.rewinds++ })
			send := func(c *arche.Chunk) { sparks.Send(c, sparked{-1}) }
			return func() {
				view.Pan++
				glows.Edit(p.lamp).Level--
				p.log = append(p.log, fmt.Sprint(*view, *glows.Get(p.lamp)))
				q.Run(send)
			}
		}),
		listen("late"))
	p.lamp = p.Spawn(arche.With(glow{}))
	return p
}

func (p *show) frame() []string {
	p.log = nil
	p.Frame(0, 0)
	slices.Sort(p.log)
	return p.log
}

func TestFramesCannotTellThatTicksWereRunAgain(t *testing.T) {
	for seed := range uint64(30) {
		r, plain, rolled := rand.New(rand.NewPCG(seed, 0)), newShow(t), newShow(t)
		past := map[int64]*arche.Snapshot{}
		step := func() {
			past[rolled.Tick()] = new(arche.Snapshot)
			must(t, rolled.Snapshot(past[rolled.Tick()]))
			rolled.Step()
		}
		for frame := range 150 {
			for range r.IntN(4) {
				plain.Step()
				step()
				now := rolled.Tick()
				switch older := past[max(0, now-1-r.Int64N(10))]; r.IntN(4) {
				case 0:
					for rolled.Restore(older); rolled.Tick() < now; {
						step()
					}
				case 1: // a visit to the past
					var present arche.Snapshot
					must(t, rolled.Snapshot(&present))
					rolled.Restore(older)
					rolled.Step()
					rolled.Restore(&present)
				}
			}
			want(t, fmt.Sprint("seed ", seed, ", frame ", frame), rolled.frame(), plain.frame())
		}
		want(t, "rewinds", rolled.rewinds, 0)
	}
}

func TestARollbackShowsWhatTheWrongGuessMissedAndUndoesWhatItWrote(t *testing.T) {
	p := newShow(t)
	var start arche.Snapshot
	must(t, p.Snapshot(&start))
	p.extra[2] = 20
	steps(p.World, 3)
	want(t, "on the guess", p.frame(), []string{"early[{20} {1} {1} {3}]", "late[{20} {1} {1} {3} {-1}]", "{1 20} {-1}"})
	p.extra = map[int64]int64{4: 40}
	p.Step()
	p.Restore(&start)
	p.extra = map[int64]int64{3: 1}
	steps(p.World, 4)
	want(t, "put right", p.frame(), []string{"early[{-1} {1}]", "late[{1} {-1}]", "{2 1} {-2}"})
}

func TestARestoreThatStaysInThePastAndALoadAreRewinds(t *testing.T) {
	p := newShow(t)
	var start arche.Snapshot
	must(t, p.Snapshot(&start))
	save, err := p.Save("")
	must(t, err)
	steps(p.World, 4)
	p.frame()
	p.Restore(&start)
	steps(p.World, 3)
	afresh := []string{"early[{1} {1} {3}]", "late[{1} {1} {3} {-1}]", "{1 0} {-1}"}
	want(t, "after the restore", p.frame(), afresh)
	must(t, p.Load(save))
	steps(p.World, 3)
	want(t, "after the load", p.frame(), afresh)
	want(t, "rewinds", p.rewinds, 2)
}

func TestASystemThatStartsAfreshOnARestoreHearsTheRerun(t *testing.T) {
	p, heard := newShow(t), 0
	must(t, p.AddSystems(perFrame("mirror", func(s *arche.Scope) func() {
		sparks := arche.Listen[sparked](s)
		s.OnRestore(func() { heard = 0 })
		return func() { heard += len(sparks.Events()) }
	})))
	var start arche.Snapshot
	must(t, p.Snapshot(&start))
	for range 2 {
		p.Restore(&start)
		steps(p.World, 3)
		p.frame()
		want(t, "events", heard, 4)
	}
}
