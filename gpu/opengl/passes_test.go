//go:build cgo

package opengl_test

import (
	"bytes"
	"image"
	"math"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
)

func (s *scene) pipeline() *gpu.Pipeline { return arche.Resource[gpu.Pipeline](s.World) }

func (s *scene) target(name string, target gpu.Target) {
	must(s.t, s.pipeline().AddTarget(name, target))
}

func (s *scene) passes(passes ...gpu.Pass) { s.pipeline().Passes = passes }

func layers(list ...int8) gpu.Layers { return gpu.Layers{}.With(list...) }

func onLayer(layer int8) arche.Value { return arche.With(gpu.Order{Layer: layer}) }

// block spawns a rectangle of one colour.
func (s *scene) block(r gpu.Rect, tint gpu.Color, blend gpu.Blend, more ...arche.Value) arche.Entity {
	return s.spawn(gpu.Sprite{Image: s.Name(atlas.White), Size: xy(r.Width, r.Height), Tint: tint, Blend: blend}, sim.At(r.Center().X, r.Center().Y), more...)
}

var (
	everything       = gpu.Rect{Width: side, Height: side}
	red, green, blue = gpu.RGB(255, 0, 0), gpu.RGB(0, 255, 0), gpu.RGB(0, 0, 255)
)

// clutter fills the view with translucent sprites of the first few blend modes.
func (s *scene) clutter(blends int) (paint func()) {
	random, art := arche.NewRand(5), s.image("RGh B_W YhG")
	for range 300 {
		tint := gpu.RGBA(uint8(random.IntN(256)), uint8(random.IntN(256)), 255, uint8(random.IntN(256)))
		sprite := gpu.Sprite{Image: art, Tint: tint, Blend: gpu.Blend(random.IntN(blends)), Smooth: random.IntN(2) == 0}
		s.spawn(sprite, sim.At(float32(random.IntN(side)), float32(random.IntN(side))).Scaled(4, 2))
	}
	return func() { s.canvas.World(1).Circle(xy(40, 30), 20, gpu.Style{Color: green.Fade(0.5), Outline: 5}) }
}

func wantAlike(t *testing.T, got, want shot, tolerance uint8) {
	t.Helper()
	for i := range want.Pix {
		if a, b := got.Pix[i], want.Pix[i]; max(a, b)-min(a, b) > tolerance {
			x, y := i/4%side, i/4/side
			t.Fatalf("pixel (%d, %d) is %v, want %v", x, y, got.RGBAAt(x, y), want.RGBAAt(x, y))
		}
	}
}

func TestOnePassOfEverythingLooksLikeThePlainFrame(t *testing.T) {
	inScene(t, func(s *scene) {
		paint := s.clutter(3)
		s.view.Background = gpu.RGB(90, 120, 30)
		paint()
		plain := s.shoot()
		s.passes(gpu.Pass{World: gpu.AllLayers()})
		paint()
		wantAlike(t, s.shoot(), plain, 1)
		s.passes()
		paint()
		wantAlike(t, s.shoot(), plain, 0)
	})
}

func TestTheWindowShowsThePassesThatAScreenshotDoes(t *testing.T) {
	inScene(t, func(s *scene) {
		s.clutter(3)
		s.passes(gpu.Pass{World: gpu.AllLayers()})
		s.Frame(0, 0)
		top := make([]byte, 4*side)
		gl.ReadPixels(0, side-1, side, 1, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&top[0]))
		if m := s.shoot(); !bytes.Equal(top, m.Pix[:len(top)]) || m.area() == 0 {
			t.Error("the window's top row differs from the screenshot's")
		}
	})
}

