package collide

import (
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/broad"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// A sleeper lets bodies at rest skip the pipeline. An island is a group of them that touch only each
// other and still colliders. While everything that goes into an island is bit for bit what it was
// when it fell asleep, so is all that would come out, and the sleeper replays that. So sleep changes
// no result and is no state: a restore or a load needs no care, and any change wakes an island at once.
type sleeper struct {
	scope *arche.Scope
	store *store
	check func(rootChunk)

	sleepRecord
	asleep int // how many of the recorded bodies are still asleep
	awake  broad.Set
	seen   atomic.Int64
	woken  atomic.Bool // some island has woken since the last dropWoken
	round  uint32
	islandSearch
}

// sleepRecord is what the last search recorded.
type sleepRecord struct {
	set       broad.Set // by body
	bodies    []sleepingBody
	walls     []inputs
	islands   []island
	places    []int32 // by entity index: 1 + its place in bodies, or −1 − its place in walls, or 0
	responses []Responses

	views      []Contact // in the ledger's order
	viewOwners []uint32  // by view: its island

	bounds       model.Bounds
	gravity      geom.Vec3
	pairs, edges int // at least as many as the bodies would make if awake
}

type sleepingBody struct {
	inputs
	effect
	box     geom.Box
	carries bool // it has children
	island  uint32
	seen    uint32 // the round in which it was last found unchanged
}

type island struct {
	awake uint32 // 0 or 1, set atomically
	walls int32  // how many pairs its boxes form with still ones
}

func newSleeper(s *arche.Scope, store *store) *sleeper {
	z := &sleeper{scope: s, store: store, islandSearch: islandSearch{interval: minSearchInterval}}
	z.check = z.checkChunk
	return z
}

// find returns the record of a body that is asleep, or nil.
func (z *sleeper) find(e arche.Entity) *sleepingBody {
	if z.asleep == 0 || int(e.Index()) >= len(z.places) || z.places[e.Index()] <= 0 {
		return nil
	}
	b := &z.bodies[z.places[e.Index()]-1]
	if b.entity != e || atomic.LoadUint32(&z.islands[b.island].awake) != 0 {
		return nil
	}
	return b
}

func (z *sleeper) wake(island uint32) {
	if atomic.SwapUint32(&z.islands[island].awake, 1) == 0 {
		z.woken.Store(true)
	}
}

func (z *sleeper) wakeAll() {
	z.asleep, z.views = 0, z.views[:0]
	z.woken.Store(false) // or the next dropWoken would count the other islands as asleep
}

// wakeChanged wakes the islands whose own bodies, or whose walls, are not as they were.
func (z *sleeper) wakeChanged(placer *placer, bounds *model.Bounds, gravity geom.Vec3) {
	if z.due || *bounds != z.bounds || gravity != z.gravity {
		z.wakeAll()
	}
	if z.asleep == 0 {
		return
	}
	z.round++
	placer.forRoots(z.check)
	if int(z.seen.Swap(0)) != z.asleep {
		for i := range z.bodies {
			if b := &z.bodies[i]; b.seen != z.round {
				z.wake(b.island)
			}
		}
	}
	for _, child := range placer.moving.Entities[placer.firstChild:] {
		if b := z.find(z.store.ownerOf(child)); b != nil {
			z.wake(b.island)
		}
	}
	if placer.stillWritten {
		z.checkWalls(placer.still)
	}
	z.dropWoken()
}

func (z *sleeper) checkChunk(c rootChunk) {
	seen, checkedResponses := 0, int32(-1)
	for i, e := range c.entities {
		b := z.find(e)
		if b == nil || !b.sameMotion(&c, i) || c.boxes[i] != b.box {
			continue
		}
		if c.edited {
			if !sameCollider(&b.collider, &c.colliders[i]) || b.responses != checkedResponses && !z.sameResponses(&b.inputs) {
				continue
			}
			checkedResponses, b.carries = b.responses, !z.store.firstChild(e).IsZero() // a chunk has only one value
		}
		b.seen = z.round
		seen++
	}
	z.seen.Add(int64(seen))
}

// checkWalls wakes the islands that meet a new or changed wall, or have lost one.
func (z *sleeper) checkWalls(still *broad.Set) {
	pairs := z.set.Grid.PairsWith(&still.Grid)
	for _, pair := range pairs {
		island := z.bodies[pair.A].island
		z.islands[island].walls--
		if !z.sameWall(still.Entities[pair.B]) {
			z.wake(island)
		}
	}
	for i := range z.islands {
		if z.islands[i].walls != 0 {
			z.wake(uint32(i))
		}
	}
	for _, pair := range pairs {
		z.islands[z.bodies[pair.A].island].walls++
	}
}

// wakeTouched wakes the islands that the colliders of an indexed set come near.
func (z *sleeper) wakeTouched(set *broad.Set) {
	if z.asleep > 0 && set.Len() > 0 {
		for _, pair := range set.Grid.PairsWith(&z.set.Grid) {
			z.wake(z.bodies[pair.B].island)
		}
	}
}

// wakeIn wakes the islands that come near an area.
func (z *sleeper) wakeIn(area geom.Box) {
	switch {
	case z.asleep == 0:
	case !area.Size().Finite():
		z.wakeAll()
	default:
		z.set.Grid.Overlapping(area, grid.AllLayers, func(id uint32) bool {
			z.wake(z.bodies[id].island)
			return true
		})
	}
}

// dropWoken drops the bodies and contacts of the islands that have woken, and reports whether any has.
func (z *sleeper) dropWoken() bool {
	if !z.woken.Swap(false) {
		return false
	}
	z.asleep = 0
	for i := range z.bodies {
		z.asleep += int(1 - z.islands[z.bodies[i].island].awake)
	}
	kept := 0
	for i, island := range z.viewOwners[:len(z.views)] {
		if z.islands[island].awake == 0 {
			z.views[kept], z.viewOwners[kept] = z.views[i], island
			kept++
		}
	}
	z.views = z.views[:kept]
	if z.asleep < len(z.bodies)/8 { // the few that are left would cost more than they save
		z.wakeAll()
	}
	return true
}

// awakeOf returns the colliders of a set that are not asleep.
func (z *sleeper) awakeOf(moving *broad.Set) *broad.Set {
	if z.asleep == 0 {
		return moving
	}
	z.awake.Resize(moving.Len() - z.asleep)
	z.awake.Resize(0)
	for id := 0; z.awake.Len() < moving.Len()-z.asleep; id++ {
		if z.find(moving.Entities[id]) == nil {
			z.awake.Append(moving, id)
		}
	}
	return &z.awake
}

// replayChunk does to the sleeping bodies of a chunk what the pipeline did when they fell asleep. It
// takes a column for writing only if it changes it, as the pipeline would.
func (z *sleeper) replayChunk(c *arche.Chunk, columns *rootColumns) {
	var transforms []sim.Transform
	var velocities []sim.Velocity
	for i, e := range c.Entities() {
		b := z.find(e)
		switch {
		case b == nil:
			continue
		case b.carries || b.sticking:
			z.store.apply(e, &b.effect)
			continue
		}
		if b.push != (geom.Vec3{}) {
			if transforms == nil {
				transforms = columns.transforms.In(c)
			}
			transforms[i].Position = transforms[i].Position.Add(b.push)
		}
		if b.newVelocity {
			if velocities == nil {
				velocities = columns.velocities.In(c)
			}
			velocities[i].Linear = b.effect.velocity
		}
	}
}

// rootColumns is a query that can write the components of every body that may sleep.
type rootColumns struct {
	*arche.Query
	transforms arche.Writer[sim.Transform]
	velocities arche.Writer[sim.Velocity]
}

func newRootColumns(s *arche.Scope) *rootColumns {
	q := s.Query()
	arche.Require[Collider](q)
	arche.Require[sim.RigidBody](q)
	arche.Exclude[sim.Parent](q)
	return &rootColumns{q, arche.Write[sim.Transform](q), arche.Write[sim.Velocity](q)}
}

// load returns how many edges the sleeping bodies would need on waking.
func (z *sleeper) load() int {
	if z.asleep == 0 {
		return 0
	}
	return z.edges
}
