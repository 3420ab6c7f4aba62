package arche_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/throng/arche"
)

// A random game's systems fold all that they can observe into a trail, and act on that. So whatever
// a restore or a load fails to bring back changes the rest of the game.

type trail struct{ Sum uint64 }

func (t *trail) see(values ...int) {
	for _, v := range values {
		r := arche.NewRand(t.Sum + uint64(v))
		t.Sum = r.Uint64()
	}
}

func (t *trail) seeIf(conditions ...bool) {
	for _, yes := range conditions {
		t.see(map[bool]int{true: 1}[yes])
	}
}

const (
	gameSystems = 6
	gameTicks   = 400
)

var gameFilters = []func(arche.Terms){
	arche.Require[tag], arche.Exclude[tag], arche.Require[notes], arche.Require[purse], arche.Require[bounce], arche.Require[costume],
	arche.Changed[num], arche.Changed[notes], arche.Due, func(q arche.Terms) { arche.Only(q, team{1}) },
	func(q arche.Terms) { arche.MaybeRead[arche.Disabled](q) }, func(q arche.Terms) { arche.Grain(q, 3) },
}

func newGame(t testing.TB, seed uint64, workers int) *arche.World {
	w := arche.NewWorld(arche.Config{Workers: workers, Seed: seed, Warn: func(err error) {
		if !strings.Contains(err.Error(), "presentation") {
			t.Error(err)
		}
	}})
	t.Cleanup(w.Close)
	w.Register(arche.TypeOf[tag](), arche.TypeOf[team](), arche.TypeOf[costume](), arche.TypeOf[bounce](), arche.TypeOf[label]())
	arche.OnRemove[tag](w, func(w *arche.World, e arche.Entity) { arche.Send(w, ping{int64(e.Bits())}) })
	rules := arche.NewRand(seed)
	for i := range gameSystems {
		filters := []func(arche.Terms){gameFilters[rules.IntN(len(gameFilters))], gameFilters[rules.IntN(len(gameFilters))]}
		must(t, w.AddSystems(arche.System{
			Name: fmt.Sprint("watch", i), Priority: rules.IntN(3) - 1, RealTime: rules.IntN(4) == 0,
			Setup: func(s *arche.Scope) arche.Job { return newObserver(s, filters).run },
		}))
	}
	must(t, w.AddSystems(arche.System{Name: "meddle", RealTime: true, Setup: func(s *arche.Scope) arche.Job {
		w := s.World()
		return func(*arche.Chunk) { meddle(t, w) }
	}}))
	return w
}

type observer struct {
	scope  *arche.Scope
	q      *arche.Query
	nums   arche.Writer[num]
	notes  arche.Writer[notes]
	purses arche.Reader[purse]
	labels arche.Reader[label]
	teams  arche.SharedReader[team]
	found  arche.Finder[mass]
	pings  arche.Listener[ping]
	send   arche.Emitter[ping]
	later  arche.Commands
	parts  arche.Reducer[uint64]
	trail  *trail
}

func newObserver(s *arche.Scope, filters []func(arche.Terms)) *observer {
	q := s.Query()
	for _, filter := range filters {
		filter(q)
	}
	return &observer{
		s, q, arche.Write[num](q), arche.MaybeWrite[notes](q), arche.MaybeRead[purse](q), arche.MaybeRead[label](q),
		arche.ReadShared[team](q), arche.Lookup[mass](q), arche.Listen[ping](s), arche.Emit[ping](s), arche.Defer(s),
		arche.Reduce(s, func(t *trail, part uint64) { t.see(int(part)) }), arche.WriteResource[trail](s),
	}
}

func (o *observer) run(c *arche.Chunk) {
	o.trail.see(int(c.Tick()), o.q.Len(), o.scope.Entities(), o.scope.IndexLimit())
	o.trail.seeIf(o.q.Reshaped(), o.found.AnyChanged(), c.Idle())
	for _, p := range o.pings.Events() {
		e := arche.EntityFromBits(uint64(p.N))
		o.trail.see(int(p.N))
		o.trail.seeIf(o.scope.Alive(e), o.found.Get(e) != nil, o.found.Changed(e))
	}
	for s := range o.scope.Systems {
		o.trail.seeIf(s.Enabled)
	}
	o.q.Run(o.visit)
}

func (o *observer) visit(c *arche.Chunk) {
	seen := *o.trail
	side, hasTeam := o.teams.In(c)
	seen.see(c.Index(), c.Offset(), c.Len(), int(side.ID), int(c.Group().Phase), int(c.Dt()*1000))
	seen.seeIf(hasTeam, o.nums.Changed(c), o.notes.Changed(c), o.purses.Changed(c))
	for _, n := range o.notes.Peek(c) {
		seen.see(len(n.Lines), len(n.Title))
		seen.seeIf(n.Lines == nil)
	}
	for _, p := range o.purses.In(c) {
		seen.see(p.Gold)
	}
	for _, l := range o.labels.In(c) {
		seen.see(len(o.scope.Text(l.Text)))
	}
	for i, e := range c.Entities() {
		own := c.Rand(e)
		seen.see(int(e.Bits()), int(o.nums.Peek(c)[i].N), own.IntN(100))
		o.act(c, i, arche.NewRand(seen.Sum))
	}
	o.parts.Add(c, seen.Sum)
}

