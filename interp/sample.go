package interp

import (
	"example.com/throng/arche"
	"example.com/throng/internal/raw"
	"example.com/throng/sim"
)

type sampler struct {
	*tracks
	settings *Settings
	poses    arche.Writer[Pose]
	drawn    arche.Writer[DrawnStatus]
}

func newSampler(s *arche.Scope, q *arche.Query, t *tracks) *sampler {
	return &sampler{t, arche.ReadResource[Settings](s), arche.Write[Pose](q), arche.MaybeWrite[DrawnStatus](q)}
}

func setUpSampling(s *arche.Scope) arche.Job {
	tracked, children := s.Query(), s.Query()
	sample, deferLazy := exceptLazy(tracked, newSampler(s, tracked, newTracks(s, tracked)).fillAndSample), newLazyDeferrer(s)
	carry := newCarrier(children).carry
	handovers := newHandovers(s)
	return func(c *arche.Chunk) {
		tracked.Run(sample)
		deferLazy()
		handovers.collect()
		children.Run(carry)
		handovers.draw(c)
	}
}

func (s *sampler) fillAndSample(c *arche.Chunk) {
	s.fill(c, s.timing(c)) // for entities spawned or loaded since the last tick
	s.sample(c)
}

func (s *sampler) sample(c *arche.Chunk) {
	poses := s.poses.In(c)
	if s.settings.Off {
		s.showTransforms(c, poses)
		return
	}
	from, u := s.settings.drawnStep(c, c.Group())
	blend(poses, s.slot(c, from), s.slot(c, from+1), weightsAt(u, s.timing(c)))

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
}

const (
	carryBatch = 256 // parents that are looked up together, so that those cache misses overlap
	carryAhead = 4   // rows by which a parent is then fetched early
)

func newCarrier(q *arche.Query) *carrier {
	sim.ParentsFirst(q)
	arche.Require[carried](q)
	return &carrier{
		arche.Read[sim.Parent](q), arche.Read[sim.Local](q), arche.Read[sim.Transform](q), arche.Write[Pose](q),
		arche.Lookup[sim.Transform](q), arche.Lookup[Pose](q),
	}
}

func (ca *carrier) carry(c *arche.Chunk) {
	parents, locals, poses := ca.parents.In(c), ca.locals.In(c), ca.poses.In(c)
	var found [carryBatch + carryAhead]struct {
		placed *sim.Transform
		drawn  *Pose
	}
	for start := 0; start < len(parents); start += carryBatch {
		ahead := parents[start:min(start+len(found), len(parents))]
		for i, p := range ahead {
			found[i].placed, found[i].drawn = ca.placed.Get(p.Entity()), ca.drawn.Get(p.Entity())
		}
		for i := range min(len(ahead), carryBatch) {
			if next := &found[i+carryAhead]; next.placed != nil && next.placed != found[i+carryAhead-1].placed {
				raw.Prefetch([]raw.Pointer{raw.To(&next.placed.Scale.X), raw.To(&next.placed.Scale.Z), raw.To(next.drawn)})
			}
			var t sim.Transform
			switch parent, row := &found[i], start+i; {
			case parent.placed == nil:
				t = ca.transforms.In(c)[row]
			case parent.drawn == nil:
				t.Compose(parent.placed, &locals[row])
			default:
				t.Position, t.Rotation, t.Scale = parent.drawn.Position, parent.drawn.Rotation, parent.placed.Scale
				t.Compose(&t, &locals[row])
			}
			poses[start+i].Position, poses[start+i].Rotation = t.Position, t.Rotation
		}
	}
}
