package rules

import (
	"image"
	"slices"
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

const (
	wallLayer = iota
	heroLayer
	foeLayer
	shotLayer
)

// A rig runs all the rules on the engine's real input and physics, with small prefabs of its own.
type rig struct {
	*arche.World
	t     *testing.T
	run   *Run
	tally *Tally
	hero  arche.Entity
	died  []Died
	hurts []Hurt
}

// hall is one room, with a stub of wall in its lower half.
func hall() level.Map {
	return level.Map{Rooms: []image.Rectangle{image.Rect(1, 1, 24, 10)}, Rows: []string{
		"#########################",
		"#.......................#",
		"#.......................#",
		"#.......................#",
		"#.......................#",
		"#.......................#",
		"#...........#...........#",
		"#...........#...........#",
		"#...........#...........#",
		"#...........#...........#",
		"#########################",
	}}
}

// newRig builds a level with the hero in it, at (100, 40).
func newRig(t *testing.T, m level.Map) *rig {
	w := arche.NewWorld(arche.Config{Workers: 1, Seed: 1, Warn: func(err error) { t.Error(err) }})
	t.Cleanup(w.Close)
	r := &rig{World: w, t: t, run: arche.Resource[Run](w), tally: arche.Resource[Tally](w)}
	controls := Controls{Patience: 12}
	for action, button := range map[string]input.Button{
		"right": input.KeyD, "down": input.KeyS, "fire": input.MouseLeft, "dash": input.KeySpace, "reload": input.KeyR,
		"spell": input.Key2, "blade": input.Key3, "next": input.KeyQ, "aim-down": input.PadRightStickDown,
	} {
		controls.Bindings = append(controls.Bindings, Binding{action, []input.Button{button}})
	}
	more := []arche.System{Commands(controls), Levels(Plan{Rooms: 3}), {Name: "witness", Phase: arche.Upkeep, Setup: r.witness}}
	if err := w.AddSystems(slices.Concat(input.Systems(), app.Physics(), Systems(), more)...); err != nil {
		t.Fatal(err)
	}
	arche.Resource[sim.Gravity](w).Acceleration = geom.XYZ(0, 0, 500)
	r.hero = r.creature(geom.Vec3{}, heroLayer, arche.With(Player{Dash: 300, DashRest: 1}), arche.With(Mana{Now: 50, Max: 100}), arche.With(Lasting{}))
	r.run.Hero, r.run.Depth = r.hero, 1
	r.stockKit()
	build(w, m)
	r.put(r.hero, geom.XY(100, 40))
	return r
}

func (r *rig) witness(s *arche.Scope) arche.Job {
	deaths, hurts := arche.Listen[Died](s), arche.Listen[Hurt](s)
	return func(*arche.Chunk) {
		r.died, r.hurts = append(r.died, deaths.Events()...), append(r.hurts, hurts.Events()...)
	}
}

func (r *rig) stockKit() {
	wall := collide.Collider{Size: geom.XYZ(16, 16, 4000), Solid: collide.All, Silent: true}
	gate := wall
	gate.Off = true
	foe := func(bounty int) arche.Entity {
		return r.creature(geom.Vec3{}, foeLayer, arche.With(Foe{bounty}), arche.With(arche.Disabled{}))
	}
	*arche.Resource[Kit](r.World) = Kit{
		Wall: r.prefab(arche.With(wall)), Gate: r.prefab(arche.With(gate), arche.With(Gate{})),
		Pillar: r.prefab(), Barrel: r.prefab(), Stairs: r.prefab(), Boss: foe(500), Foes: []arche.Entity{foe(20)},
	}
}

func (r *rig) prefab(values ...arche.Value) arche.Entity {
	return r.Spawn(append(values, arche.With(arche.Disabled{}))...)
}

// creature spawns something with 100 health that walks at 60, which is 1 a tick.
func (r *rig) creature(at geom.Vec3, layer uint8, more ...arche.Value) arche.Entity {
	e := r.Spawn(
		arche.With(sim.AtPoint(at)), arche.With(Walker{60}), arche.With(Hands{}), arche.With(Health{Now: 100, Max: 100}), arche.With(sim.RigidBody{Mass: 1}),
		arche.With(collide.Collider{Size: geom.XY(10, 10), Round: true, Layer: layer, Solid: 1 << wallLayer}),
	)
	r.Add(e, more...)
	return e
}

func harmful(size float32) arche.Value {
	return arche.With(collide.Collider{Size: geom.XY(size, size), Round: true, Layer: shotLayer, Solid: 1 << wallLayer, Trigger: 1 << foeLayer})
}

// shot returns a prefab that does 10 damage.
func (r *rig) shot(p Projectile, lobbed bool) arche.Entity {
	return r.prefab(arche.With(p), arche.With(Harm{Damage: 10}), harmful(4), arche.With(sim.RigidBody{Mass: 1, Fast: true, Gravity: lobbed}))
}

func (r *rig) arm(bearer arche.Entity, weapon Weapon) arche.Entity {
	e := r.Spawn(arche.With(weapon))
	if err := sim.Attach(r.World, e, bearer, sim.KeepLocal); err != nil {
		r.t.Fatal(err)
	}
	return e
}

func (r *rig) step(ticks int) {
	for range ticks {
		r.Frame(0, 0) // the mouse reaches a tick through a frame
		r.Step()
	}
}

func (r *rig) latch() *input.Latch { return arche.Resource[input.Latch](r.World) }

func (r *rig) tap(b input.Button) {
	r.latch().Set(b, 1)
	r.latch().Set(b, 0)
	r.step(1)
}

func (r *rig) shootAt(p geom.Vec3) {
	r.latch().Frame.World = geom.Vec2{X: p.X, Y: p.Y}
	r.tap(input.MouseLeft)
}

func (r *rig) put(e arche.Entity, p geom.Vec3) { part[sim.Transform](r, e).Position = p }
func (r *rig) at(e arche.Entity) geom.Vec3     { return part[sim.Transform](r, e).Position }

func part[T any](r *rig, e arche.Entity) *T {
	r.t.Helper()
	component := arche.Edit[T](r.World, e)
	if component == nil {
		r.t.Fatalf("entity %v has no %s", e, arche.TypeOf[T]().Name())
	}
	return component
}

func all[T any](r *rig) (found []arche.Entity) {
	q := r.Query()
	arche.Require[T](q)
	for c := range q.Chunks {
		found = append(found, c.Entities()...)
	}
	return found
}

func want[T comparable](r *rig, what string, got, wanted T) {
	r.t.Helper()
	if got != wanted {
		r.t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

func (r *rig) wantNear(what string, got, wanted, slack float32) {
	r.t.Helper()
	if !(geom.Abs(got-wanted) <= slack) {
		r.t.Errorf("%s: got %v, want %v ± %v", what, got, wanted, slack)
	}
}
