package sim

import (
	"fmt"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// maxCoordinate is how far from the origin a position is usable. Up to here a float32 has steps of
// 1/128, half of what a body at 1 px/s moves in a tick. At four times this, such a body stands still.
const maxCoordinate = 1 << 17

// reachWarning keeps a debug build to one warning, however many entities stray.
type reachWarning struct{ given bool }

func (reachWarning) Traits() arche.Traits { return arche.External }

func (r *reachWarning) check(e arche.Entity, p geom.Vec3, warn func(error)) {
	if !r.given && max(geom.Abs(p.X), geom.Abs(p.Y), geom.Abs(p.Z)) > maxCoordinate {
		r.given = true
		warn(fmt.Errorf("sim: entity %v is at %v, more than %d from the origin, where slow motion is rounded away; "+
			"keep the world nearer, or shift it back as the player travels", e, p, maxCoordinate))
	}
}

func warnIfPlacedFar(w *arche.World, e arche.Entity) {
	arche.Resource[reachWarning](w).check(e, transformOf(w, e).Position, w.Warn)
}

// warnOfFarEntities has a system warn of an entity that has moved out of reach.
func warnOfFarEntities(s *arche.Scope) {
	q := s.Query()
	warning, transforms := arche.WriteResource[reachWarning](s), arche.Read[Transform](q)
	s.Before(func() {
		for c := range q.Chunks {
			for i, t := range transforms.In(c) {
				warning.check(c.Entities()[i], t.Position, s.Warn)
			}
		}
	})
}
