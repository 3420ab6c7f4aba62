package arche_test

import (
	"math"
	"testing"

	"example.com/throng/arche"
)

func TestSlowingChangesWhenTicksHappenButNotWhatHappensInThem(t *testing.T) {
	plain, slowed := busyWorld(t, 1, 300), busyWorld(t, 2, 300)
	clock, random := arche.Resource[arche.GameClock](slowed), arche.NewRand(1)
	taken := 0
	for ; slowed.Tick() < 199; taken++ {
		clock.Paused = random.IntN(4) == 0
		clock.Scale = []float32{0, 0.1, 0.5, 0.77, 1, 9, -1, float32(math.NaN())}[random.IntN(8)]
		slowed.Step()
	}
	*clock = arche.GameClock{Scale: 1}
	slowed.Step()
	steps(plain, 200)
	wantSame(t, plain, slowed)
	want(t, "most steps were idle", taken > 400, true)
}

func TestOnlyRealTimeSystemsRunWhileTheGameWaitsAndNoEventIsLost(t *testing.T) {
	var numbers []int
	w := newWorld(t, 1, arche.System{Name: "hear", Setup: hear}, arche.System{Name: "menu", RealTime: true, Setup: func(s *arche.Scope) arche.Job {
		pings := arche.Emit[ping](s)
		return func(c *arche.Chunk) {
			pings.Send(c, ping{1})
			r := c.Rand(arche.Entity{})
			numbers = append(numbers, r.IntN(1<<30))
		}
	}})
	clock := arche.Resource[arche.GameClock](w)
	clock.Paused = true
	steps(w, 3)
	want(t, "tick and events heard", []int64{w.Tick(), arche.Resource[num](w).N}, []int64{0, 0})
	want(t, "random numbers differ", numbers[0] != numbers[1] && numbers[1] != numbers[2], true)
	clock.Paused = false
	w.Step()
	want(t, "tick and events heard", []int64{w.Tick(), arche.Resource[num](w).N}, []int64{1, 31*31 + 31 + 1})

	clock.Scale = 0.25
	steps(w, 400)
	want(t, "ticks at a quarter speed", w.Tick(), 101)
}

func TestFramesFollowGameTimeEvenly(t *testing.T) {
	var shown, gameDt, realDt float32
	frame := func(name string, realTime bool, job arche.Job) arche.System {
		return arche.System{Name: name, Phase: arche.Output, RealTime: realTime, Setup: func(*arche.Scope) arche.Job { return job }}
	}
	w := newWorld(t, 1,
		frame("game", false, func(c *arche.Chunk) { shown, gameDt = float32(c.Tick())+c.Fraction(), c.Dt() }),
		frame("menu", true, func(c *arche.Chunk) { realDt = c.Dt() }))
	w.Step()
	expected := float32(2)
	for _, scale := range []float32{0.75, 0, 0.125, 0.5, 0} {
		arche.Resource[arche.GameClock](w).Scale = scale
		for range 9 {
			w.Step()
			for _, fraction := range []float32{0, 0.25, 0.5} {
				w.Frame(2, fraction)
				want(t, "time shown, and the two steps", []float32{shown, gameDt, realDt}, []float32{expected + fraction*scale, 2 * scale, 2})
			}
			expected += scale
		}
	}
}

func TestASystemThatFinishesItsTickIsSwitchedOffAfterIt(t *testing.T) {
	turns := 0
	last := once("last", func() { turns++ })
	last.Phase, last.FinishesTick = arche.Upkeep, true
	w := newWorld(t, 1, last, arche.System{Name: "switch", Setup: func(s *arche.Scope) arche.Job {
		w := s.World()
		return func(*arche.Chunk) { must(t, w.SetEnabled("last", false)) }
	}})
	steps(w, 3)
	want(t, "turns", turns, 1)
}
