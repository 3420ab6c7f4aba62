package interp

import (
	"math/bits"

	"example.com/throng/arche"
	"example.com/throng/sim"
)

// historyLookup is a handle for asking about the history of single entities.
type historyLookup struct {
	settings   *Settings
	family     sim.Family
	transforms arche.Finder[sim.Transform]
	locals     arche.Finder[sim.Local]
	poses      arche.Editor[Pose]
	filled     arche.Finder[filledFor]
	slot0      arche.Finder[slot0]
	slot1      arche.Finder[slot1]
	slot2      arche.Finder[slot2]
	slot3      arche.Finder[slot3]
}

func newHistoryLookup(s *arche.Scope) *historyLookup {
	return &historyLookup{
		arche.ReadResource[Settings](s), sim.NewFamily(s),
		arche.Lookup[sim.Transform](s), arche.Lookup[sim.Local](s), arche.LookupMut[Pose](s), arche.Lookup[filledFor](s),
		arche.Lookup[slot0](s), arche.Lookup[slot1](s), arche.Lookup[slot2](s), arche.Lookup[slot3](s),
	}
}

// stepsOf returns how many steps a group has taken by a tick. The shift rounds down, also before
// the group's first turn.
func stepsOf(group arche.Group, tick int64) int64 {
	return (tick - int64(group.Phase)) >> bits.TrailingZeros8(group.Period)
}

// delay returns how many steps behind an entity is drawn.
func (s *Settings) delay() int64 { return int64(min(max(s.Delay, 1), slots-1)) }

// drawnStep returns the step from which a group is drawn, and the fraction of the way to the next.
func (s *Settings) drawnStep(c *arche.Chunk, group arche.Group) (step int64, u float32) {
	ticksSince := (c.Tick() - int64(group.Phase)) & int64(group.Period-1)
	step, u = stepsOf(group, c.Tick())-s.delay(), (float32(ticksSince)+c.Fraction())/float32(group.Period)
	if u < 0 && s.delay() < slots-1 { // a slowed game is drawn a little further back
		return step - 1, u + 1
	}
	return step, u
}

// root returns e's highest ancestor that it is carried by.
func (p *historyLookup) root(e arche.Entity) arche.Entity {
	for parent := p.family.Parent(e); p.transforms.Get(parent) != nil; parent = p.family.Parent(e) {
		e = parent
	}
	return e
}

// group returns the update group of e's own history, and whether it has one in use.
func (p *historyLookup) group(e arche.Entity) (arche.Group, bool) {
	filled := p.filled.Get(e)
	if filled == nil || filled.Period == 0 || p.settings.Off {
		return arche.Group{}, false
	}
	return arche.Group(*filled), true
}

// recorded returns what e's own history holds for a step.
func (p *historyLookup) recorded(e arche.Entity, step int64) sim.Transform {
	ring := [slots]*frame{(*frame)(p.slot0.Get(e)), (*frame)(p.slot1.Get(e)), (*frame)(p.slot2.Get(e)), (*frame)(p.slot3.Get(e))}
	t, f := p.transform(e), ring[step&(slots-1)]
	t.Position, t.Rotation = f.position, f.rotation
	return t
}

// at returns where e is drawn at the start of a step of its root, which must have a history.
func (p *historyLookup) at(e arche.Entity, step int64) sim.Transform {
	parent := p.family.Parent(e)
	if p.transforms.Get(parent) == nil {
		return p.recorded(e, step)
	}
	t := p.at(parent, step)
	t.Compose(&t, p.locals.Get(e))
	return t
}

func (p *historyLookup) transform(e arche.Entity) sim.Transform {
	if t := p.transforms.Get(e); t != nil {
		return *t
	}
	return sim.At(0, 0)
}

// drawn returns where e is drawn in this frame.
func (p *historyLookup) drawn(e arche.Entity) sim.Transform {
	t := p.transform(e)
	if pose := p.poses.Get(e); pose != nil {
		t.Position, t.Rotation = pose.Position, pose.Rotation
	}
	return t
}

func (p *historyLookup) drawAt(e arche.Entity, t *sim.Transform) {
	if pose := p.poses.Edit(e); pose != nil {
		pose.Position, pose.Rotation = t.Position, t.Rotation
	}
}
