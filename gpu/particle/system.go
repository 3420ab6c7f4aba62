package particle

import (
	"errors"
	"fmt"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
)

// maxParticles is the most that live at once in a world. They and their quads take some 700 MiB.
const maxParticles = 1 << 23

var (
	errTooMany   = fmt.Errorf("particle: more than %d would live at once, so some are not born; lower a Rate, a Lifetime or a Count", maxParticles)
	errNotFinite = errors.New("particle: an emitter's transform or a burst is NaN or infinite, so its particles are not born")
	errNoSource  = errors.New("particle: a burst names an entity that has no Emitter; give it one, or name a Preset")
)

// System returns "particles", which runs each frame, after the game's own Output systems and before
// drawing. It follows the game clock, so particles stand still in a pause.
func System() arche.System {
	return arche.System{Name: "particles", Phase: arche.Output, Priority: 900, Setup: setUp}
}

type system struct {
	scope    *arche.Scope
	query    *arche.Query
	emitters arche.Finder[Emitter]
	bursts   arche.Listener[Burst]
	assets   *gpu.Assets
	canvas   *gpu.Canvas
	stats    *Stats
	presets  *Presets
	locator  locator

	swarms   swarms // in the order in which they were first seen
	byEntity map[arche.Entity]*swarm
	byPreset map[arche.Name]*swarm
	spare    []*swarm // whose memory the next emitters will have
	slack    buffer.Slack
	random   arche.Rand

	dt          float32
	room        int // for more births in this frame
	tasks       int
	advanceTask func(worker, index int)
}

func setUp(s *arche.Scope) arche.Job {
	sys := &system{
		scope: s, query: s.Query(), emitters: arche.Lookup[Emitter](s), bursts: arche.Listen[Burst](s),
		assets: arche.WriteResource[gpu.Assets](s), canvas: arche.WriteResource[gpu.Canvas](s), stats: arche.WriteResource[Stats](s),
		presets: arche.ReadResource[Presets](s), locator: newLocator(s),
		byEntity: map[arche.Entity]*swarm{}, byPreset: map[arche.Name]*swarm{},
	}
	arche.Require[Emitter](sys.query)
	sys.advanceTask = sys.advance
	s.OnRewind(func() { // an emitter may be anywhere after a load, and did not fly there
		for _, swarm := range sys.swarms {
			swarm.wasSeen = false
		}
	})
	return sys.frame
}

func (sys *system) frame(c *arche.Chunk) {
	sys.dt, sys.room = 0, maxParticles
	if dt := c.Dt(); dt > 0 && finite(dt) {
		sys.dt = dt
	}
	for _, s := range sys.swarms {
		sys.room -= s.living
	}
	sys.locator.begin()
	for chunk := range sys.query.Chunks {
		for _, e := range chunk.Entities() {
			sys.emit(e)
		}
	}
	for _, b := range sys.bursts.Events() {
		sys.burst(b)
	}
	for _, s := range sys.swarms {
		s.look.update(sys.scope, sys.assets.Atlas, &s.settings)
	}
	const tasksPerWorker = 8 // so that a few large swarms are still shared evenly
	sys.tasks = min(len(sys.swarms), tasksPerWorker*sys.scope.Workers())
	sys.scope.Parallel(sys.tasks, sys.advanceTask)
	sys.retire()
	if sys.stats.Particles > 0 {
		sys.canvas.Include(&sys.swarms)
	}
}

// emit plans the births that an emitter's Rate calls for.
func (sys *system) emit(e arche.Entity) {
	var from geom.Vec2
	old := sys.byEntity[e]
	continuous := old != nil && old.wasSeen
	if continuous {
		from = old.place.at
	}
	s := sys.visit(e, old)
	if s == nil {
		return
	}
	if !continuous || s.place.jumped {
		from = s.place.at
	}
	sys.plan(s, s.continuousBirth(sys.dt, from))
}

func (sys *system) burst(b Burst) {
	var s *swarm
	switch {
	case b.Count <= 0:
	case b.Preset.IsZero():
		s = sys.entitySwarm(b.Emitter)
	default:
		s = sys.presetSwarm(b.Preset)
	}
	if s != nil {
		at := s.place.at.Add(s.place.vector(b.At))
		sys.plan(s, birth{count: b.Count, from: at, to: at, velocity: b.Velocity, tint: b.Tint})
	}
}

// entitySwarm returns the swarm that e's bursts go into, or nil after a warning.
func (sys *system) entitySwarm(e arche.Entity) *swarm {
	s := sys.byEntity[e]
	switch {
	case s != nil && s.seen:
	case sys.emitters.Get(e) != nil:
		s = sys.visit(e, s)
	case s == nil:
		sys.scope.Warn(errNoSource)
	}
	return s
}

// visit brings an emitter's swarm, which is nil at first, up to date. It returns nil for a faulty one.
func (sys *system) visit(e arche.Entity, s *swarm) *swarm {
	emitter, place := sys.emitters.Get(e), sys.locator.place(e)
	err := emitter.Validate()
	if err == nil && !finite(place.at.X, place.at.Y, place.right.X, place.right.Y, place.down.X, place.down.Y) {
		err = errNotFinite
	}
	if err != nil {
		sys.scope.Warn(err)
		return nil
	}
	if s == nil {
		s = sys.newSwarm(e)
	}
	s.update(emitter, place)
	return s
}

func (sys *system) newSwarm(e arche.Entity) (s *swarm) {
	if n := len(sys.spare); n > 0 {
		s, sys.spare = sys.spare[n-1], sys.spare[:n-1]
	} else {
		s = new(swarm)
	}
	s.entity, s.remainder, s.random = e, 0, arche.NewRand(sys.random.Uint64())
	sys.swarms = append(sys.swarms, s)
	sys.byEntity[e] = s
	return s
}

func (sys *system) plan(s *swarm, b birth) {
	switch {
	case b.count <= 0:
	case b.count > sys.room:
		sys.scope.Warn(errTooMany)
	case !b.from.Finite() || !b.velocity.Finite():
		sys.scope.Warn(errNotFinite)
	default:
		sys.room -= b.count
		s.births = append(s.births, b)
	}
}

func (sys *system) advance(_, task int) {
	for i := task; i < len(sys.swarms); i += sys.tasks {
		sys.swarms[i].advance(sys.dt)
	}
}

// retire sets aside the swarms that have neither an emitter nor particles, and counts the rest.
func (sys *system) retire() {
	living, held := 0, 0
	sys.swarms = slices.DeleteFunc(sys.swarms, func(s *swarm) bool {
		s.wasSeen, s.seen = s.seen, false
		living += s.living
		if s.wasSeen || s.living > 0 || s.entity.IsZero() { // presets are few, and are wanted again
			return false
		}
		delete(sys.byEntity, s.entity)
		sys.spare = append(sys.spare, s)
		return true
	})
	sys.stats.Particles = living
	for _, s := range sys.spare {
		held += swarmWeight + cap(s.particles)
	}
	used := living + swarmWeight*len(sys.swarms)
	if sys.slack.Excessive(used, used+held) {
		sys.spare = nil
	}
}

// swarmWeight is about how many particles take as much memory as a swarm with none.
const swarmWeight = 100
