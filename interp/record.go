package interp

import (
	"example.com/throng/arche"
	"example.com/throng/internal/raw"
	"example.com/throng/internal/simd"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// tracks holds the handles to the entities with a history.
type tracks struct {
	transforms arche.Reader[sim.Transform]
	velocities arche.Reader[sim.Velocity]
	flags      arche.Reader[Flags]
	statuses   arche.Reader[Status]

	histories   arche.Writer[History]
	filled      arche.Writer[filledFor]
	slot0       arche.Writer[slot0]
	slot1       arche.Writer[slot1]
	slot2       arche.Writer[slot2]
	slot3       arche.Writer[slot3]
	velocity0   arche.Writer[slot0Velocity]
	velocity1   arche.Writer[slot1Velocity]
	velocity2   arche.Writer[slot2Velocity]
	velocity3   arche.Writer[slot3Velocity]
	flagSlots   arche.Writer[flagSlots]
	statusSlots arche.Writer[statusSlots]

	tickRate float32
}

func newTracks(s *arche.Scope, q *arche.Query) *tracks {
	return &tracks{
		arche.Read[sim.Transform](q), arche.MaybeRead[sim.Velocity](q), arche.MaybeRead[Flags](q), arche.MaybeRead[Status](q),
		arche.Write[History](q), arche.Write[filledFor](q),
		arche.Write[slot0](q), arche.Write[slot1](q), arche.Write[slot2](q), arche.Write[slot3](q),
		arche.MaybeWrite[slot0Velocity](q), arche.MaybeWrite[slot1Velocity](q), arche.MaybeWrite[slot2Velocity](q), arche.MaybeWrite[slot3Velocity](q),
		arche.MaybeWrite[flagSlots](q), arche.MaybeWrite[statusSlots](q),
		float32(s.TickRate()),
	}
}

// slotRows is a chunk's part of one slot. It has no velocities at period 1.
type slotRows struct {
	frames     []frame
	velocities []sim.Velocity
}

func (s slotRows) only(row int) slotRows {
	return slotRows{only(s.frames, row), only(s.velocities, row)}
}

// slot returns slot i mod 4. Nothing watches these columns for changes.
func (t *tracks) slot(c *arche.Chunk, i int64) (s slotRows) {
	switch i & (slots - 1) {
	case 0:
		s = slotRows{raw.Cast[frame](t.slot0.Peek(c)), raw.Cast[sim.Velocity](t.velocity0.Peek(c))}
	case 1:
		s = slotRows{raw.Cast[frame](t.slot1.Peek(c)), raw.Cast[sim.Velocity](t.velocity1.Peek(c))}
	case 2:
		s = slotRows{raw.Cast[frame](t.slot2.Peek(c)), raw.Cast[sim.Velocity](t.velocity2.Peek(c))}
	default:
		s = slotRows{raw.Cast[frame](t.slot3.Peek(c)), raw.Cast[sim.Velocity](t.velocity3.Peek(c))}
	}
	return s
}

// stepTiming says where a chunk's update group is in its cycle on the current tick. A step is one
// update of the group.
type stepTiming struct {
	steps      int64   // taken so far; the newest slot is this mod 4
	ticksSince int64   // ticks since the last step
	step       float32 // its length in seconds
	lag        float32 // seconds by which a recorded pose is behind the transform: half a step, or 0 at period 1
}

func (t *tracks) timing(c *arche.Chunk) stepTiming {
	group := c.Group()
	ticks := c.Tick() - int64(group.Phase)
	r := stepTiming{steps: stepsOf(group, c.Tick()), ticksSince: ticks & int64(group.Period-1), step: float32(group.Period) / t.tickRate}
	if group.Period > 1 {
		r.lag = r.step / 2
	}
	return r
}

func setUpRecording(s *arche.Scope) arche.Job {
	q := s.Query()
	record, recordLazy := exceptLazy(q, newTracks(s, q).record), newLazyRecorder(s)
	teleports, refills := arche.Listen[sim.Teleport](s), newRefills(s)
	return func(*arche.Chunk) {
		refills.ask(teleports.Events())
		q.Run(record)
		recordLazy()
	}
}

func (t *tracks) record(c *arche.Chunk) {
	r := t.timing(c)
	if r.ticksSince == 0 {
		var velocities []sim.Velocity
		if r.lag > 0 {
			velocities = t.velocities.In(c)
		}
		newest := t.slot(c, r.steps)
		newest.record(t.transforms.In(c), velocities, r.lag)
		if velocities != nil {
			newest.stopUnmoved(t.slot(c, r.steps-1), t.transforms.In(c), r.lag)
		}
		recordValues(t.flagSlots.In(c), t.flags.In(c), r.steps)
		recordValues(t.statusSlots.In(c), t.statuses.In(c), r.steps)
	}
	t.fill(c, r)
}

// record stores each pose as it was lag seconds ago, and its velocity. velocities may be nil.
func (s slotRows) record(transforms []sim.Transform, velocities []sim.Velocity, lag float32) {
	recordFrames(s.frames, transforms, velocities, lag)
	clear(s.velocities[copy(s.velocities, velocities):])
}

// stopUnmoved records zero velocity for the entities that are where they were a step ago. Nothing has
// applied their velocities, as when physics is off, and a curve that used them would swing to and fro.
func (s slotRows) stopUnmoved(last slotRows, transforms []sim.Transform, lag float32) {
	frames, velocities := last.frames[:len(transforms)], last.velocities[:len(transforms)]
	for i := range transforms {
		if at := &transforms[i].Position; at.Sub(velocities[i].Linear.Scale(lag)) == frames[i].position {
			s.frames[i].position, s.velocities[i] = *at, sim.Velocity{}
		}
	}
}

func recordFrames(frames []frame, transforms []sim.Transform, velocities []sim.Velocity, lag float32) {
	done := 0
	if simd.Vectors && len(frames) > 2 {
		done = (len(frames) - 1) &^ 1 // not the last row, past whose velocity the kernel would read
		var still [2]sim.Velocity
		velocity, stride := &still[0], uintptr(0)
		if velocities != nil {
			velocity, stride, velocities = &velocities[0], raw.SizeOf[sim.Velocity](), velocities[done:]
		}
		recordWide(&frames[0], &transforms[:done][0], velocity, stride, done/2, &lag)
	}
	recordPlain(frames[done:], transforms[done:], velocities, lag)
}

func recordPlain(frames []frame, transforms []sim.Transform, velocities []sim.Velocity, lag float32) {
	transforms = transforms[:len(frames)]
	for i := range frames {
		var velocity geom.Vec3
		if i < len(velocities) {
			velocity = velocities[i].Linear
		}
		f, t := &frames[i], &transforms[i]
		f.position, f.rotation = t.Position.Sub(velocity.Scale(lag)), t.Rotation.OrNone()
	}
}

func recordValues[Ring ~[slots]V, V Flags | Status](rings []Ring, values []V, steps int64) {
	for i := range rings {
		rings[i][steps&(slots-1)] = values[i]
	}
}

// fill makes up a past for the rows that lack one. Only a chunk whose rows or requests have changed
// can hold any.
func (t *tracks) fill(c *arche.Chunk, r stepTiming) {
	if !t.histories.Changed(c) {
		return
	}
	histories, filled, group := t.histories.Peek(c), t.filled.Peek(c), filledFor(c.Group())
	for i := range histories {
		if histories[i].Refill || filled[i] != group {
			t.fillRow(c, r, i, filled[i] == filledFor{})
			t.histories.In(c)[i].Refill, t.filled.In(c)[i] = false, group
		}
	}
}

func (t *tracks) fillRow(c *arche.Chunk, r stepTiming, row int, first bool) {
	velocities := only(t.velocities.In(c), row)
	for age := range int64(slots) {
		slot := r.steps - age
		t.slot(c, slot).only(row).record(only(t.transforms.In(c), row), velocities, float32(age)*r.step+r.lag)
		if first || velocities == nil {
			recordValues(only(t.flagSlots.In(c), row), only(t.flags.In(c), row), slot)
			recordValues(only(t.statusSlots.In(c), row), only(t.statuses.In(c), row), slot)
		}
	}
}

// only narrows an optional column to one row.
func only[T any](column []T, row int) []T {
	if column == nil {
		return nil
	}
	return column[row : row+1]
}
