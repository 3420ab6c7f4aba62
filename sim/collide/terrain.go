package collide

import (
	"example.com/throng/arche"
	"example.com/throng/sim/collide/internal/cells"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/geom"
)

// A terrain is the tile maps and the platforms, as the pipeline last saw them.
type terrain struct {
	maps     cells.Maps
	source   *cells.Source
	tracker  *platformTracker
	droppers *arche.Query

	unsettled []arche.Entity // the platforms that moved on the last tick, and the bodies that had DropThrough
}

// newMapSource leaves out a map whose entity has a collider, since contacts could not tell them apart.
func newMapSource(s *arche.Scope) *cells.Source {
	source := cells.NewSource(s)
	arche.Exclude[Collider](source.Query)
	return source
}

func (p *pipeline) setUpTerrain(s *arche.Scope) {
	t := &p.terrain
	t.source, t.tracker, t.droppers = newMapSource(s), newPlatformTracker(s), s.Query()
	arche.Require[DropThrough](t.droppers)
	t.source.Motion = func(e arche.Entity) (geom.Vec3, bool) {
		var b model.Body
		p.store.readBody(&b, e)
		return b.Velocity, b.Moves
	}
	t.source.Changed = func(area geom.Box) {
		p.sleeper.wakeIn(area)
		p.pairer.cells.stillValid = false
	}
}

// followTerrain carries the riders, and wakes the bodies whose ground has changed.
func (p *pipeline) followTerrain() {
	t := &p.terrain
	if t.tracker.track() {
		p.sleeper.wakeAll()
	}
	p.carrier.carry(t.tracker.moved, p.gravity.Acceleration)
	t.maps.Update(t.source)
	p.wakeUnsettled()
	t.unsettled = append(t.unsettled[:0], t.tracker.moved...)
	for c := range t.droppers.Chunks {
		t.unsettled = append(t.unsettled, c.Entities()...)
	}
	p.wakeUnsettled()
}

// wakeUnsettled is called with the last tick's list and with this one's, since the sleeper records
// neither how a platform moves nor who drops.
func (p *pipeline) wakeUnsettled() {
	if p.sleeper.asleep == 0 {
		return
	}
	for _, e := range p.terrain.unsettled {
		if b := p.sleeper.find(e); b != nil {
			p.sleeper.wake(b.island)
		}
		if p.store.hasShape(e) {
			p.sleeper.wakeIn(p.store.shapeOf(e).Box)
		} else if area, ok := p.terrain.maps.Bounds(e); ok {
			p.sleeper.wakeIn(area)
		}
	}
}

// anyOneWay reports whether there may be a one-way floor.
func (t *terrain) anyOneWay() bool { return t.maps.OneWay || len(t.tracker.oneWay) > 0 }
