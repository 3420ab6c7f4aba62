package city

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A driver sets the speed of a car or a bus. Nobody overtakes, so the one in front never changes.
type driver struct {
	Ahead   arche.Entity // zero if it has the route to itself
	Spacing float32      // from its centre to that one's, in a queue
	Nose    float32      // from its centre to its front
	Cruise  float32      // its speed on a clear road
}

// In metres a second, each second.
const carPull, carBrake, carHardBrake = 3, 3.5, 7

type driving struct {
	drivers    arche.Reader[driver]
	transforms arche.Reader[sim.Transform]
	followers  arche.Writer[sim.Follower]
	statuses   arche.Writer[interp.Status]
	others     arche.Finder[sim.Transform]
	speeds     arche.Finder[sim.Velocity]
	city       *plan.Plan
}

func setUpDriving(s *arche.Scope) arche.Job {
	arche.Due(s)
	arche.Grain(s, 256)
	d := &driving{
		drivers: arche.Read[driver](s), transforms: arche.Read[sim.Transform](s),
		followers: arche.Write[sim.Follower](s), statuses: arche.Write[interp.Status](s),
		others: arche.Lookup[sim.Transform](s), speeds: arche.Lookup[sim.Velocity](s),
		city: arche.ReadResource[plan.Plan](s),
	}
	return d.drive
}

func (d *driving) drive(c *arche.Chunk) {
	drivers, transforms, followers, statuses := d.drivers.In(c), d.transforms.In(c), d.followers.In(c), d.statuses.In(c)
	for i := range drivers {
		was := followers[i].Speed
		room := d.room(&drivers[i], &transforms[i], was, c.Tick())
		speed := min(drivers[i].Cruise, was+float32(carPull*c.Dt()), stoppable(room, carBrake, c.Dt()))
		followers[i].Speed = speed

		statuses[i].Timer += c.Dt()
		if speed == 0 || speed < was-0.3 {
			enter(&statuses[i], halted)
		} else {
			enter(&statuses[i], going)
		}
	}
}

// room returns how far a car may go before it meets the one ahead, or a line that it must stop at.
// The one ahead is in another group, and so seen as it was up to a step ago, which errs on the safe
// side.
func (d *driving) room(dr *driver, t *sim.Transform, speed float32, tick int64) float32 {
	room, queued := float32(plan.Pitch), false
	if ahead := d.others.Get(dr.Ahead); ahead != nil {
		room = ahead.Position.Sub(t.Position).Len() - dr.Spacing
		queued = d.speeds.Get(dr.Ahead).Linear.Len() < 3
	}
	signal, toLine, found := d.city.SignalAhead(t.Position, t.Rotation.Rotate(geom.XY(1, 0)))
	toLine -= dr.Nose
	if tooLate := speed*speed > 2*carHardBrake*(toLine+1); !found || tooLate {
		return room
	}
	if wouldBlock := queued && room < toLine+2*(plan.StopLine+dr.Nose); wouldBlock || !signal.Green(tick) {
		return min(room, toLine)
	}
	return room
}

// stoppable returns the highest speed at which a vehicle can go for one step, and then still brake
// to a stop within some room.
func stoppable(room, brake, dt float32) float32 {
	if room < 0.01 {
		return 0
	}
	lost := float32(brake * dt)
	return min(geom.Sqrt(float32(lost*lost)+float32(2*brake*room))-lost/2, room/dt)
}
