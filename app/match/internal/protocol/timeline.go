package protocol

import (
	"slices"

	"example.com/throng/internal/turn"
)

// snapshotGap is the most steps between snapshots, while guessing. A snapshot of every step would make
// each rollback dearer by more than the step or two that it sometimes saves.
const snapshotGap = 3

// A timeline runs the game as far as the lanes allow, and runs it again when a guess was wrong.
type timeline struct {
	game  Game
	rules Rules
	rate  int

	lanes [turn.MaxPlayers]lane
	clock int64 // the last step that the host has let begin

	first   int64 // the step that the game had when it joined
	step    int64 // the last that has been run
	wrong   int64 // the first that was run on a wrong guess, or 0
	settled int64 // the last that has been run for good
	last    int64 // the step at which the match ends, or maxStep

	checkpoints []checkpoint // by step
	spare       []int        // slots
	slots       int
	row         [turn.MaxPlayers]turn.Turn
}

// A checkpoint is a snapshot of the game after a step.
type checkpoint struct {
	step   int64
	slot   int
	hashed bool
	hash   uint64
}

func (t *timeline) begin(step int64, rules Rules) {
	t.rules, t.clock, t.first, t.step, t.settled, t.last = rules, step, step, step, step, maxStep
	for seat := range t.lanes {
		t.lanes[seat].forgotten, t.lanes[seat].known = step, step
	}
}

// confirmed returns the last step of which every turn is known.
func (t *timeline) confirmed() int64 {
	step := t.clock
	for seat := range t.lanes {
		step = min(step, t.lanes[seat].known)
	}
	return step
}

func (t *timeline) begun() bool { return t.confirmed() > t.first }

func (t *timeline) push(seat int, next *turn.Turn) {
	l := &t.lanes[seat]
	if !next.Repeats(&l.last) {
		t.markWrong(l.known + 1)
	}
	l.push(next, t.rate)
}

// markWrong has a step and all after it run again, if they have been run.
func (t *timeline) markWrong(step int64) {
	if step <= t.step && (t.wrong == 0 || step < t.wrong) {
		t.wrong = step
	}
}

func (t *timeline) endAfter(step int64) {
	t.last = step
	t.markWrong(step + 1)
}

// rollBack undoes wrong guesses, and returns how many steps that ran again.
func (t *timeline) rollBack() int {
	if t.wrong == 0 {
		return 0
	}
	present, from := min(t.step, t.last), t.latest(t.wrong-1)
	for _, c := range t.checkpoints[from+1:] {
		t.spare = append(t.spare, c.slot)
	}
	t.checkpoints = t.checkpoints[:from+1]
	t.game.Restore(t.checkpoints[from].slot)
	t.step, t.wrong = t.checkpoints[from].step, 0
	depth := int(present - t.step)
	for t.step < present {
		t.run()
	}
	return depth
}

// latest returns the index of the last checkpoint at or before a step, or -1.
func (t *timeline) latest(step int64) int {
	i := len(t.checkpoints) - 1
	for i >= 0 && t.checkpoints[i].step > step {
		i--
	}
	return i
}

// advance runs the next step, unless that would be more than so many past the confirmed one.
func (t *timeline) advance(prediction int) bool {
	if !t.begun() || t.step >= min(t.confirmed()+int64(prediction), t.last) {
		return false
	}
	t.run()
	return true
}

func (t *timeline) run() {
	confirmed := t.confirmed()
	if t.step == confirmed || t.step > confirmed && t.step-t.checkpoints[len(t.checkpoints)-1].step >= snapshotGap {
		t.checkpoint()
	}
	t.step++
	t.game.Step(t.turns(t.step))
	if t.step%int64(t.rules.CheckEvery) == 0 {
		t.check()
	}
}

func (t *timeline) turns(step int64) []turn.Turn {
	for seat := range t.lanes {
		if l := &t.lanes[seat]; step <= l.known {
			t.row[seat] = *l.at(step)
		} else {
			t.row[seat] = l.last
		}
	}
	return t.row[:]
}

// checkpoint returns the checkpoint of the present step, which it takes if there is none.
func (t *timeline) checkpoint() *checkpoint {
	if n := len(t.checkpoints); n == 0 || t.checkpoints[n-1].step != t.step {
		t.checkpoints = append(t.checkpoints, checkpoint{step: t.step, slot: t.snapshot()})
	}
	return &t.checkpoints[len(t.checkpoints)-1]
}

func (t *timeline) snapshot() (slot int) {
	if n := len(t.spare); n > 0 {
		slot, t.spare = t.spare[n-1], t.spare[:n-1]
	} else {
		slot = t.slots
		t.slots++
	}
	t.game.Snapshot(slot)
	return slot
}

func (t *timeline) check() {
	if c := t.checkpoint(); !c.hashed {
		c.hashed, c.hash = true, t.game.Hash()
	}
}

// settle tells the game of the steps that can no longer change.
func (t *timeline) settle() {
	for end := min(t.step, t.confirmed()); t.settled < end; {
		t.settled++
		t.game.Settle(t.turns(t.settled))
	}
	if t.settled == t.last {
		t.check()
	}
}

// forget drops the checkpoints and turns that no rollback can need. It keeps the hashed checkpoints
// from checksFrom to checksTo, and the turns after turnsAfter.
func (t *timeline) forget(checksFrom, checksTo, turnsAfter int64) {
	base := t.settled
	if t.step > t.settled {
		base = t.checkpoints[t.latest(t.settled)].step
	}
	t.checkpoints = slices.DeleteFunc(t.checkpoints, func(c checkpoint) bool {
		needed := c.step >= base || c.hashed && c.step >= checksFrom && c.step <= checksTo
		if !needed {
			t.spare = append(t.spare, c.slot)
		}
		return !needed
	})
	for seat := range t.lanes {
		t.lanes[seat].forgotten = max(t.lanes[seat].forgotten, min(base, turnsAfter))
	}
}

// visit calls look with the game as it was after the settled step, or after a hashed one.
func (t *timeline) visit(step int64, look func()) {
	if step == t.step {
		look()
		return
	}
	present, from := t.snapshot(), t.checkpoints[t.latest(step)]
	t.game.Restore(from.slot)
	for s := from.step + 1; s <= step; s++ {
		t.game.Step(t.turns(s))
	}
	look()
	t.game.Restore(present)
	t.spare = append(t.spare, present)
}
