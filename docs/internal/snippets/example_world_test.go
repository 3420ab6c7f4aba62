package snippets_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"example.com/throng/app"
	"example.com/throng/app/tween"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// newApp returns an app with no window. Its warnings are printed, so that they fail the example.
func newApp(config app.Config) *app.App {
	config.World.Warn = func(err error) { fmt.Println(err) }
	a, err := app.New(config)
	check(err)
	return a
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// play runs some ticks, with a frame after each.
func play(a *app.App, ticks int) {
	for range ticks {
		a.Update(time.Second/60 + 1)
	}
}

func position(w *arche.World, e arche.Entity) geom.Vec3 {
	transform, _ := arche.Get[sim.Transform](w, e)
	return transform.Position
}

// Rank is 0 for a general, 1 for those who report to a general, and so on.
type Rank int

func (Rank) Traits() arche.Traits { return arche.Shared }

type Soldier struct {
	Leader arche.Entity
	Order  int
}

// passOrders takes an order from the general to the lowest rank in one tick.
func passOrders(s *arche.Scope) arche.Job {
	arche.Waves(s, func(r Rank) int { return int(r) })
	soldiers, leaders := arche.Write[Soldier](s), arche.Lookup[Soldier](s)
	return func(c *arche.Chunk) {
		wave := soldiers.In(c)
		for i := range wave {
			if leader := leaders.Get(wave[i].Leader); leader != nil {
				wave[i].Order = leader.Order
			}
		}
	}
}

func Example_waves() {
	a := newApp(app.Config{})
	defer a.Close()
	w := a.World
	check(w.AddSystems(arche.System{Name: "orders", Setup: passOrders}))
	last := w.Spawn(arche.With(Rank(0)), arche.With(Soldier{Order: 7}))
	for rank := range Rank(12) {
		last = w.Spawn(arche.With(rank+1), arche.With(Soldier{Leader: last}))
	}
	w.Step()
	fmt.Println(arche.Edit[Soldier](w, last).Order)
	// Output: 7
}

func spawnShip(w *arche.World) (ship, turret arche.Entity, err error) {
	ship = w.Spawn(arche.With(sim.At(100, 0)), arche.With(sim.Velocity{Linear: geom.XY(60, 0)}))
	turret = w.Spawn(arche.With(sim.At(0, -8)))
	return ship, turret, sim.Attach(w, turret, ship, sim.KeepLocal)
}

func Example_parent() {
	a := newApp(app.Config{})
	defer a.Close()
	ship, turret, err := spawnShip(a.World)
	check(err)
	play(a, 60)
	fmt.Println(position(a.World, ship), position(a.World, turret))
	// Output: {160 0 0} {160 -8 0}
}

func spawnPatrol(w *arche.World) arche.Entity {
	corners := []geom.Vec3{geom.XY(0, 0), geom.XY(100, 0), geom.XY(100, 100), geom.XY(0, 100)}
	route := w.Spawn(arche.With(sim.Path{Waypoints: corners, Closed: true}))
	return w.Spawn(arche.With(sim.At(0, 0)), arche.With(sim.Follower{Path: route, Speed: 60, Loop: true}))
}

func Example_path() {
	a := newApp(app.Config{})
	defer a.Close()
	guard := spawnPatrol(a.World)
	play(a, 150)
	fmt.Printf("%.0f\n", position(a.World, guard))
	// Output: {100 50 0}
}

func spawnWalker(w *arche.World) arche.Entity {
	return w.Spawn(
		arche.With(sim.At(100, 0)),
		arche.With(sim.Velocity{Linear: geom.XY(60, 0)}),
		arche.With(interp.History{}),
	)
}

func Example_history() {
	a := newApp(app.Config{})
	defer a.Close()
	w := a.World
	walker := spawnWalker(w)
	play(a, 2)
	w.Frame(0, 0.5)
	fmt.Println(position(w, walker).X, arche.Edit[interp.Pose](w, walker).Position.X)

	w.Add(walker, arche.With(w.Deal(16))) // simulated on one tick in 16

	play(a, 1)
	fmt.Println(position(w, walker).X)
	// Output:
	// 102 101.5
	// 102
}

// peek returns the hash that the world will have in a second, and leaves the world as it was.
func peek(w *arche.World) (uint64, error) {
	var before arche.Snapshot
	if err := w.Snapshot(&before); err != nil {
		return 0, err
	}
	defer w.Restore(&before)
	for range 60 {
		w.Step()
	}
	return w.Hash(), nil
}

func Example_snapshot() {
	a := newApp(app.Config{})
	defer a.Close()
	spawnWalker(a.World)
	future, err := peek(a.World)
	check(err)
	fmt.Println(a.World.Hash() == future)
	play(a, 60)
	fmt.Println(a.World.Hash() == future)
	// Output:
	// false
	// true
}

func saveGame(w *arche.World, path string) error {
	save, err := w.Save("level 1")
	if err != nil {
		return err
	}
	return save.WriteFile(path)
}

func loadGame(w *arche.World, path string) error {
	save, err := arche.ReadSave(path)
	if err != nil {
		return err
	}
	return w.Load(save)
}

func Example_save() {
	dir, err := os.MkdirTemp("", "saves")
	check(err)
	defer os.RemoveAll(dir)
	first, second := newApp(app.Config{}), newApp(app.Config{})
	defer first.Close()
	defer second.Close()

	walker := spawnWalker(first.World)
	play(first, 60)
	check(saveGame(first.World, filepath.Join(dir, "game.save")))
	check(loadGame(second.World, filepath.Join(dir, "game.save")))
	fmt.Println(position(second.World, walker))
	// Output: {160 0 0}
}

// popCoin shows a coin that springs upwards, and is gone after a second.
func popCoin(w *arche.World, at geom.Vec3) arche.Entity {
	rise := tween.Move{From: at, To: at.Add(geom.XY(0, -40)), Timer: tween.Timer{Seconds: 0.5, Ease: tween.OutBack}}
	return w.Spawn(
		arche.With(sim.AtPoint(at)), arche.With(gpu.Sprite{Image: w.Name(atlas.White), Size: geom.Vec2{X: 8}}),
		arche.With(rise), arche.With(sim.Lifetime{Seconds: 1}),
	)
}

func addTweens(w *arche.World) error {
	return w.AddSystems(tween.System(), sim.LifetimeSystem())
}

func Example_tween() {
	a := newApp(app.Config{})
	defer a.Close()
	check(addTweens(a.World))
	coin := popCoin(a.World, geom.XY(5, 100))
	play(a, 30)
	fmt.Println(position(a.World, coin))
	play(a, 30)
	fmt.Println(a.World.Alive(coin))
	// Output:
	// {5 60 0}
	// false
}

// addOwnHUD needs an app that was made with app.Config{LocalWorld: true}.
func addOwnHUD(a *app.App) error {
	label := ui.Spawn(a.Local, arche.Entity{}, arche.With(ui.Label{Text: "Score {}"}))
	return a.World.AddSystems(arche.System{Name: "hud", Phase: arche.Output, Setup: func(s *arche.Scope) arche.Job {
		s.OnCaller() // run alone, since only one goroutine at a time may use a.Local
		score := arche.ReadResource[Score](s)
		return func(*arche.Chunk) { arche.Edit[ui.Label](a.Local, label).Values[0] = float64(score.Points) }
	}})
}

func Example_localWorld() {
	a := newApp(app.Config{LocalWorld: true})
	defer a.Close()
	check(addOwnHUD(a))
	arche.Resource[Score](a.World).Points = 12
	play(a, 1)
	q := a.Local.Query()
	labels := arche.Read[ui.Label](q)
	for c := range q.Chunks {
		fmt.Println(labels.In(c)[0].Values[0], "shown, with", a.World.Len(), "entities in the game")
	}
	// Output: 12 shown, with 0 entities in the game
}