func (o *observer) act(c *arche.Chunk, row int, r arche.Rand) {
	switch e := c.Entities()[row]; r.IntN(150) {
	case 0, 1:
		o.later.Despawn(c, e)
	case 2:
		o.later.Clone(c, e, o.someValue(&r))
	case 3, 4:
		o.later.Add(c, e, o.someValue(&r))
	case 5:
		o.later.Remove(c, e, arche.TypeOf[tag](), arche.TypeOf[mass](), arche.TypeOf[arche.Disabled]())
	case 6:
		o.nums.In(c)[row].N++
	case 7:
		if n := o.notes.In(c); n != nil {
			n[row].Lines = [][]int32{nil, {}, append(n[row].Lines, 1)}[r.IntN(3)]
		}
	case 8:
		o.send.Send(c, ping{int64(e.Bits())})
	}
}

func (o *observer) someValue(r *arche.Rand) arche.Value { return someValue(r, o.scope.Name) }

func someValue(r *arche.Rand, name func(string) arche.Name) arche.Value {
	n := r.IntN(3)
	return []arche.Value{
		arche.With(tag{}), arche.With(mass{1}), arche.With(team{uint8(n)}), arche.With(costume{n}), arche.With(notes{Lines: []int32{}}),
		arche.With(purse{Gold: n}), arche.With(label{name(strings.Repeat("x", n))}), arche.With(arche.Disabled{}), arche.With(bounce{float64(r.IntN(99))}),
	}[r.IntN(9)]
}

// meddle makes the changes that need the whole world. Its short-lived entities make enough tables
// for some to be freed.
func meddle(t testing.TB, w *arche.World) {
	r := arche.NewRand(arche.Resource[trail](w).Sum + w.Rand().Uint64())
	for range 4 {
		w.Despawn(w.Spawn(arche.With(bounce{float64(r.Uint64())}), someValue(&r, w.Name), arche.With(w.Deal(2))))
	}
	switch r.IntN(12) {
	case 0, 1:
		w.SpawnBatch(1+r.IntN(4), arche.With(num{}), someValue(&r, w.Name), someValue(&r, w.Name), arche.With(w.Deal(1<<r.IntN(3))))
	case 2:
		w.Despawn(w.Spawn(arche.With(num{}), someValue(&r, w.Name), someValue(&r, w.Name)))
	case 3:
		must(t, w.SetEnabled(fmt.Sprint("watch", r.IntN(gameSystems)), r.IntN(2) == 0))
	case 4:
		if r.IntN(4) == 0 {
			w.DespawnBatch(with[tag](w))
		}
	case 5:
		arche.Resource[arche.GameClock](w).Scale = []float32{0, 0.3, 1, 1, 1, 1}[r.IntN(6)]
	}
}

// finish plays the rest of a game, and describes what was seen on the way.
func finish(w *arche.World, ticks int) string {
	var seen trail
	for range ticks {
		w.Step()
		seen.see(int(arche.Resource[trail](w).Sum))
	}
	return fmt.Sprintf("observed %x, hash %x;", seen.Sum, w.Hash())
}

var gameSaves = flag.String("game-saves", "", "the folder of saves that TestFinishGamesInThisProcess plays")

func TestRandomGamesGoOnAlikeAfterARestoreOrInANewProcess(t *testing.T) {
	games := uint64(12)
	if testing.Short() {
		games = 3
	} else if os.Getenv("THRONG_LONG") == "1" {
		games = 100
	}
	folder, endings := t.TempDir(), []string{}
	for seed := range games {
		w := newGame(t, seed, 1)
		steps(w, 1+int(seed*37%gameTicks))
		var snapshot arche.Snapshot
		must(t, w.Snapshot(&snapshot))
		must(t, saved(t, w).WriteFile(filepath.Join(folder, fmt.Sprint(seed))))
		ending := finish(w, gameTicks)
		w.Restore(&snapshot)
		want(t, fmt.Sprint("restored game ", seed), finish(w, gameTicks), ending)
		endings = append(endings, fmt.Sprint("game ", seed, " ", ending))
	}
	output, err := exec.Command(os.Args[0], "-test.run=^TestFinishGamesInThisProcess$", "-game-saves", folder).CombinedOutput()
	for _, ending := range endings {
		if err != nil || !strings.Contains(string(output), ending) {
			t.Fatalf("want %q from the new process, which gave %v:\n%s", ending, err, output)
		}
	}
}

func TestFinishGamesInThisProcess(t *testing.T) {
	if *gameSaves == "" {
		t.Skip("this is the second half of TestRandomGamesGoOnAlikeAfterARestoreOrInANewProcess")
	}
	files, err := os.ReadDir(*gameSaves)
	must(t, err)
	for seed := range uint64(len(files)) {
		save, err := arche.ReadSave(filepath.Join(*gameSaves, fmt.Sprint(seed)))
		must(t, err)
		w := newGame(t, seed, 3)
		must(t, w.Load(save))
		fmt.Println("game", seed, finish(w, gameTicks))
	}
}
