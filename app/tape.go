package app

import (
	"fmt"

	"example.com/throng/app/internal/build"
	"example.com/throng/app/internal/deck"
	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

// tape stands between the latch and the tick, to record what passes or to replace it.
type tape struct {
	*deck.Deck
	world  *arche.World
	player *input.Player
	left   int // samples of the replay that have yet to be used
	end    func()

	steps, restores int64 // the world's progress when the running call of App.Step began

	sample input.Sample // of that call
	unused bool         // the last call did nothing, so the next gets the same sample
	// samplesEveryCall is set for a recording of the first release, which has a sample even for a call
	// that did nothing.
	samplesEveryCall bool
	// The recording that the running call's sample goes into, and the replay that it comes from.
	into *input.Recording
	from *input.Player
}

func (t *tape) begin(latch *input.Latch) {
	t.steps, t.restores = t.world.StepsAndRestores()
	t.into, t.from = t.Recording, t.player
	if t.Settled != nil {
		t.into = nil
	}
	switch {
	case t.from != nil:
		if !t.unused {
			t.from.Next(&t.sample)
		}
		latch.Tick.CopyFrom(&t.sample)
	case t.into != nil:
		t.sample.CopyFrom(&latch.Tick)
	}
}

// moved reports whether the running call has done anything. One that only waits leaves no trace.
func (t *tape) moved() bool {
	steps, restores := t.world.StepsAndRestores()
	return steps != t.steps || restores != t.restores
}

func (t *tape) keep() {
	if t.into != nil && t.moved() {
		t.into.Append(&t.sample)
	}
	t.into = nil
}

func (t *tape) finish() {
	t.keep()
	if t.from != nil && t.from == t.player {
		t.unused = !t.moved() && !t.samplesEveryCall
		if !t.unused {
			t.left--
		}
	}
	t.endIfDone()
}

// Record keeps the input of every tick from now on. The function that it returns stops recording,
// and gives the result. A call of [App.Step] that neither steps nor restores the world is left out.
// In a match it keeps every player's input, for the ticks that are certain.
func (a *App) Record() (stop func() *input.Recording) {
	r := &input.Recording{StartHash: a.tape.Hash(a.World), Build: build.Describe(a.World)}
	a.tape.Recording = r
	return func() *input.Recording {
		if a.tape.Recording == r {
			a.tape.keep() // App.Step itself may be the caller
			a.tape.Recording, r.EndHash = nil, a.tape.Hash(a.World)
		}
		return r
	}
}

// Replay gives the coming ticks the recording's input in place of the window's. The world must be as
// it was when recording began. Straight after the last of them, done is told whether the world ended
// as it did then, and the window's input counts again.
//
// A recording from an earlier version, of Throng or of the game's components, is never refused,
// since its hashes may differ for that reason alone.
func (a *App) Replay(r *input.Recording, done func(error)) error {
	hash, current := a.World.Hash, build.Compare(a.World, r.Build) == nil
	if len(r.Build) == 0 && hash() != r.StartHash {
		hash = a.World.HashV1
	}
	if start := hash(); start != r.StartHash && current {
		return fmt.Errorf("app: the recording starts from a world with hash %016x, not %016x; "+
			"set up the same scene and seed, or load the same save", r.StartHash, start)
	}
	cause := "the game has changed since, or it depends on something other than its input"
	if !current {
		cause = "an earlier version recorded it, whose results or components differ from this one's"
	}
	a.tape.player, a.tape.left = r.Play(), r.Len()
	a.tape.unused, a.tape.samplesEveryCall = false, len(r.Build) == 0
	a.tape.end = func() {
		a.latch.Tick.CopyFrom(&input.Sample{}) // or what the recording held last would stay held
		var err error
		if end := hash(); end != r.EndHash {
			err = fmt.Errorf("app: the replay ended with hash %016x, not %016x; %s", end, r.EndHash, cause)
		}
		if done != nil {
			done(err)
		}
	}
	a.tape.endIfDone()
	return nil
}

func (t *tape) endIfDone() {
	if t.player != nil && t.left == 0 {
		t.player = nil
		t.end()
	}
}
