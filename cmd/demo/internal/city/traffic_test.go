package city

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// vehiclesOnly returns a town with full streets and no crowd.
func vehiclesOnly(t *testing.T) game {
	g := newGame(t, town, 1)
	q := g.World.Query()
	arche.Require[routine](q)
	g.World.DespawnBatch(q)
	return g
}

func TestCarsNeverTouchAndNoneIsStuck(t *testing.T) {
	g, seconds := vehiclesOnly(t), 180
	if testing.Short() {
		seconds = 50
	}
	cars := all[driver](g)
	for range seconds * 60 / 29 {
		g.step(28)
		g.play(1)
		// Each car is covered, but for its corners, by a row of discs along its drawn pose.
		type disc struct {
			car arche.Entity
			at  geom.Vec3
		}
		cells := map[[2]int][]disc{}
		for _, e := range cars {
			pose, reach := get[interp.Pose](g, e), get[driver](g, e).Nose-1
			for _, along := range [...]float32{-1, -0.5, 0, 0.5, 1} {
				at := pose.Position.Add(pose.Rotation.Rotate(geom.XY(along*reach, 0)))
				cell := [2]int{int(at.X+120) / 16, int(at.Y+120) / 16} // each junction is in the middle of one
				for _, other := range cells[cell] {
					if other.car != e && other.at.Sub(at).Len() < 2 {
						t.Fatalf("tick %d: %v and %v touch at %v", g.World.Tick(), e, other.car, at)
					}
				}
				cells[cell] = append(cells[cell], disc{e, at})
			}
			if status := get[interp.Status](g, e); status.State == halted && status.Timer > 60 {
				t.Fatalf("tick %d: %v has waited at %v for a minute", g.World.Tick(), e, pose.Position)
			}
		}
	}
}

func TestACarWaitsAtARedLightAndLeavesOnGreen(t *testing.T) {
	g := emptyGame(t, 1)
	b := builder{World: g.World, city: plan.New(32, 1)}
	*arche.Resource[plan.Plan](g.World) = b.city
	path := b.addPath(b.city.Avenue(1).Waypoints())
	f := sim.Follower{Path: path, Distance: 250}
	signal, toLine, _ := b.city.SignalAhead(b.path(path).At(f.Distance))
	f.Distance += toLine - 20
	for signal.Green(g.World.Tick()) || !signal.Green(max(g.World.Tick()-1, 0)) {
		g.step(1)
	}
	e := b.spawnFollower(agent{Kind: car}, b.Deal(period), f, interp.Status{}, arche.With(driver{Nose: 2, Cruise: 10}))

	for !signal.Green(g.World.Tick() + 1) {
		g.step(1)
	}
	if gone := get[sim.Follower](g, e).Distance - f.Distance; geom.Abs(gone-18) > 0.1 || get[interp.Status](g, e).State != halted {
		t.Errorf("its nose was 18 m from the line, and by the end of the red it has gone %v", gone)
	}
	g.step(3 * 60)
	if gone := get[sim.Follower](g, e).Distance - f.Distance; gone < 28 || get[interp.Status](g, e).State != going {
		t.Errorf("3 s into the green it has gone %v m", gone)
	}
}
