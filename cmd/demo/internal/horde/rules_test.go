package horde

import (
	"image"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
	"example.com/throng/sim/nav"
)

// begun returns a night of the usual length, after the tick on which the hero appears.
func begun(t *testing.T, o scene.Options) game {
	g := play(t, 1, 600, o)
	g.frames(2)
	return g
}

func TestAWallSendsTheHordeRoundUntilItIsSold(t *testing.T) {
	g := begun(t, scene.Options{})
	next := func() geom.Vec3 {
		g.frames(10)
		way, ok := arche.Edit[nav.Goal](g.World, g.field.Beacon).Directions(rules.Center(g.cell(0, 9)), 4)
		if !ok {
			t.Fatal("there is no way")
		}
		return way.Next.Sub(g.field.Home)
	}
	for x := -3; x <= 3; x++ {
		order(g, rules.Build{Kind: rules.Wall, Cell: g.cell(x, 7)})
	}
	if to := next(); geom.Abs(to.X) < 2*rules.CellSize {
		t.Errorf("with a wall across the road, foes make for %v", to)
	}
	order(g, rules.Sell{Cell: g.cell(0, 7)})
	if to := next(); to.X != 0 {
		t.Errorf("with a gap in the wall, foes make for %v", to)
	}
}

func TestAHordeThatIsWalledOutGnawsItsWayIn(t *testing.T) {
	g := begun(t, scene.Options{Entities: 300})
	check(t, g.World.SetEnabled("fight", false))
	for i := -3; i < 3; i++ {
		for _, cell := range []image.Point{g.cell(i, -3), g.cell(3, i), g.cell(-i, 3), g.cell(-3, -i)} {
			order(g, rules.Build{Kind: rules.Wall, Cell: cell})
		}
	}
	g.night.Progress = 1 // for the hardest bites
	inside := func() bool {
		return slices.ContainsFunc(places[rules.Foe](g), func(p geom.Vec3) bool { return p.Sub(g.field.Home).Len() < 2*rules.CellSize })
	}
	g.until("a wall falling", 30, func() bool {
		if inside() {
			t.Fatal("a foe got through a whole wall")
		}
		return g.night.Standing[rules.Wall] < 24
	})
	g.until("a foe getting in", 15, inside)
}

func TestCommandsThatBreakARuleDoNothing(t *testing.T) {
	g, twin := begun(t, scene.Options{}), begun(t, scene.Options{})
	for _, each := range []game{g, twin} {
		order(each, rules.Build{Kind: rules.Ballista, Cell: g.cell(3, 3)})
	}
	if g.night.Gold != 80 || !g.built(g.cell(3, 3)) {
		t.Fatalf("a lawful command left %v", stats(g.World))
	}
	for _, build := range []rules.Build{
		{Kind: rules.Wall, Cell: g.cell(3, 3)},   // taken
		{Kind: rules.Wall, Cell: g.cell(0, 1)},   // the beacon's
		{Kind: rules.Wall, Cell: g.cell(15, 0)},  // out of reach
		{Kind: rules.Mortar, Cell: g.cell(4, 4)}, // too dear
		{Kind: 200, Cell: g.cell(4, 4)},
		{Kind: rules.Wall, Cell: image.Pt(-1<<30, 1<<30)},
	} {
		check(t, input.Issue(g.latch, 0, build))
	}
	check(t, input.Issue(g.latch, 0, rules.Sell{Cell: g.cell(4, 4)}))
	check(t, input.Issue(g.latch, 0, rules.Choose{Upgrade: 200}))
	order(g, rules.Choose{Upgrade: g.night.Players[0].Offer[0]}) // none is owed
	twin.frames(1)
	if d, differ := g.World.Diff(twin.World); differ {
		t.Error(d)
	}
}

func TestEachKindOfTowerKills(t *testing.T) {
	for kind := rules.Ballista; kind < rules.Blueprints; kind++ {
		g := begun(t, scene.Options{Entities: 200})
		check(t, g.World.SetEnabled("fight", false))
		order(g, rules.Build{Kind: kind, Cell: g.cell(2, 10)})
		g.until("a kill by a "+kind.String(), 12, func() bool { return g.night.Kills > 0 })
		if slices.ContainsFunc(places[rules.Foe](g), func(p geom.Vec3) bool { return p.Sub(g.field.Home).Len() < 40 }) {
			t.Errorf("the first kill may be the beacon's, and not the %v's", kind)
		}
	}
}

func TestTheBeaconGoesOutAndARestartBringsBackTheKeep(t *testing.T) {
	g := play(t, 1, 20, scene.Options{})
	check(t, g.World.SetEnabled("fight", false))
	g.frames(2)
	order(g, rules.Build{Kind: rules.Wall, Cell: g.cell(3, 3)})
	breach := rules.CellAt(places[rules.Breach](g)[0])
	g.until("a breach", 10, func() bool { return g.land().At(g.field.Walls, breach) == 0 })
	if g.night.Progress < 0.3 {
		t.Errorf("the wall fell at %v of the night", g.night.Progress)
	}
	g.night.Beacon = 1
	g.until("a defeat", 10, func() bool { return g.night.Outcome == rules.Lost })

	order(g, rules.Restart{})
	if n := g.night; n.Outcome != rules.Undecided || n.Beacon != rules.BeaconHealth || n.Foes > 50 || len(places[rules.Structure](g)) > 0 || g.land() != g.field.Pristine {
		t.Errorf("the new night begins with %v", stats(g.World))
	}
}

func TestAHeroWhoFallsComesBackWithHisUpgrades(t *testing.T) {
	g := begun(t, scene.Options{})
	p := &g.night.Players[0]
	g.night.Level = 1
	chosen := p.Offer[1]
	order(g, rules.Choose{Upgrade: chosen})
	p.Health = 0
	g.frames(1)
	if p.Standing() || len(places[rules.Hero](g)) > 0 {
		t.Fatal("he still stands")
	}
	g.until("his return", 9, p.Standing)
	if p.Health < rules.HeroHealth-1 || p.Ranks[chosen] != 1 {
		t.Errorf("he is back as %+v", *p)
	}
}

func TestAHeroDrawsInAnEmberThatIsNear(t *testing.T) {
	g := begun(t, scene.Options{})
	before := g.night.Gold
	for _, gap := range []float32{40, 120} {
		at := sim.AtPoint(g.night.Players[0].At.Add(geom.XY(gap, 0)))
		g.World.Spawn(arche.With(rules.Ember{Gold: 7}), arche.With(at), arche.With(sim.Velocity{}))
	}
	g.frames(40)
	if left := len(places[rules.Ember](g)); g.night.Gold != before+7 || left != 1 {
		t.Errorf("he gained %d gold, and left %d embers", g.night.Gold-before, left)
	}
}
