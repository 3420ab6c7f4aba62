//go:build cgo

package opengl_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"testing"
	"testing/fstest"

	"example.com/throng/app/tween"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/particle"
	"example.com/throng/internal/testenv"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// wait lets some ticks' time pass.
func (s *scene) wait(ticks int) {
	for range ticks {
		s.Step()
	}
	s.Frame(float32(ticks)/60, 0)
}

func TestParticlesFlyGrowChangeColourAndDie(t *testing.T) {
	inScene(t, func(s *scene) {
		must(t, s.AddSystems(particle.System()))
		dots := s.Spawn(arche.With(sim.At(20, 20)), arche.With(particle.Emitter{
			Speed: particle.Between(80, 80), Size: particle.Between(10, 10), SizeCurve: []float32{1, 3}, Colors: []gpu.Color{red, red, blue},
		}))
		arche.Send(s.World, particle.Burst{Emitter: dots, Count: 1})
		for i, want := range []struct{ x, radius float64 }{{20, 5}, {60, 10}} {
			s.wait(30 * i)
			m := s.shoot()
			m.wantColor(int(want.x), 20, 255, 0, 0)
			if disc := math.Pi * want.radius * want.radius; math.Abs(m.area()/disc-1) > 0.03 {
				t.Errorf("it covers %v pixels, want %v", m.area(), disc)
			}
		}
		s.wait(15)
		if c := s.shoot().RGBAAt(80, 20); c.R < 120 || c.B < 120 {
			t.Errorf("between red and blue it is %v", c)
		}
		s.wait(16)
		s.shoot().wantColor(100, 20, 0, 0, 0)
	})
}

func TestParticlesShowTheirImageTurnedAndAmongTheSprites(t *testing.T) {
	inScene(t, func(s *scene) {
		must(t, s.AddSystems(particle.System()))
		quarter := particle.Between(math.Pi/2, math.Pi/2)
		e := s.Spawn(arche.With(sim.At(11, 11)), arche.With(particle.Emitter{Image: s.image("RG B_"), Angle: quarter}))
		s.block(gpu.Rect{X: 10, Y: 10, Width: 2, Height: 2}, gpu.Color{}, gpu.Alpha)
		s.block(gpu.Rect{X: 11, Y: 11, Width: 1, Height: 1}, gpu.RGB(255, 255, 0), gpu.Alpha, onLayer(1))
		arche.Send(s.World, particle.Burst{Emitter: e, Count: 1})
		s.shoot().wantArt(9, 9, ".... .BR. .WY. ....")
		if calls := arche.Resource[gpu.Stats](s.World).DrawCalls; calls != 1 {
			t.Errorf("%d draw calls", calls)
		}
	})
}

func TestAFamilyIsSeenToTweenHideAndExpire(t *testing.T) {
	inScene(t, func(s *scene) {
		must(t, s.AddSystems(tween.System(), sim.HierarchySystem(), sim.LifetimeSystem()))
		second := tween.Timer{Seconds: 1, Ease: tween.InQuad}
		ship := s.spawn(gpu.Sprite{Image: s.image("WW WW")}, sim.At(10, 10), arche.With(gpu.Visibility{}), arche.With(sim.Lifetime{Seconds: 2}),
			arche.With(tween.Move{From: geom.XY(10, 10), To: geom.XY(90, 10), Timer: second}), arche.With(tween.Tint{From: red, To: blue, Timer: second}))
		must(t, sim.Attach(s.World, s.spawn(gpu.Sprite{Image: s.image("GG GG")}, sim.At(2, 0)), ship, sim.KeepLocal))
		s.wait(30)
		s.shoot().wantColor(30, 10, 191, 0, 64)
		s.wait(30)
		s.shoot().wantArt(88, 10, ".BBGG.")
		arche.Edit[gpu.Visibility](s.World, ship).Hidden = true
		s.shoot().wantArt(88, 10, "......")
		arche.Edit[gpu.Visibility](s.World, ship).Hidden = false
		s.wait(59)
		s.shoot().wantArt(88, 10, ".BBGG.")
		s.wait(1)
		s.shoot().wantArt(88, 10, "......")
	})
}

func TestTextOnTheCanvasIsSharpAndStaysInItsRectangle(t *testing.T) {
	inScene(t, func(s *scene) {
		var taken gpu.Rect
		must(t, s.AddSystems(arche.System{Name: "text", Phase: arche.Output, Setup: func(scope *arche.Scope) arche.Job {
			text, canvas := gpu.NewTypesetter(scope), arche.WriteResource[gpu.Canvas](scope)
			return func(*arche.Chunk) {
				taken = text.Paint(canvas.Screen(0), "HH", xy(64.3, 63.6), gpu.TextStyle{Size: 40, Color: red})
			}
		}}))
		m, stems := s.shoot(), 0
		for i := range side * side {
			if x, y := i%side, i/side; !m.is(x, y, 0, 0, 0) && !taken.Contains(xy(float32(x), float32(y))) {
				t.Fatalf("there is ink at (%d, %d), outside %v", x, y, taken)
			}
		}
		for x := 1; x < side; x++ { // above the crossbars
			if m.is(x, 54, 255, 0, 0) && !m.is(x-1, 54, 255, 0, 0) {
				stems++
			}
		}
		if stems != 4 || taken.Center().Sub(xy(64.3, 63.6)).Len() > 1 {
			t.Errorf("%d solid stems in %v", stems, taken)
		}
	})
}