func TestWhatIsBlendedIntoATargetThenBlendsAsItWouldHave(t *testing.T) {
	inScene(t, func(s *scene) {
		paint := s.clutter(2) // multiplying reaches only what is in the same target
		s.view.Background = gpu.RGB(20, 60, 30)
		paint()
		direct := s.shoot()
		s.target("inner", gpu.Target{})
		s.target("outer", gpu.Target{})
		s.passes(gpu.Pass{Target: "inner", World: gpu.AllLayers()}, gpu.Pass{Target: "outer", Image: "inner"}, gpu.Pass{Image: "outer"})
		paint()
		got := s.shoot()
		// Light that would have saturated in the window is clipped later, so such pixels may differ.
		differing := 0
		for i := range got.Pix {
			if a, b := got.Pix[i], direct.Pix[i]; max(a, b)-min(a, b) > 3 {
				differing++
			}
		}
		if differing > len(got.Pix)/200 {
			t.Errorf("%d of %d channels differ", differing, len(got.Pix))
		}
	})
}

func TestATargetHoldsOpacityAndEachBlendMode(t *testing.T) {
	inScene(t, func(s *scene) {
		s.view.Background = blue
		s.block(gpu.Rect{Width: 3, Height: 1}, red.Fade(0.5), gpu.Alpha)
		s.block(gpu.Rect{X: 1, Width: 1, Height: 1}, green.Fade(0.5), gpu.Alpha)
		s.block(gpu.Rect{X: 2, Width: 2, Height: 1}, gpu.RGB(128, 128, 128), gpu.Multiply)
		s.block(gpu.Rect{X: 4, Width: 1, Height: 1}, green, gpu.Additive)
		s.target("glass", gpu.Target{})
		s.passes(gpu.Pass{Target: "glass", World: gpu.AllLayers()}, gpu.Pass{Image: "glass"})
		m := s.shoot()
		for x, want := range [][3]uint8{{128, 0, 127}, {64, 128, 63}, {64, 0, 127}, {0, 0, 255}, {0, 255, 255}} {
			m.wantColor(x, 0, want[0], want[1], want[2])
		}
		s.pipeline().Passes[1].Style.Color = gpu.Color{}.Fade(0.5)
		s.shoot().wantColor(0, 0, 64, 0, 191)
	})
}

func TestEachHalfOfASplitScreenHasItsOwnViewAndLayers(t *testing.T) {
	inScene(t, func(s *scene) {
		left, right := &gpu.View{}, &gpu.View{}
		left.Camera = s.spawn(gpu.Sprite{Image: s.image("RG")}, sim.At(-5000, 0.5), arche.With(gpu.Camera{Zoom: 2}))
		right.Camera = s.spawn(gpu.Sprite{Image: s.image("BW")}, sim.At(7000, 0.5), arche.With(gpu.Camera{}))
		s.block(gpu.Rect{X: 6900, Y: 10, Width: 200, Height: 2}, green, gpu.Alpha) // wider than its half
		s.spawn(gpu.Sprite{Image: s.image("Y")}, sim.At(0.5, 0.5), arche.With(gpu.Screen{}), onLayer(1))
		s.passes(
			gpu.Pass{View: left, Area: gpu.Rect{Width: 0.5, Height: 1}, World: gpu.AllLayers()},
			gpu.Pass{View: right, Area: gpu.Rect{X: 0.5, Width: 0.5, Height: 1}, World: gpu.AllLayers(), Screen: layers(1)})
		m := s.shoot()
		m.wantArt(29, 63, ".RRGG. .RRGG. ......")
		m.wantArt(63, 74, ".GG")
		m.wantArt(63, 0, ".Y.")
		m.wantArt(0, 0, ".")
		if at := right.FromWorld(xy(7000, 0.5)); at != xy(96, 64) || !m.is(95, 64, 0, 0, 255) && !m.is(95, 63, 0, 0, 255) {
			t.Errorf("the second camera's sprite is not at %v", at)
		}
	})
}

