package interp

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
)

type sampler struct {
	*tracks
	settings *Settings
	poses    arche.Writer[Pose]
	drawn    arche.Writer[DrawnStatus]
}

func setUpSampling(s *arche.Scope) arche.Job {
	tracked, children := s.Query(), s.Query()
	sample := (&sampler{newTracks(s, tracked), arche.ReadResource[Settings](s), arche.Write[Pose](tracked), arche.MaybeWrite[DrawnStatus](tracked)}).sample
	carry := newCarrier(s, children).carry
	handovers := newHandovers(s)
	return func(c *arche.Chunk) {
		tracked.Run(sample)
		handovers.collect()
		children.Run(carry)
		handovers.draw(c)
	}
}

func (s *sampler) sample(c *arche.Chunk) {
	r := s.rhythm(c)
	s.fill(c, r) // for entities spawned or loaded since the last tick
	poses := s.poses.In(c)
	if s.settings.Off {
		s.showTransforms(c, poses)
		return
	}
	from, u := s.settings.drawnStep(c, c.Group())
	blend(poses, s.slot(c, from), s.slot(c, from+1), weigh(u, r))

	if u >= 0.5 {
		from++
	}
	for i, ring := range s.flagSlots.Peek(c) {
		poses[i].Flags = ring[from&(slots-1)]
	}
	drawn, rings := s.drawn.In(c), s.statusSlots.Peek(c)
	for i := range drawn {
		drawn[i] = DrawnStatus(rings[i][from&(slots-1)])
	}
}

func (s *sampler) showTransforms(c *arche.Chunk, poses []Pose) {
	for i, t := range s.transforms.In(c) {
		poses[i] = Pose{Position: t.Position, Rotation: t.Rotation.OrNone()}
	}
	for i, flags := range s.flags.In(c) {
		poses[i].Flags = flags
	}
	drawn := s.drawn.In(c)
	for i, status := range s.statuses.In(c) {
		drawn[i] = DrawnStatus(status)
	}
}

// carrier draws children at their local pose on their parent's drawn one.
type carrier struct {
	parents    arche.Reader[sim.Parent]
	locals     arche.Reader[sim.Local]
	transforms arche.Reader[sim.Transform]
	poses      arche.Writer[Pose]
	placed     arche.Finder[sim.Transform]
	drawn      arche.Finder[Pose]
	above      arche.Scratch[[carryBatch]sim.Transform]
}

// carryBatch is how many parents are fetched before any is used, so that their cache misses overlap.
const carryBatch = 64

func newCarrier(s *arche.Scope, q *arche.Query) *carrier {
	sim.ParentsFirst(q)
	arche.Require[carried](q)
	return &carrier{
		arche.Read[sim.Parent](q), arche.Read[sim.Local](q), arche.Read[sim.Transform](q), arche.Write[Pose](q),
		arche.Lookup[sim.Transform](q), arche.Lookup[Pose](q), arche.PerWorker[[carryBatch]sim.Transform](s),
	}
}

func (ca *carrier) carry(c *arche.Chunk) {
	parents, locals, poses, above := ca.parents.In(c), ca.locals.In(c), ca.poses.In(c), ca.above.In(c)
	for start := 0; start < len(parents); start += carryBatch {
		batch := parents[start:min(start+carryBatch, len(parents))]
		unplaced := ca.fetch(above, batch)
		for i := range batch {
			t := &above[i]
			if unplaced&(1<<i) == 0 {
				t.Compose(t, &locals[start+i])
			} else {
				t = &ca.transforms.In(c)[start+i]
			}
			poses[start+i].Position, poses[start+i].Rotation = t.Position, t.Rotation
		}
	}
}

// fetch gathers the parents' drawn transforms, and sets a bit for each parent that has none.
func (ca *carrier) fetch(above *[carryBatch]sim.Transform, parents []sim.Parent) (unplaced uint64) {
	for i, p := range parents {
		t := ca.placed.Get(p.Entity())
		if t == nil {
			unplaced |= 1 << i
		} else if pose := ca.drawn.Get(p.Entity()); pose != nil {
			above[i] = sim.Transform{Position: pose.Position, Rotation: pose.Rotation, Scale: t.Scale}
		} else {
			above[i] = *t
		}
	}
	return unplaced
}
