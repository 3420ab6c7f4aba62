package city

import (
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// click brings an entity into view, off centre, and clicks on it.
func (g game) click(e arche.Entity) {
	g.view.Camera = arche.Entity{}
	g.lookAt(e)
	g.view.Pan(geom.Vec2{X: 100, Y: -50})
	g.play(2)
	g.clickAt(g.view.FromWorld(g.drawn(e).Vec2()))
}

// clickAt clicks with frames that are short enough for several to come before the next tick.
func (g game) clickAt(screen geom.Vec2) {
	g.latch.Frame.Pointer = screen
	for _, down := range []float32{1, 0, 0} {
		g.latch.Set(input.MouseLeft, down)
		g.Update(0)
	}
	g.play(1)
}

func (g game) caption() string { return get[ui.Label](g, arche.Resource[hud](g.World).Caption).Text }

func TestAClickPicksAnAgentAndTheViewFollowsIt(t *testing.T) {
	g := newGame(t, village, 2)
	for k, name := range map[kind]string{person: "Someone", dog: "A dog", car: "A car", cab: "A train"} {
		e := g.first(k)
		g.click(e)
		if g.view.Camera != e || !strings.HasPrefix(g.caption(), name) {
			t.Fatalf("a click on %s, %v, follows %v: %q", name, e, g.view.Camera, g.caption())
		}
		g.play(120)
		if off := apart(g.view.Center, g.drawn(e).Vec2()); off > trainCruise/5 || g.view.Zoom != streetZoom {
			t.Errorf("the view is %v m from %s, at zoom %v", off, name, g.view.Zoom)
		}
	}
	if n := len(all[gpu.Camera](g)); n != 1 {
		t.Errorf("%d agents have a camera", n)
	}
}

func TestAClickOnAPantographFollowsItsCar(t *testing.T) {
	g := newGame(t, village, 1)
	arm := all[pantograph](g)[0]
	g.click(arm)
	if g.view.Camera != get[sim.Parent](g, arm).Entity() {
		t.Errorf("the view follows %v", g.view.Camera)
	}
}

func TestANearMissPicksAndAWideOneDoesNot(t *testing.T) {
	g := newGame(t, 1, 1)
	e := g.first(person)
	g.lookAt(e)
	g.play(1)
	for _, miss := range []float32{2 * pickReach, pickReach - 1} {
		at := g.view.FromWorld(g.drawn(e).Vec2())
		g.clickAt(geom.Vec2{X: at.X + miss, Y: at.Y})
		if (g.view.Camera == e) != (miss < pickReach) {
			t.Errorf("a click that misses by %v follows %v", miss, g.view.Camera)
		}
	}
}

func TestPickingWorksWhilePaused(t *testing.T) {
	g := newGame(t, village, 1)
	g.tap(input.KeyP)
	tick, e := g.World.Tick(), g.first(car)
	g.click(e)
	g.play(10)
	if g.view.Camera != e || g.World.Tick() > tick+1 {
		t.Errorf("the view follows %v, and %d ticks ran", g.view.Camera, g.World.Tick()-tick)
	}
}

func TestFollowingSurvivesALoadAndIsReplayed(t *testing.T) {
	g, again := newGame(t, village, 1), newGame(t, village, 2)
	stop, e := g.Record(), g.first(car)
	g.click(e)
	g.play(40)
	recording := stop()

	check(t, again.Replay(recording, func(err error) { check(t, err) }))
	again.play(recording.Len())
	for _, other := range []game{again, g.reloaded(1)} {
		other.play(60)
		if other.view.Camera != e || apart(other.view.Center, other.drawn(e).Vec2()) > 3 {
			t.Errorf("the view is at %v on %v, and %v is at %v", other.view.Center, other.view.Camera, e, other.drawn(e))
		}
	}
}

func TestADragPansAndLetsGoWithoutPicking(t *testing.T) {
	g := newGame(t, village, 1)
	g.click(g.first(person))
	g.play(60)
	g.latch.Frame.Pointer = geom.Vec2{X: 640, Y: 360}
	g.latch.Set(input.MouseLeft, 1)
	g.play(1)
	want := geom.Vec2{X: g.view.Center.X + 5, Y: g.view.Center.Y}
	g.latch.Frame.Pointer.X -= 5 * streetZoom
	g.play(1)
	g.latch.Set(input.MouseLeft, 0)
	g.play(30)
	if !g.view.Camera.IsZero() || apart(g.view.Center, want) > 0.01 || g.caption() != hint {
		t.Errorf("the view follows %v at %v, want nobody at %v", g.view.Camera, g.view.Center, want)
	}
}

func TestTheWheelZoomsFromOneStreetToTheWholeCityAndBack(t *testing.T) {
	g := newGame(t, town, 2)
	drawn := arche.Resource[gpu.Stats](g.World)
	g.latch.Frame.Pointer = geom.Vec2{X: 200, Y: 200}

	g.latch.Scroll(0, -50)
	g.play(90)
	in, size := g.view.Bounds(), arche.Resource[plan.Plan](g.World).Size()
	if !in.Contains(geom.Vec2{}) || !in.Contains(size.Vec2()) || in.Width > 1.5*size.X || drawn.Sprites < town {
		t.Errorf("zoomed out, %d sprites are in a view of %v, and the city's size is %v", drawn.Sprites, in, size)
	}
	e := g.first(person)
	if sprite := get[gpu.Sprite](g, e); g.image(e) != art.Glow || sprite.Size.X*g.view.Zoom < 2 {
		t.Errorf("from far off a person is %q, of size %v", g.image(e), sprite.Size)
	}

	g.latch.Frame.Pointer = g.view.FromWorld(size.Scale(0.4).Vec2())
	g.latch.Scroll(0, 50)
	g.play(90)
	in = g.view.Bounds()
	if in.Width > plan.Pitch/2 || drawn.Sprites > town/50 {
		t.Errorf("zoomed in, %d sprites are in a view of %v", drawn.Sprites, in)
	}
	if off := apart(g.view.ToWorld(g.latch.Frame.Pointer), size.Scale(0.4).Vec2()); off > 0.1 {
		t.Errorf("what was under the pointer has moved by %v m", off)
	}
	g.lookAt(e)
	g.play(1)
	if g.image(e) == art.Glow || get[gpu.Sprite](g, e).Tint != (gpu.Color{}) {
		t.Errorf("from close by a person is %+v", get[gpu.Sprite](g, e))
	}
}

func TestZoomingKeepsFollowingUntilTheWholeCityIsAskedFor(t *testing.T) {
	g := newGame(t, village, 1)
	e := g.first(person)
	g.click(e)
	g.tap(input.KeyEqual)
	g.play(90)
	if g.view.Camera != e || g.view.Zoom != 2*streetZoom || apart(g.view.Center, g.drawn(e).Vec2()) > 1 {
		t.Errorf("after + the view is %+v", *g.view)
	}
	g.tap(input.Key0)
	g.play(90)
	if !g.view.Camera.IsZero() || !g.view.Bounds().Contains(geom.Vec2{}) {
		t.Errorf("after 0 the view is %+v", *g.view)
	}
}