func TestATurnedViewTurnsTheWorldAndNotTheScreen(t *testing.T) {
	inScene(t, func(s *scene) {
		s.spawn(gpu.Sprite{Image: s.image("RG BW")}, sim.At(side/2+10, side/2))
		s.spawn(gpu.Sprite{Image: s.image("YW")}, sim.At(1, 0.5), arche.With(gpu.Screen{}))
		s.view.Angle = math.Pi / 2
		m := s.shoot()
		m.wantArt(side/2-1, side/2-11, "GW RB")
		m.wantArt(0, 0, "YW")

		// At 45° a corner of the window shows what the upright view would have culled.
		s.view.Angle = math.Pi / 4
		corner := s.view.ToWorld(xy(side-4, 4))
		s.block(gpu.Rect{X: corner.X - 2, Y: corner.Y - 2, Width: 4, Height: 4}, red, gpu.Alpha)
		s.shoot().wantArt(side-4, 4, "R")
	})
}

func TestTargetsAreImagesForSpritesAndTheCanvas(t *testing.T) {
	inScene(t, func(s *scene) {
		s.target("a", gpu.Target{Width: 2, Height: 2})
		s.target("b", gpu.Target{Width: 2, Height: 1, Background: blue})
		s.spawn(gpu.Sprite{Image: s.image("RG W_")}, sim.At(900, 900), onLayer(1))
		s.spawn(gpu.Sprite{Image: s.Name("a")}, sim.At(2, 2).Scaled(2, 2))
		s.spawn(gpu.Sprite{Image: s.image("Y")}, sim.At(4.5, 0.5))
		s.spawn(gpu.Sprite{Image: s.Name("b")}, sim.At(5, 1.5))
		s.spawn(gpu.Sprite{Image: s.Name("a")}, sim.At(4.5, 2.5), arche.With(gpu.Crop{X: 1, Width: 1, Height: 1}))
		s.passes(gpu.Pass{View: &gpu.View{Center: xy(900, 900)}, Target: "a", World: layers(1)}, gpu.Pass{World: layers(0)})
		region, err := arche.Resource[gpu.Assets](s.World).Region("a")
		must(t, err)
		s.canvas.World(0).Image(region, gpu.Rect{X: 6, Width: 2, Height: 2}, gpu.Style{})
		s.shoot().wantArt(0, 0, "RRGGY.RG RRGGBBW. WW..G... WW......")
	})
}

func TestOnlyAKeptTargetRemembersAndAResizeStretchesIt(t *testing.T) {
	inScene(t, func(s *scene) {
		s.target("kept", gpu.Target{Keep: true})
		s.target("fresh", gpu.Target{Scale: 0.5})
		s.target("fixed", gpu.Target{Width: side, Height: side, Keep: true})
		pen := s.block(gpu.Rect{Width: 32, Height: 32}, red, gpu.Alpha, arche.With(gpu.Screen{}))
		show := func(name string) shot {
			s.passes(gpu.Pass{Target: "kept", Screen: layers(0)}, gpu.Pass{Target: "fresh", Screen: layers(0)},
				gpu.Pass{Target: "fixed", Screen: layers(0)}, gpu.Pass{Image: name})
			return s.shoot()
		}
		wantArea := func(name string, want float64) {
			t.Helper()
			if got := show(name).area(); math.Abs(got-want) > 1 {
				t.Errorf("%s lights %v pixels, want %v", name, got, want)
			}
		}
		wantArea("kept", 32*32)
		arche.Edit[sim.Transform](s.World, pen).Position.X += 64
		wantArea("kept", 2*32*32)
		wantArea("fresh", 32*32)

		s.Despawn(pen)
		s.backend.Resize(side/2, side/4, side/2, side/4)
		for _, name := range []string{"kept", "fixed"} {
			wantArea(name, 2*16*8)
			show(name).wantArt(31, 7, ".RR ...")
		}
		s.backend.Resize(0, 0, 0, 0)
		s.Frame(0, 0)
		s.backend.Resize(side, side, side, side)
		wantArea("fixed", 2*32*32)
		show("kept").wantArt(70, 10, "R")
		s.block(gpu.Rect{Y: side - 2, Width: 2, Height: 2}, green, gpu.Alpha, arche.With(gpu.Screen{}))
		show("fresh").wantArt(0, side-3, "... GG. GG.")

		s.target("kept", gpu.Target{Keep: true})
		wantArea("kept", 0)
	})
}

