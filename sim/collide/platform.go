package collide

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// Platform makes a collider, or a tile map, carry the falling bodies that stand on it, and those that
// stand on them. It may move in any way: by a velocity, on a path, with a parent or by hand.
type Platform struct {
	// OneWay makes a box hold up what comes from above, toward +Y, and let all else through. It does
	// nothing for a round collider or a body's. A map's cells go by their kinds instead.
	OneWay bool

	known    bool      // whether position has been set
	position geom.Vec3 // at the last collision pass
	motion   geom.Vec3 // between the last two
}

// DropThrough lets a body pass through one-way floors. One tick of it is enough to leave the floor that
// the body stands on, and the next floor holds it again.
type DropThrough struct{}

// A platformTracker measures how the platforms move.
type platformTracker struct {
	*arche.Query
	platforms  arche.Writer[Platform]
	transforms arche.Reader[sim.Transform]

	moved          []arche.Entity // on this tick
	oneWay, before []arche.Entity // on this tick, and on the last that it saw
}

func newPlatformTracker(s *arche.Scope) *platformTracker {
	q := s.Query()
	return &platformTracker{Query: q, platforms: arche.Write[Platform](q), transforms: arche.Read[sim.Transform](q)}
}

// track brings the platforms and the lists up to date, and reports whether other ones are one-way now.
func (t *platformTracker) track() (changed bool) {
	t.moved, t.oneWay, t.before = t.moved[:0], t.before[:0], t.oneWay
	for c := range t.Chunks {
		transforms := t.transforms.In(c)
		for i, was := range t.platforms.Peek(c) {
			now := Platform{OneWay: was.OneWay, known: true, position: transforms[i].Position}
			if was.known {
				now.motion = now.position.Sub(was.position)
			}
			if now != was {
				t.platforms.In(c)[i] = now
			}
			if now.motion != (geom.Vec3{}) {
				t.moved = append(t.moved, c.Entities()[i])
			}
			if now.OneWay {
				t.oneWay = append(t.oneWay, c.Entities()[i])
			}
		}
	}
	return !slices.Equal(t.oneWay, t.before)
}
