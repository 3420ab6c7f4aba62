package sim

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// Follower moves an entity along a path, facing along it. It sets the entity's [Velocity], if it
// has one. A child follows its path in its parent's space.
type Follower struct {
	Path     arche.Entity // an entity with a [Path]; the follower waits while there is none
	Speed    float32      // in units a second; negative goes backwards
	Distance float32      // how far along it is
	Loop     bool         // wrap at the end rather than stop
	Finished bool         // set at the end; clear it to go on
}

// PathSystem returns the system "paths", which advances the followers that are due.
func PathSystem() arche.System {
	return arche.System{Name: "paths", Set: physicsSet, Phase: arche.Physics, Priority: 300, Setup: setUpPaths}
}

type pathFollowing struct {
	poses      poses
	followers  arche.Writer[Follower]
	velocities arche.Writer[Velocity]
	paths      arche.Finder[Path]
	teleports  arche.Emitter[Teleport]
}

func setUpPaths(s *arche.Scope) arche.Job {
	arche.Due(s)
	f := pathFollowing{writePoses(s), arche.Write[Follower](s), arche.MaybeWrite[Velocity](s), arche.Lookup[Path](s), arche.Emit[Teleport](s)}
	return f.follow
}

func (f pathFollowing) follow(c *arche.Chunk) {
	poses, followers, velocities := f.poses.in(c), f.followers.In(c), f.velocities.In(c)
	for i := range followers {
		follower := &followers[i]
		path := f.paths.Get(follower.Path)
		if follower.Finished || path == nil || len(path.knots) == 0 {
			continue
		}
		if follower.advance(path.Length(), c.Dt()) && path.knots[0].position != path.knots[len(path.knots)-1].position {
			f.teleports.Send(c, Teleport{c.Entities()[i]})
		}
		position, tangent := path.At(follower.Distance)
		poses[i].Position = position
		if tangent != (geom.Vec3{}) {
			poses[i].Rotation = geom.Facing(tangent)
		}
		if follower.Finished {
			tangent = geom.Vec3{}
		}
		if velocities != nil {
			velocities[i].Linear = tangent.Scale(follower.Speed)
		}
	}
}

func (f *Follower) advance(length, dt float32) (wrapped bool) {
	f.Distance += float32(f.Speed * dt)
	switch {
	case length > 0 && f.Loop:
		wrapped = f.Distance < 0 || f.Distance >= length
		if wrapped {
			f.Distance = float32(math.Mod(float64(f.Distance), float64(length)))
			if f.Distance < 0 {
				f.Distance += length
			}
		}
	case length == 0 || f.Distance >= length && f.Speed >= 0:
		f.Distance, f.Finished = length, true
	case f.Distance <= 0 && f.Speed < 0:
		f.Distance, f.Finished = 0, true
	}
	return wrapped
}
