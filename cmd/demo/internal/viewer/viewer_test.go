package viewer

import (
	"os"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

func TestTheViewStartsOnTheWholeMapAndPansAndZooms(t *testing.T) {
	s := Scene(os.DirFS("../../../../examples/platformer/assets"), "meadow.tmx")
	a, err := app.New(app.Config{Files: s.Files})
	if err == nil {
		defer a.Close()
		err = s.Install(a, scene.Options{})
	}
	if err != nil {
		t.Fatal(err)
	}
	view, latch := arche.Resource[gpu.View](a.World), arche.Resource[input.Latch](a.World)
	want := func(x, y, zoom float32) {
		t.Helper()
		a.Update(time.Second / 60)
		if view.Center != (geom.Vec2{X: x, Y: y}) || view.Zoom != zoom {
			t.Errorf("the view is on %v at %v", view.Center, view.Zoom)
		}
	}
	want(512, 144, 1.25)
	latch.Set(input.Key1, 1)
	want(512, 144, 1)
	latch.Set(input.KeyEqual, 1)
	latch.Set(input.MouseLeft, 1)
	want(512, 144, 2)
	latch.Frame.Pointer = geom.Vec2{X: 40, Y: -20}
	want(492, 154, 2)
	latch.Set(input.Key0, 1)
	want(512, 144, 1.25)
}
