package inspect

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/memtest"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

type monster struct {
	HP      int8
	Name    string
	Angry   bool
	Route   []geom.Vec2
	Prey    arche.Entity
	Sound   arche.Name
	History [100]int32
	secret  int
}

// A rig is a game with a monster to the right of the inspector, and the means to work it as a user would.
type rig struct {
	*inspector
	t             *testing.T
	monster, prey arche.Entity
}

func newRig(t *testing.T) *rig {
	a, err := app.New(app.Config{LocalWorld: true, World: arche.Config{Warn: func(err error) { t.Error(err) }}})
	check(t, err)
	t.Cleanup(a.Close)
	w, r := a.World, &rig{t: t}
	r.prey = w.Spawn(arche.With(sim.At(0, 0)), arche.With(sim.Velocity{Linear: geom.XY(60, 0)}))
	r.monster = w.Spawn(arche.With(monster{HP: 5, Route: []geom.Vec2{{}, {X: 1}}, Prey: r.prey, secret: 7}), arche.With(interp.History{}),
		arche.With(sim.At(200, 0).Scaled(40, 40)), arche.With(gpu.Sprite{Image: w.Name(atlas.White)}))
	r.inspector, err = add(a, input.KeyF12)
	check(t, err)
	return r
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *rig) frames(n int) {
	for range n {
		r.app.Update(time.Second / 50)
	}
}

func (r *rig) tap(b input.Button) {
	r.latch.Set(b, 1)
	r.latch.Set(b, 0)
	r.frames(3)
}

func (r *rig) clickAt(at geom.Vec2) {
	r.latch.Frame.Pointer = at
	r.tap(input.MouseLeft)
}

func (r *rig) click(widget arche.Entity) {
	box, _ := arche.Get[ui.Box](r.own, widget)
	r.clickAt(box.Rect().Center())
}

func (r *rig) pickMonster() {
	r.tap(input.KeyF12)
	r.clickAt(geom.Vec2{X: 840, Y: 360})
}

func (r *rig) row(label string) int {
	r.t.Helper()
	i := slices.IndexFunc(r.window.rows, func(row row) bool { return strings.TrimSpace(row.label) == label })
	if i < 0 {
		r.t.Fatalf("there is no row %q", label)
	}
	return i
}

func (r *rig) enter(label, text string) {
	r.t.Helper()
	ui.Focus(r.own, r.window.widgets[r.row(label)])
	r.frames(1)
	for _, c := range text {
		r.latch.Type(c)
	}
	r.tap(input.KeyEnter)
}

func (r *rig) state() monster {
	m, _ := arche.Get[monster](r.app.World, r.monster)
	return m
}

func TestEditsOfEveryKindReachTheGameAndReplay(t *testing.T) {
	r := newRig(t)
	stop := r.app.Record()
	r.pickMonster()
	r.enter("HP", " -9 ")
	r.enter("Name", "{Grue}")
	r.enter("Route[1]", "2.5, 3")
	r.enter("Sound", "roar")
	r.enter("Tint", "#ff0000")
	r.click(r.window.widgets[r.row("Angry")])
	recording := stop()

	m := r.state()
	sprite, _ := arche.Get[gpu.Sprite](r.app.World, r.monster)
	if m.HP != -9 || m.Name != "{Grue}" || m.Route[1] != (geom.Vec2{X: 2.5, Y: 3}) || r.app.World.Text(m.Sound) != "roar" ||
		!m.Angry || m.secret != 7 || sprite.Tint != gpu.RGB(255, 0, 0) {
		t.Errorf("the monster is %+v, tinted %v", m, sprite.Tint)
	}

	replay, ended := newRig(t), false
	check(t, replay.app.Replay(recording, func(err error) {
		check(t, err)
		ended = true
	}))
	replay.frames(recording.Len())
	if !ended || replay.state().Name != "{Grue}" {
		t.Errorf("the replay ended: %v, with %+v", ended, replay.state())
	}
}

func TestLookingAndSlipsChangeNothing(t *testing.T) {
	r, untouched := newRig(t), newRig(t)
	r.pickMonster()
	for _, slip := range [][3]string{
		{"HP", "300", `"300" is no int8`}, {"Route[1]", "7,5, 2", "3 numbers"}, {"Route[1]", "9, NaN", `"NaN" is no float32`},
		{"Tint", "reddish", "reddish"}, {"Entity", "99", "no entity"},
	} {
		r.enter(slip[0], slip[1])
		box, _ := arche.Get[ui.Box](r.own, r.window.status)
		if status, _ := arche.Get[ui.Spans](r.own, r.window.status); box.Hidden || !strings.Contains(status.List[0].Text, slip[2]) {
			t.Errorf("%q in %s shows %+v", slip[1], slip[0], status)
		}
	}
	for untouched.app.World.Tick() < r.app.World.Tick() {
		untouched.app.World.Step()
	}
	if d, differ := r.app.World.Diff(untouched.app.World); differ {
		t.Error(d)
	}
}

