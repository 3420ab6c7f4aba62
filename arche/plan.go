package arche

import (
	"slices"

	"example.com/throng/arche/internal/storage"
)

// plan is how the systems run.
type plan struct {
	ordered     []*system
	tick, frame []stage
	finishers   []*system // those with FinishesTick
}

// stage is a run of neighbouring systems that may run at once.
type stage []*system

func planOf(ordered []*system) plan {
	p := plan{ordered: ordered}
	var open openStage
	for _, s := range ordered {
		stages := &p.tick
		if s.Phase == Output {
			stages = &p.frame
		} else if s.FinishesTick {
			p.finishers = append(p.finishers, s)
		}
		if !open.admits(s) {
			open, *stages = openStage{phase: s.Phase, names: map[string]bool{}, before: map[string]bool{}}, append(*stages, nil)
		}
		open.add(s)
		last := &(*stages)[len(*stages)-1]
		*last = append(*last, s)
	}
	return p
}

// openStage sums up the systems of the stage that is being filled.
type openStage struct {
	phase         Phase
	joinable      bool
	reads, writes storage.Bits
	names         map[string]bool // that its systems answer to
	before        map[string]bool // that its systems must precede
}

// admits reports whether running s beside the stage gives the same result as running it afterwards.
func (o *openStage) admits(s *system) bool {
	scope := &s.scope
	conflicts := scope.alone || o.writes.Meets(scope.writes) || o.writes.Meets(scope.reads) || o.reads.Meets(scope.writes)
	follows := o.before[s.Name] || o.before[s.Set] || slices.ContainsFunc(s.After, func(name string) bool { return o.names[name] })
	return o.joinable && o.phase == s.Phase && !conflicts && !follows
}

func (o *openStage) add(s *system) {
	// Commands are played back before the next system starts, so a system that has any ends its stage.
	o.joinable = !s.scope.alone && s.scope.commands == nil
	o.reads.AddAll(s.scope.reads)
	o.writes.AddAll(s.scope.writes)
	for _, name := range s.names() {
		o.names[name] = true
	}
	for _, name := range s.Before {
		o.before[name] = true
	}
}
