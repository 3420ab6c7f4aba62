package city

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// A walker goes round a walkway. A [sim.Follower] would hold it on the middle line, so it reads the
// shared path itself and sets a velocity.
type walker struct {
	Path      arche.Entity
	Distance  float32 // along the path, of the point beside it
	Heading   float32 // 1 with the path, −1 against it
	Lane      float32 // how far to the right of the path it likes to be
	HalfWidth float32 // how far from the path it may be
}

const (
	bodyRadius = 0.45
	// lookAhead is how far in front of a walker the circle that it watches is centred.
	lookAhead, sight = 0.8, 1.3
	// elbowRoom is the distance between centres below which people push apart.
	elbowRoom = 2*bodyRadius + 0.3
	topSpeed  = 3.2
)

type steering struct {
	walkers    arche.Writer[walker]
	velocities arche.Writer[sim.Velocity]
	routines   arche.Reader[routine]
	transforms arche.Reader[sim.Transform]
	others     arche.Finder[sim.Transform]
	paths      arche.Finder[sim.Path]
	space      collide.Space
	swerves    arche.Reducer[int64]
}

func setUpSteering(s *arche.Scope) arche.Job {
	arche.Due(s)
	arche.Grain(s, 256)
	st := &steering{
		walkers: arche.Write[walker](s), velocities: arche.Write[sim.Velocity](s),
		routines: arche.Read[routine](s), transforms: arche.Read[sim.Transform](s),
		others: arche.Lookup[sim.Transform](s), paths: arche.Lookup[sim.Path](s),
		space:   collide.NewDueSpace(s), // a block's crowd is all in one group
		swerves: arche.Reduce(s, func(total *census, n int64) { total.Swerves += n }),
	}
	return st.steer
}

func (st *steering) steer(c *arche.Chunk) {
	walkers, velocities := st.walkers.In(c), st.velocities.In(c)
	routines, transforms := st.routines.In(c), st.transforms.In(c)
	var swerves int64
	for i, e := range c.Entities() {
		w, at, pace := &walkers[i], transforms[i].Position, routines[i].Pace
		if pace == 0 { // whoever stands still is walked round
			velocities[i].Linear = geom.Vec3{}
			continue
		}
		tangent, aside := w.locate(st.paths.Get(w.Path), at)
		forward, right := tangent.Scale(w.Heading), plan.RightOf(tangent)
		wish := forward.Scale(pace).Add(right.Scale(clamp((w.Lane-aside)*0.4, 0.4)))
		if swerve := st.avoid(e, at, forward, pace); swerve != (geom.Vec3{}) {
			wish = wish.Add(swerve)
			swerves++
		}
		velocities[i].Linear = w.confine(velocities[i].Linear.Lerp(wish, 0.75), right, aside, c.Dt())
	}
	st.swerves.Add(c, swerves)
}

// locate moves Distance up to the walker. It returns the direction of the path there, and how far to
// the right of it the walker is.
func (w *walker) locate(path *sim.Path, at geom.Vec3) (tangent geom.Vec3, aside float32) {
	was, tangent := path.At(w.Distance)
	w.Distance += at.Sub(was).Dot(tangent)
	if w.Distance < 0 {
		w.Distance += path.Length()
	} else if w.Distance >= path.Length() {
		w.Distance -= path.Length()
	}
	beside, tangent := path.At(w.Distance)
	return tangent, at.Sub(beside).Dot(plan.RightOf(tangent))
}

// avoid returns the change of velocity that takes a walker round the people near it.
func (st *steering) avoid(self arche.Entity, at, forward geom.Vec3, pace float32) (swerve geom.Vec3) {
	st.space.InRadius(at.Add(forward.Scale(lookAhead)), sight, collide.All, func(other arche.Entity) bool {
		if other != self {
			swerve = swerve.Add(giveWay(st.others.Get(other).Position.Sub(at), forward, pace))
		}
		return true
	})
	return swerve
}

// giveWay returns a walker's answer to one person, who is at an offset from it.
func giveWay(offset, forward geom.Vec3, pace float32) (swerve geom.Vec3) {
	right := plan.RightOf(forward)
	ahead, aside := offset.Dot(forward), offset.Dot(right)
	if inWay := 1 - geom.Abs(aside)/elbowRoom; ahead > 0 && inWay > 0 {
		if aside > 0 { // on a dead heat both go to their right, and so pass
			right = right.Scale(-1)
		}
		nearness := max(1-ahead/(lookAhead+sight+bodyRadius), 0)
		swerve = right.Scale(0.7 + nearness).Sub(forward.Scale(nearness * 0.8)).Scale(inWay * pace)
	}
	if distance := offset.Len(); distance < elbowRoom {
		swerve = swerve.Sub(offset.Unit().Scale((elbowRoom - distance) * 1.5))
	}
	return swerve
}

// confine limits a velocity to what legs can do, and to what ends the step on the walkway.
func (w *walker) confine(velocity, right geom.Vec3, aside, dt float32) geom.Vec3 {
	if speed := velocity.Len(); speed > topSpeed {
		velocity = velocity.Scale(topSpeed / speed)
	}
	aside += float32(velocity.Dot(right) * dt)
	return velocity.Add(right.Scale((clamp(aside, w.HalfWidth) - aside) / dt))
}

// setUpFacing turns walkers the way they go. Steering can't: a parallel job may not write the
// component that it looks up in others.
func setUpFacing(s *arche.Scope) arche.Job {
	arche.Due(s)
	arche.Require[walker](s)
	transforms, velocities := arche.Write[sim.Transform](s), arche.Read[sim.Velocity](s)
	return func(c *arche.Chunk) { face(transforms.In(c), velocities.In(c)) }
}

func face(transforms []sim.Transform, velocities []sim.Velocity) {
	const shuffle = 0.3 // any slower, and they keep looking where they were
	for i, v := range velocities {
		if v.Linear.Dot(v.Linear) > shuffle*shuffle {
			transforms[i].Rotation = geom.Facing(v.Linear)
		}
	}
}