// useFiles gives the scene an atlas of files, and returns what writes one.
func (s *scene) useFiles() (write func(name string, data []byte)) {
	files := fstest.MapFS{}
	s.atlas = atlas.New(files)
	arche.Resource[gpu.Assets](s.World).Atlas = s.atlas
	writes := 0
	return func(name string, data []byte) {
		writes++
		file := &fstest.MapFile{Data: data}
		file.ModTime = file.ModTime.AddDate(0, 0, writes)
		files[name] = file
	}
}

func (s *scene) png(art string) []byte {
	var data bytes.Buffer
	must(s.t, png.Encode(&data, drawing(art)))
	return data.Bytes()
}

func TestChangedImagesAndSheetsAreSeenButHalfWrittenOnesAreNot(t *testing.T) {
	inScene(t, func(s *scene) {
		write := s.useFiles()
		must(t, s.AddSystems(gpu.ReloadSystem()))
		want := func(art string) {
			t.Helper()
			s.wait(20)
			s.wait(20)
			s.shoot().wantArt(0, 0, art)
			s.wantWarned()
		}
		write("a.png", s.png("RG"))
		write("b.png", s.png("BWY"))
		write("b.json", []byte(`{"grid": {"width": 1, "height": 1}}`))
		corner := arche.With(gpu.Anchor{Point: xy(-0.5, -0.5)})
		s.spawn(gpu.Sprite{Image: s.Name("a.png")}, sim.At(0, 0), corner)
		s.spawn(gpu.Sprite{Image: s.Name("b.json#1")}, sim.At(0, 1), corner)
		want("RG. W..")

		write("a.png", s.png("GR"))
		write("b.png", s.png("WGBY"))
		want("GR. G..")
		write("b.json", []byte(`{"grid": {"width": 2, "height": 1}}`))
		want("GR. BY.")
		write("a.png", s.png("YYB")[:45])
		s.expect = "a.png"
		want("GR. BY.")
		write("a.png", s.png("YYB"))
		want("YYB BY.")
	})
}

func TestEachSpriteOfASheetPlaysItsOwnFrames(t *testing.T) {
	inScene(t, func(s *scene) {
		write := s.useFiles()
		write("both.png", s.png("RYGB"))
		write("both.json", []byte(`{"frames": {
			"hero-walk 0": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}, "hero-walk 1": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}},
			"frog-eat 0": {"frame": {"x": 2, "y": 0, "w": 1, "h": 1}}, "frog-eat 1": {"frame": {"x": 3, "y": 0, "w": 1, "h": 1}}},
			"meta": {"image": "renamed.png", "frameTags": [{"name": "walk", "from": 0, "to": 1}, {"name": "eat", "from": 0, "to": 1}]}}`))
		for i, clip := range []string{"both.json#walk", "both.json#eat"} {
			s.spawn(gpu.Sprite{Image: s.Name(clip)}, sim.At(float32(i)+0.5, 0.5), arche.With(gpu.Play(s.Name(clip))))
		}
		s.shoot().wantArt(0, 0, "RG")
		s.wait(8)
		s.shoot().wantArt(0, 0, "YB")
	})
}

func TestImagesAreDrawnFromPagesThatHaveTurnedOblong(t *testing.T) {
	testenv.Long(t) // it takes most of a gigabyte
	inScene(t, func(s *scene) {
		s.spawn(gpu.Sprite{Image: s.image("RG BW")}, sim.At(1, 1))
		for _, name := range []string{"a", "b", "c", "d", "e"} {
			must(t, s.atlas.AddImage(name, image.NewAlpha(image.Rect(0, 0, 1920, 1080))))
		}
		long := image.NewNRGBA(image.Rect(0, 0, 4200, 16))
		long.SetNRGBA(4199, 0, palette['Y'])
		must(t, s.atlas.AddImage("long", long))
		s.spawn(gpu.Sprite{Image: s.Name("long")}, sim.At(3-2100, 8))
		s.shoot().wantArt(0, 0, "RGY. BW..")
		if size := s.atlas.Page(0).Rect.Size(); size.X == size.Y {
			t.Errorf("the pages are %v", size)
		}
	})
}