func TestLinksIndicesAndNearbyClicksReachEntitiesThatHaveNoSprite(t *testing.T) {
	r := newRig(t)
	r.pickMonster()
	if got := r.window.rows[r.row("History")].text; got != "[100]int32 of length 100" {
		t.Errorf("a long list is shown as %q", got)
	}
	r.click(r.window.widgets[r.row("Prey")])
	r.row("sim.Velocity")
	r.enter("Entity", fmt.Sprint(r.monster.Index()))
	r.row("HP")
	prey, _ := arche.Get[sim.Transform](r.app.World, r.prey)
	r.clickAt(geom.Vec2{X: 640 + prey.Position.X, Y: 370})
	r.row("sim.Velocity")
	r.clickAt(geom.Vec2{X: 840, Y: 360})
	r.app.World.Despawn(r.monster)
	r.frames(20)
	if len(r.window.rows) != 2 {
		t.Errorf("a dead entity has the rows %v", r.window.rows)
	}
}

func TestPausedGameStepsOneTickAndTakesItsEditsThen(t *testing.T) {
	r := newRig(t)
	r.pickMonster()
	r.click(r.window.pause)
	tick := r.app.World.Tick()
	r.enter("HP", "1")
	r.click(r.window.step)
	if got := r.app.World.Tick() - tick; got != 1 || r.state().HP != 1 {
		t.Errorf("%d ticks ran, and HP is %d", got, r.state().HP)
	}
	r.click(r.window.pause)
	if r.app.World.Tick() <= tick+1 {
		t.Error("the game did not resume")
	}
}

func TestSystemsAreListedInRunningOrder(t *testing.T) {
	r := newRig(t)
	check(t, r.app.World.SetEnabled("gravity", false))
	r.tap(input.KeyF12)
	if len(r.window.totals) > 0 {
		t.Error("the systems were read for the page of an entity")
	}
	r.click(r.window.page)
	order := []int{r.row("input-tick"), r.row("gravity"), r.row("collision"), r.row("camera"), r.row("draw")}
	off, on := r.window.rows[order[1]].text, r.window.rows[order[4]].text
	if !slices.IsSorted(order) || !strings.HasSuffix(off, "off") || !strings.HasSuffix(on, " ms") {
		t.Errorf("the rows are at %v, and say %q and %q", order, off, on)
	}
}

func TestItCoversThePlayersOwnUIOnlyWhileShown(t *testing.T) {
	r, clicks := newRig(t), 0
	ui.Handle(r.app.Local, "under", func(*arche.World, arche.Entity) { clicks++ })
	ui.Spawn(r.app.Local, arche.Entity{}, arche.With(ui.Box{Y: 500, Width: 100, Height: 100}), arche.With(ui.Button{Handler: r.app.Local.Name("under")}))
	for want := range 2 {
		r.tap(input.KeyF12)
		r.clickAt(geom.Vec2{X: 50, Y: 550})
		if clicks != want {
			t.Errorf("the button below has had %d clicks, want %d", clicks, want)
		}
	}
}

func TestEditThatMakesNoSenseIsDroppedWithAWarning(t *testing.T) {
	var warnings []error
	a, err := app.New(app.Config{World: arche.Config{Warn: func(err error) { warnings = append(warnings, err) }}})
	check(t, err)
	defer a.Close()
	check(t, Add(a, input.KeyF12))
	e, name := a.World.Spawn(arche.With(monster{})), arche.TypeOf[monster]().Name()
	bad := []edit{{arche.EntityFromBits(1 << 60), name, "HP", "1"}, {e, "none", "", ""}, {e, name, "secret", "1"}, {e, name, "Prey", "1"}}
	for _, command := range bad {
		check(t, input.Issue(arche.Resource[input.Latch](a.World), 0, command))
	}
	a.World.Step()
	if len(warnings) != len(bad) {
		t.Errorf("warnings: %v", warnings)
	}
}

func TestHiddenInspectorAllocatesNothingAndOutlastsAChangeOfSystems(t *testing.T) {
	r := newRig(t)
	r.frames(10)
	memtest.None(t, func() { r.frames(1) })
	r.app.Clear()
	r.pickMonster()
	r.enter("HP", "2")
	if r.state().HP != 2 {
		t.Errorf("HP is %d", r.state().HP)
	}
}
