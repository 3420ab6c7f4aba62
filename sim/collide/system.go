package collide

import (
	"fmt"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// Systems returns two systems of the set "physics". "collision" runs after motion and the
// hierarchy: it finds contacts, responds to them and sends events. "collision-despawn" runs after
// gameplay, and removes the entities whose response was [Despawn].
func Systems() []arche.System {
	return []arche.System{
		{Name: "collision", Set: "physics", Phase: arche.Physics, Priority: 500, Setup: setUpPass},
		{Name: "collision-despawn", Set: "physics", Phase: arche.Upkeep, Priority: -1000, FinishesTick: true, Setup: setUpDespawn},
	}
}

func setUpDespawn(s *arche.Scope) arche.Job {
	contacts, later := arche.ReadResource[Contacts](s), arche.Defer(s)
	return func(c *arche.Chunk) {
		for _, e := range contacts.doomed {
			later.Despawn(c, e)
		}
	}
}

// A pass is the collision system. Only its first stage looks at every collider. The others work on
// edges, of which each pair of boxes makes two, one for each side. The edges are sorted by body, so
// that each task owns whole bodies and the order of the grid's pairs never matters.
type pass struct {
	scope *arche.Scope
	handles
	announcer
	contacts *Contacts
	before   ledger // last tick's contacts
	bounds   *Bounds
	limits   geom.Box
	limited  bool
	tick     int64
	dt       float32

	broadPhase
	linker
	sorter
	sides  []side    // by edge
	peers  []peer    // by edge
	views  []Contact // by edge
	bodies []body    // by the body's first edge
	stacks
	workers []scratch

	stage        func(p *pass, worker, i int)
	call         func(worker, i int)
	warnedOfMask atomic.Bool
	warnedOfBox  bool
}

type handles struct {
	family     sim.Family
	colliders  arche.Finder[Collider]
	responses  arche.Finder[Responses]
	groups     arche.Finder[arche.Group]
	transforms arche.Editor[sim.Transform]
	locals     arche.Editor[sim.Local]
	velocities arche.Editor[sim.Velocity]
	rigids     arche.Editor[sim.RigidBody]
}

func setUpPass(s *arche.Scope) arche.Job {
	q := s.Query()
	arche.Serial(q) // it only carries the lookups, and never runs
	p := &pass{
		scope: s, announcer: newAnnouncer(s), workers: make([]scratch, s.Workers()),
		contacts: arche.WriteResource[Contacts](s), bounds: arche.ReadResource[Bounds](s),
		handles: handles{
			family: sim.NewFamily(q), colliders: arche.Lookup[Collider](q),
			responses: arche.Lookup[Responses](q), groups: arche.Lookup[arche.Group](q),
			transforms: arche.LookupMut[sim.Transform](q), locals: arche.LookupMut[sim.Local](q),
			velocities: arche.LookupMut[sim.Velocity](q), rigids: arche.LookupMut[sim.RigidBody](q),
		},
	}
	for i := range p.workers { // or which worker met a crowded body would decide when this allocates
		p.workers[i].walls = make([]wall, 0, mostJoined)
	}
	p.call = func(worker, i int) { p.stage(p, worker, i) }
	p.setUpBroadPhase()
	return p.run
}

// fork runs a stage through one lasting closure, since a new one would allocate.
func (p *pass) fork(n int, stage func(p *pass, worker, i int)) {
	p.stage = stage
	p.scope.Parallel(n, p.call)
}

func (p *pass) run(c *arche.Chunk) {
	p.tick, p.dt = c.Tick(), c.Dt()
	p.limits, p.limited = p.bounds.limits()
	p.findEdges()
	p.turnLedger()
	if edges := len(p.edges); edges > 0 {
		p.sides, p.peers, p.bodies = buffer.Scratch(p.sides, edges), buffer.Scratch(p.peers, edges), buffer.Scratch(p.bodies, edges)
		p.views = buffer.Scratch(p.views, edges)
		p.dealEdges()
		p.fork(p.buckets, (*pass).gatherBucket)
		if p.anyFast.Load() {
			p.fork(p.buckets, (*pass).sweepBucket)
			p.fork(p.buckets, (*pass).rewindBucket)
		}
		p.fork(buffer.Pieces(edges, edgeBlock), (*pass).findContacts)
		p.solve()
		p.finish()
	}
	p.announce(c, &p.before, &p.contacts.ledger)
}

// turnLedger sets last tick's contacts aside, and readies an empty ledger in the memory of the one
// before that.
func (p *pass) turnLedger() {
	cs := p.contacts
	cs.ledger, p.before = p.before, cs.ledger
	cs.count, cs.doomed = 0, cs.doomed[:0]
	p.fork(buffer.Pieces(len(cs.views), 4*edgeBlock), (*pass).forgetBlock)
	limit := 0
	if len(p.moving.boxes)+len(p.still.boxes) > 0 {
		limit = p.scope.IndexLimit()
	}
	had := len(cs.first)
	if cs.first = buffer.Scratch(cs.first, limit); limit > had {
		clear(cs.first[had:])
	}
	cs.views = cs.views[:0]
	if cs.views == nil {
		cs.views = []Contact{} // a restore keeps the memory of an empty slice, but not for a nil one
	}
}

func (p *pass) forgetBlock(_, block int) {
	views, first := p.contacts.views, p.contacts.first
	from, to := buffer.Piece(block, len(views), 4*edgeBlock)
	for i := from; i < to; i++ {
		if e := views[i].A; i == 0 || views[i-1].A != e {
			first[e.Index()] = 0
		}
	}
}

func (p *pass) warnOfOneSidedMask(a, b *side) {
	if a.solid.Has(b.layer) && !p.warnedOfMask.Swap(true) {
		p.scope.Warn(fmt.Errorf("collide: entity %v is solid to layer %d, but entity %v on that layer is not solid to layer %d, so they pass through each other; both Solid masks must agree",
			a.entity, b.layer, b.entity, a.layer))
	}
}

func (p *pass) warnOfRejects(r *feed) {
	if rejected := r.grid.Rejected(); len(rejected) > 0 && !p.warnedOfBox {
		p.warnedOfBox = true
		p.scope.Warn(fmt.Errorf("collide: the collider of entity %v is NaN or infinite, and is left out; check its Transform and Size", r.entities[rejected[0]]))
	}
}
