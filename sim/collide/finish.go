package collide

import (
	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// A tally is what one bucket adds to the tick's totals.
type tally struct{ contacts, doomed uint32 }

func (p *pass) finish() {
	p.fork(p.buckets, (*pass).finishBucket)
	cs := p.contacts
	for bucket, t := range p.tallies[:p.buckets] {
		cs.count += int(t.contacts)
		for _, e := range p.dealt[p.starts[bucket]:][:t.doomed] {
			cs.doomed = append(cs.doomed, e.self)
		}
	}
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
			if p.file(i, end, &t) || p.limited && p.hasLeft(a, b) {
				p.dealt[p.starts[bucket]+t.doomed].self = a.entity // the sort has finished with this memory
				t.doomed++
			}
			i = end
		}
	}
	p.tallies[bucket] = t
}

// file closes the gaps in one collider's contacts and enters them in the ledger. It reports whether
// any of them despawns it.
func (p *pass) file(from, to uint32, t *tally) (doomed bool) {
	views, n := p.contacts.views[from:to], 0
	for i := range views {
		c := &views[i]
		if c.Kind == 0 {
			*c = Contact{}
			continue
		}
		if c.leads() {
			t.contacts++
		}
		doomed = doomed || c.ResponseA.Action == Despawn
		if n < i {
			views[n], *c = *c, Contact{}
		}
		n++
	}
	if n > 0 {
		p.contacts.first[views[0].A.Index()] = from + 1
	}
	return doomed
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
