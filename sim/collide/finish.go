package collide

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
)

// A tally is what one bucket adds to the tick's totals.
type tally struct {
	contacts, doomed, views uint32
	firstView               uint32 // in the ledger
}

func (p *pass) finish() {
	p.fork(p.buckets, (*pass).finishBucket)
	cs, views := p.contacts, uint32(0)
	for bucket := range p.buckets {
		t := &p.tallies[bucket]
		t.firstView, views = views, views+t.views
		cs.count += int(t.contacts)
		for _, e := range p.dealt[p.starts[bucket]:][:t.doomed] {
			cs.doomed = append(cs.doomed, e.self)
		}
	}
	cs.views = buffer.Scratch(cs.views, int(views))
	p.fork(p.buckets, (*pass).fileBucket)
}

func (p *pass) finishBucket(worker, bucket int) {
	var t tally
	var warmed uint32
	for b := range p.bodiesIn(bucket) {
		if b.first >= warmed {
			warmed = min(b.first+warmBatch, p.starts[bucket+1])
			p.workers[worker].sink += p.warmForApply(b, warmed)
		}
		if b.mass > 0 {
			p.apply(b)
		}
		for i := b.first; i < b.end; {
			a, end := &p.sides[i], i+1
			for end < b.end && p.sides[end].entity == a.entity {
				end++
			}
			if t.add(p.views[i:end]) || p.limited && p.hasLeft(a, b) {
				p.dealt[p.starts[bucket]+t.doomed].self = a.entity // the sort has finished with this memory
				t.doomed++
			}
			i = end
		}
	}
	p.tallies[bucket] = t
}

// add counts one collider's contacts, and reports whether any of them despawns it.
func (t *tally) add(views []Contact) (doomed bool) {
	for i := range views {
		if c := &views[i]; c.Kind != 0 {
			if t.views++; c.leads() {
				t.contacts++
			}
			doomed = doomed || c.ResponseA.Action == Despawn
		}
	}
	return doomed
}

// fileBucket enters a bucket's contacts in the ledger. That is hashed and saved, so near misses
// stay out of it.
func (p *pass) fileBucket(_, bucket int) {
	cs, at, views := p.contacts, p.tallies[bucket].firstView, p.views[p.starts[bucket]:p.starts[bucket+1]]
	var last arche.Entity
	for i := range views {
		if c := &views[i]; c.Kind != 0 {
			cs.views[at] = *c
			if at++; c.A != last {
				cs.first[c.A.Index()], last = at, c.A
			}
		}
	}
}

// warmForApply is warm for the bodies from b on. It reads only those that this task is about to
// write, since another may be carrying the rest.
func (p *pass) warmForApply(b *body, end uint32) (sum float32) {
	for i := b.first; i < end; i = b.end {
		if b = &p.bodies[i]; b.mass > 0 {
			sum += p.transforms.Get(b.entity).Position.X + p.velocities.Get(b.entity).Linear.X
		}
	}
	return sum
}

// apply writes a body's outcome to its components, leaving alone what has not changed.
func (p *pass) apply(b *body) {
	e, out := b.entity, &b.result
	push, velocity, frame := b.rewind.Add(out.push), out.velocity, p.frameOf(b.entity)
	if push != (geom.Vec3{}) {
		p.carry(e, push)
		if frame != nil {
			local := p.locals.Edit(e)
			local.Position = local.Position.Add(toLocal(frame, push))
		}
	}
	if velocity != b.velocity {
		if frame != nil {
			velocity = toLocal(frame, velocity)
		}
		p.velocities.Edit(e).Linear = velocity
	}
	if out.stuck && p.rigids.Get(e).Gravity {
		p.rigids.Edit(e).Gravity = false
	}
}

// carry moves an entity and what it carries, so that gameplay sees them together. Bodies further
// down belong to other tasks, and catch up when the hierarchy next runs.
func (p *pass) carry(e arche.Entity, by geom.Vec3) {
	t := p.transforms.Edit(e)
	if t == nil {
		return
	}
	t.Position = t.Position.Add(by)
	for child := range p.family.Children(e) {
		if !p.isBody(child) {
			p.carry(child, by)
		}
	}
}
