package city

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/interp"
	"example.com/throng/sim"
)

const (
	trainCars = 4
	// trainHalf is the distance from the middle of a train to the middle of its first car.
	trainHalf = (trainCars - 1) * art.CarriageLength / 2.0

	trainCruise, trainPull = 15, 1.6 // it brakes as gently as it pulls away
	dwell, warmUp          = 8, 2    // seconds at a station, and the last of them with power on
)

// pantographUp is the flag of a train that is drawing power.
const pantographUp interp.Flags = 1

// A line is a track's stations, as distances along the path on the same entity.
type line struct{ Stops []float32 }

// A train is on its first car, and holds what all the cars have in common.
type train struct {
	Stop            int32   // the one that it is at, or bound for
	Distance, Speed float32 // of the first car
	Status          interp.Status
}

// A coupling ties a car, the first included, to its train. They must be in one update group.
type coupling struct {
	Train  arche.Entity
	Behind float32 // its distance from the first car
}

// A pantograph is the child of a car, and shows that car's flag.
type pantograph struct{}

func setUpTimetable(s *arche.Scope) arche.Job {
	arche.Due(s)
	trains, followers := arche.Write[train](s), arche.Read[sim.Follower](s)
	lines, paths := arche.Lookup[line](s), arche.Lookup[sim.Path](s)
	calls := arche.Reduce(s, func(total *census, n int64) { total.Calls += n })
	return func(c *arche.Chunk) {
		train := trains.In(c)
		for i, f := range followers.In(c) {
			train[i].Distance = f.Distance
			if arrived := train[i].run(lines.Get(f.Path), paths.Get(f.Path).Length(), c.Dt()); arrived {
				calls.Add(c, 1)
			}
		}
	}
}

// run sets the train's speed for one step. Every train keeps the same timetable, so none catches up
// with another.
func (t *train) run(l *line, lap, dt float32) (arrived bool) {
	t.Status.Timer += dt
	if t.Status.State == halted {
		if t.Status.Timer < dwell {
			return false
		}
		enter(&t.Status, going)
		t.Stop = (t.Stop + 1) % int32(len(l.Stops))
	}
	room := l.Stops[t.Stop] + trainHalf - t.Distance
	if room < -trainHalf {
		room += lap
	}
	t.Speed = min(trainCruise, t.Speed+float32(trainPull*dt), stoppable(room, trainPull, dt))
	if t.Speed == 0 {
		enter(&t.Status, halted)
	}
	return t.Speed == 0
}

// flags has the pantograph down at a station, until just before the train leaves.
func (t *train) flags() interp.Flags {
	if t.Status.State == halted && t.Status.Timer < dwell-warmUp {
		return 0
	}
	return pantographUp
}

// setUpCoupling gives each car its train's motion, status and flags. Each car follows the path for
// itself, so the train bends with the track.
func setUpCoupling(s *arche.Scope) arche.Job {
	arche.Due(s)
	couplings, trains := arche.Read[coupling](s), arche.Lookup[train](s)
	followers, statuses, flags := arche.Write[sim.Follower](s), arche.Write[interp.Status](s), arche.Write[interp.Flags](s)
	return func(c *arche.Chunk) {
		follower, status, flag := followers.In(c), statuses.In(c), flags.In(c)
		for i, coupled := range couplings.In(c) {
			t := trains.Get(coupled.Train)
			follower[i].Distance, follower[i].Speed = t.Distance-coupled.Behind, t.Speed
			status[i], flag[i] = t.Status, t.flags()
		}
	}
}
