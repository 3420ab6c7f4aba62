package app

import (
	"fmt"

	"example.com/throng/sim/input"
)

// tape stands between the latch and the tick, to record what passes or to replace it.
type tape struct {
	recording *input.Recording
	player    *input.Player
	left      int
	end       func()
}

func (t *tape) pass(latch *input.Latch) {
	if t.player != nil {
		t.player.Next(&latch.Tick)
		t.left--
	}
	if t.recording != nil {
		t.recording.Append(&latch.Tick)
	}
}

// Record keeps the input of every tick from now on. The function that it returns stops recording,
// and gives the result.
func (a *App) Record() (stop func() *input.Recording) {
	r := &input.Recording{StartHash: a.World.Hash(), Build: describeBuild(a.World)}
	a.tape.recording = r
	return func() *input.Recording {
		if a.tape.recording == r {
			a.tape.recording, r.EndHash = nil, a.World.Hash()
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
	hash, current := a.World.Hash, sameBuild(r.Build, describeBuild(a.World))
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
	a.tape.endIfSpent()
	return nil
}

func (t *tape) endIfSpent() {
	if t.player != nil && t.left == 0 {
		t.player = nil
		t.end()
	}
}