func TestALowResolutionIsEnlargedByWholePixels(t *testing.T) {
	inScene(t, func(s *scene) {
		s.pipeline().Resolution, s.view.Center, s.view.Background = image.Pt(40, 30), xy(20, 15), blue
		s.spawn(gpu.Sprite{Image: s.image("RG")}, sim.At(1.2, 0.7)) // between pixels of the picture
		m := s.shoot()
		m.wantArt(3, 18, "........ .RRRGGGB .RRRGGGB .RRRGGGB .BBBBBBB")
		m.wantArt(123, 108, "B. ..")
		if at := s.view.ToWorld(xy(4+3, 19+6)); at != xy(1, 2) || s.view.Size != xy(40, 30) {
			t.Errorf("the pointer is at %v in a view of %v", at, s.view.Size)
		}

		s.backend.Resize(side/2, side/2, side, side) // HiDPI
		s.shoot().wantArt(3, 18, "........ .RRRGGGB")
		if at := s.view.ToScreenSpace(xy(3.5, 12.5)); at != xy(1, 2) {
			t.Errorf("on a dense screen the pointer is at %v", at)
		}

		s.backend.Resize(20, 20, 20, 20) // too small for it
		s.shoot().wantArt(10, 1, ". B")
	})
}

func TestClipsNestAndReachChildrenAndPaint(t *testing.T) {
	inScene(t, func(s *scene) {
		outer := s.block(everything, red, gpu.Alpha, arche.With(gpu.Clip{Rect: gpu.Rect{X: 1, Y: 1, Width: 4, Height: 2}}))
		inner := s.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Clip{Rect: gpu.Rect{X: 3, Y: 2, Width: 50, Height: 50}}))
		child := s.block(everything, green, gpu.Alpha)
		must(t, sim.Attach(s.World, inner, outer, sim.KeepWorld))
		must(t, sim.Attach(s.World, child, inner, sim.KeepWorld))
		s.block(gpu.Rect{X: 6, Width: 1, Height: 1}, blue, gpu.Alpha)
		s.canvas.For(outer).Box(gpu.Rect{Width: 2, Height: 9}, gpu.Style{})
		s.shoot().wantArt(0, 0, "......B .WRRR.. .WRGG.. .......")

		s.view.Angle = math.Pi // a clip in the world turns with it
		s.shoot().wantArt(side-7, side-4, "....... ..GGRR. ..RRRR. B......")
	})
}

func TestSteadyFramesOfPassesAllocateNothingAndLeakNothing(t *testing.T) {
	inScene(t, func(s *scene) {
		before := objects()
		s.clutter(3)
		must(t, gpu.AddMaterial(s.pipeline(), "teams", gpu.PaletteSwap, &gpu.Palette{Colors: atlas.White}))
		s.block(everything, red, gpu.Alpha, arche.With(gpu.Effect{Material: s.Name("teams")}), arche.With(gpu.Clip{Rect: everything}))
		lights, err := new(gpu.Lighting).Passes(s.pipeline(), gpu.Pass{View: &gpu.View{}}, layers(1), layers(0))
		must(t, err)
		s.passes(append([]gpu.Pass{{World: gpu.AllLayers()}}, lights...)...)
		s.shoot()
		memtest.Steady(t, 10, func() { s.Frame(0, 0) })

		level := objects()
		for size := range 5 {
			s.backend.Resize(20+size, 30, 20+size, 30)
			s.shoot()
		}
		if after := objects(); after != level || level <= before {
			t.Errorf("%d objects became %d over some resizes", level, after)
		}
		s.DespawnBatch(s.Query())
		*s.pipeline() = gpu.Pipeline{}
		for range buffer.Patience {
			s.Frame(0, 0)
		}
		if after := objects(); after != level-7 {
			t.Errorf("%d of %d objects are left; three targets and an image should have gone", after, level)
		}
		s.backend.Close()
		if left := objects(); left != 0 || gl.GetError() != gl.NO_ERROR {
			t.Errorf("%d objects are left, or there was an error", left)
		}
	})
}
