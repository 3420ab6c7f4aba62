package gallery

import (
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// A visit is a running gallery, in which any warning fails the test.
type visit struct {
	*app.App
	g     *gallery
	latch *input.Latch
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// installed returns a gallery with nothing in it yet.
func installed(t *testing.T, config app.Config) visit {
	config.Files, config.World.Warn = art, func(err error) { t.Error(err) }
	a, err := app.New(config)
	check(t, err)
	t.Cleanup(a.Close)
	check(t, install(a, scene.Options{}))
	return visit{a, arche.Resource[gallery](a.World), arche.Resource[input.Latch](a.World)}
}

func start(t *testing.T, config app.Config) visit {
	v := installed(t, config)
	check(t, populate(v.App, scene.Options{}))
	return v
}

func (v visit) run(frames int) {
	for range frames {
		v.Update(time.Second/60 + 1)
	}
}

func get[T any](v visit, e arche.Entity) T {
	component, _ := arche.Get[T](v.World, e)
	return component
}

// labelled returns the element with the given text.
func (v visit) labelled(text string) arche.Entity {
	q := v.World.Query()
	labels := arche.Read[ui.Label](q)
	for c := range q.Chunks {
		for i, label := range labels.In(c) {
			if label.Text == text {
				return c.Entities()[i]
			}
		}
	}
	panic("no label says " + text)
}

// on returns the point of the window that is a fraction of the way across an element.
func (v visit) on(e arche.Entity, across float32) geom.Vec2 {
	r, zoom := get[ui.Box](v, e).Rect(), arche.Resource[gpu.View](v.World).ScreenZoom
	return geom.Vec2{X: (r.X + across*r.Width) * zoom, Y: r.Center().Y * zoom}
}

func (v visit) click(at geom.Vec2) {
	v.latch.Frame.Pointer = at
	v.latch.Set(input.MouseLeft, 1)
	v.latch.Set(input.MouseLeft, 0)
	v.run(2)
}

func TestButtonsAddAndClearSlimes(t *testing.T) {
	v := start(t, app.Config{})
	slimes := v.World.Query()
	arche.Require[slime](slimes)
	v.run(1)
	v.click(v.on(v.g.Clear, 0.5))
	if slimes.Len() != 0 || !get[ui.Button](v, v.g.Clear).Disabled {
		t.Errorf("%d slimes are left, or Clear is still enabled", slimes.Len())
	}
	v.click(v.on(v.labelled("Add a slime"), 0.5))
	if slimes.Len() != 1 || get[ui.Button](v, v.g.Clear).Disabled || v.g.Picks != 0 {
		t.Errorf("%d slimes and %d picks, or Clear is still disabled", slimes.Len(), v.g.Picks)
	}
}

func TestAClickInTheMeadowPicksWhatIsThere(t *testing.T) {
	v := start(t, app.Config{})
	v.run(1)
	fire := get[sim.Transform](v, v.g.Fire).Position
	v.click(arche.Resource[gpu.View](v.World).FromWorld(geom.Vec2{X: fire.X, Y: fire.Y - 8}))
	if v.g.Picked != v.g.Fire {
		t.Errorf("picked %v, want the fire, %v", v.g.Picked, v.g.Fire)
	}
}

func TestTheHeroWalksByGamepadToACoinAndTheCameraFollows(t *testing.T) {
	v := start(t, app.Config{})
	v.latch.Set(input.PadLeftStickDown, 1)
	v.run(25)
	v.latch.Set(input.PadLeftStickLeft, 1)
	v.run(20)
	if center := arche.Resource[gpu.View](v.World).Center; v.g.Coins == 0 || center.Y < 50 {
		t.Errorf("%d coins, with the view at %v", v.g.Coins, center)
	}
}

func TestANoteIsHeardOnItsOwnSide(t *testing.T) {
	var speaker audio.Memory
	v := start(t, app.Config{Sound: &speaker})
	v.run(1)
	v.click(v.on(v.g.Crackle, 0.1))
	stereo := make([]float32, 9600)
	speaker.Render(stereo) // the fire fades out
	v.click(v.on(v.labelled("C"), 0.5))
	speaker.Render(stereo)
	var peaks [2]float32
	for i, sample := range stereo {
		peaks[i%2] = max(peaks[i%2], sample)
	}
	if peaks[0] < 0.1 || peaks[1] > 0.01 {
		t.Errorf("the peaks are %v", peaks)
	}
}

func TestASaveGoesOnAsTheGameWouldHave(t *testing.T) {
	first, second := start(t, app.Config{}), installed(t, app.Config{})
	first.run(30)
	save, err := first.World.Save("")
	check(t, err)
	check(t, second.World.Load(save))
	for _, v := range []visit{first, second} {
		v.run(1)
		v.click(v.on(v.labelled("Add a slime"), 0.5))
		v.run(30)
	}
	if first.World.Hash() != second.World.Hash() || second.g.Slimes != 4 {
		t.Errorf("hashes are %x and %x, with %d slimes", first.World.Hash(), second.World.Hash(), second.g.Slimes)
	}
}

func TestSteadyFramesWithTextUIAndSoundAllocateNothing(t *testing.T) {
	var speaker audio.Memory
	v, stereo := start(t, app.Config{Sound: &speaker}), make([]float32, 1600)
	frame := func() {
		v.latch.Frame.Pointer.X++
		v.run(1)
		speaker.Render(stereo)
	}
	for range 200 {
		frame()
	}
	memtest.Steady(t, 200, frame)
}
