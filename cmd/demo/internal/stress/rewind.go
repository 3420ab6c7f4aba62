package stress

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

const (
	ticksKept   = 240
	rewindSpeed = 4 // times that of play
	// A large crowd has fewer snapshots, further apart. They are counted in entities rather than
	// bytes, so that they are the same in every replay.
	snapshotsKept = ticksKept / rewindSpeed
	entitiesKept  = 600_000
)

// rewinder stands in for World.Step, and goes back instead while R is held.
type rewinder struct {
	world       *arche.World
	next        func()
	past, spare []*arche.Snapshot
	linger      int64 // ticks of the past to go by before the next snapshot is restored
}

func (r *rewinder) step() {
	if arche.Resource[input.Latch](r.world).Tick.Held(input.KeyR) {
		r.back()
		return
	}
	r.linger = 0
	r.remember()
	r.next()
	r.provide()
}

// back restores the latest snapshot, and stays on the oldest.
func (r *rewinder) back() {
	last := len(r.past) - 1
	r.linger -= rewindSpeed
	if last < 0 || r.linger > 0 {
		return
	}
	r.linger = r.spacing()
	r.world.Restore(r.past[last])
	if last > 0 {
		r.spare, r.past = append(r.spare, r.past[last]), r.past[:last]
	}
}

func (r *rewinder) remember() {
	if n := len(r.past); n > 0 && r.world.Tick() < r.past[n-1].Tick()+r.spacing() {
		return
	}
	var into *arche.Snapshot
	switch {
	case len(r.spare) > 0:
		into, r.spare = takeFirst(r.spare)
	case len(r.past) > 0:
		into, r.past = takeFirst(r.past)
	default:
		into = new(arche.Snapshot)
	}
	r.past = append(r.past, r.snapshot(into))
}

// provide keeps as many snapshots as suit the number of entities. It fills new ones at once, after a
// tick has made contacts, so that they take their memory now rather than a little on many frames.
func (r *rewinder) provide() {
	room := r.room()
	r.past = slices.Delete(r.past, 0, max(len(r.past)-room, 0))
	r.spare = slices.Delete(r.spare, 0, max(len(r.past)+len(r.spare)-room, 0))
	for len(r.past)+len(r.spare) < room {
		r.spare = append(r.spare, r.snapshot(new(arche.Snapshot)))
	}
}

func (r *rewinder) room() int { return min(max(entitiesKept/max(r.world.Len(), 1), 2), snapshotsKept) }

func (r *rewinder) spacing() int64 { return int64(ticksKept / r.room()) }

func takeFirst(list []*arche.Snapshot) (first *arche.Snapshot, rest []*arche.Snapshot) {
	first = list[0]
	return first, slices.Delete(list, 0, 1)
}

func (r *rewinder) snapshot(into *arche.Snapshot) *arche.Snapshot {
	if err := r.world.Snapshot(into); err != nil {
		panic(err) // a component of this scene holds a pointer
	}
	return into
}
