package gpu_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func (s *scene) pipeline() *gpu.Pipeline { return arche.Resource[gpu.Pipeline](s.World) }

func (s *scene) stats() gpu.Stats { return *arche.Resource[gpu.Stats](s.World) }

func (s *scene) wantWarning(parts ...string) {
	s.t.Helper()
	if len(s.warnings) != 1 || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(s.warnings[0], part) }) {
		s.t.Errorf("the warnings are %q, want one that says %q", s.warnings, parts)
	}
	s.warnings = nil
}

// A namingBackend knows which file each shader came from.
type namingBackend struct {
	gpu.Headless
	files map[gpu.ShaderID]string
}

func (b *namingBackend) SetShader(id gpu.ShaderID, shader gpu.Shader) error {
	b.files[id] = shader.File
	return nil
}

// A drawnQuad is all that decides how one quad comes out.
type drawnQuad struct {
	quad     gpu.Quad
	material string
	shading  gpu.Shading
	clip     gpu.Rect
}

func (b *namingBackend) drawn(pass gpu.RenderPass) (all []drawnQuad) {
	for _, call := range pass.Calls {
		for i := call.First; i < call.First+call.Count; i++ {
			d := drawnQuad{quad: b.Quads[i], clip: call.Clip}
			if call.Shader != 0 && b.Shading[i].Margin >= 0 {
				d.material, d.shading = b.files[call.Shader], b.Shading[i]
			}
			all = append(all, d)
		}
	}
	return all
}

// A dressing is what a test gives a sprite, besides its place in the order.
type dressing struct {
	entity arche.Entity
	layer  int8
	screen bool
	effect gpu.Effect
	clip   gpu.Rect
}

// The slow way draws each view as a plain frame before anything has an effect or a clip, and picks
// each pass's quads out of that.
func TestPassesDrawWhatPlainFramesOfTheirViewsWould(t *testing.T) {
	for seed, n := range []int{0, 1, 70, 900, 12_000} {
		backend := &namingBackend{gpu.Headless{Width: 200, Height: 100}, map[gpu.ShaderID]string{}}
		s, random := newSceneWith(t, 1+seed, gpu.Config{Backend: backend}), arche.NewRand(uint64(seed))
		s.screen = &backend.Headless
		dressings := spawnDressable(s, &random, n)
		views, plain := []*gpu.View{{Center: xy(-60, 0)}, {Center: xy(90, 20), Zoom: 2, Angle: 1}}, map[*gpu.View][]gpu.Quad{}
		for _, view := range views {
			*s.view = *view
			plain[view] = slices.Clone(s.draw())
		}
		for _, d := range dressings {
			d.putOn(s)
		}
		for range 5 {
			pass := gpu.Pass{View: views[random.IntN(2)], Material: []string{"", "", gpu.Flash}[random.IntN(3)]}
			for range 4 {
				pass.World, pass.Screen = pass.World.With(someLayer(&random)), pass.Screen.With(someLayer(&random))
			}
			s.pipeline().Passes = append(s.pipeline().Passes, pass)
		}
		s.draw()
		for i, pass := range s.pipeline().Passes {
			got, want := backend.drawn(backend.Passes[i]), expectedOf(s, pass, plain[pass.View], dressings)
			if !slices.Equal(got, want) || n > 500 && len(got) == 0 {
				t.Fatalf("seed %d: pass %d has %d quads, which are not the %d expected", seed, i, len(got), len(want))
			}
		}
	}
}

func someLayer(random *arche.Rand) int8 { return []int8{-128, -1, 0, 1, 64, 127}[random.IntN(6)] }

func spawnDressable(s *scene, random *arche.Rand, n int) map[gpu.Color]dressing {
	dressings := map[gpu.Color]dressing{}
	for range n {
		d := dressing{layer: someLayer(random), screen: random.IntN(10) == 0}
		d.entity = s.sprite(sim.At(random.Range(-200, 200), random.Range(-70, 70)), arche.With(gpu.Order{Layer: d.layer, YSort: random.IntN(2) == 0}))
		if d.screen {
			s.Add(d.entity, arche.With(gpu.Screen{}))
		}
		if kind := random.IntN(6); kind < 3 {
			material := []arche.Name{{}, s.Name(gpu.Flash), s.Name(gpu.Outline)}[kind]
			d.effect = gpu.Effect{Material: material, Color: label(d.entity), Values: [4]float32{3: random.Float32()}, Margin: 1}
		}
		if random.IntN(30) == 0 {
			d.clip = gpu.Rect{X: random.Float32(), Width: 5, Height: 5}
		}
		dressings[label(d.entity)] = d
	}
	return dressings
}

func (d dressing) putOn(s *scene) {
	if d.effect != (gpu.Effect{}) {
		s.Add(d.entity, arche.With(d.effect))
	}
	if d.clip != (gpu.Rect{}) {
		s.Add(d.entity, arche.With(gpu.Clip{Rect: d.clip}))
	}
}

func expectedOf(s *scene, pass gpu.Pass, plain []gpu.Quad, dressings map[gpu.Color]dressing) (all []drawnQuad) {
	for _, q := range plain {
		d := dressings[q.Tint]
		if d.screen && !pass.Screen.Has(d.layer) || !d.screen && !pass.World.Has(d.layer) {
			continue
		}
		want := drawnQuad{quad: q, material: pass.Material, clip: d.clip}
		if e := d.effect; !e.Material.IsZero() {
			want.material, want.shading = s.Text(e.Material), gpu.Shading{Values: e.Values, Color: e.Color, Margin: e.Margin}
		}
		all = append(all, want)
	}
	return all
}

func TestFlashingAnyShareOfACrowdAddsNoDrawCall(t *testing.T) {
	const n = 100_000
	s, random := newScene(t), arche.NewRand(1)
	crowd := s.SpawnBatch(n, arche.With(sim.At(0, 0)), arche.With(gpu.Sprite{Image: s.box}), arche.With(gpu.Order{YSort: true}))
	for _, e := range crowd {
		arche.Edit[sim.Transform](s.World, e).Position.Y = random.Range(-50, 50)
	}
	s.sprite(sim.At(0, 0), arche.With(gpu.Screen{}))
	done := 0
	for _, flashing := range []int{0, 1, n / 100, n / 2, n} {
		for ; done < flashing; done++ {
			s.Add(crowd[done], arche.With(gpu.Effect{Material: s.Name(gpu.Flash), Values: [4]float32{1}}))
		}
		s.Frame(0, 0)
		shaded := 0
		for _, shading := range s.screen.Shading {
			shaded += int(shading.Values[0])
		}
		if stats := s.stats(); stats.DrawCalls != 2 || stats.Sprites != n+1 || shaded != flashing {
			t.Errorf("%d of %d flash, in a frame of %+v", shaded, flashing, stats)
		}
	}
	memtest.Steady(t, 3, func() { s.Frame(0, 0) })
}

func TestASourceServesEachViewAndTakesItsPassesMaterial(t *testing.T) {
	s, source := newScene(t), &listedSource{runs: []gpu.QuadRun{{Count: 3, Layer: 1}, {Count: 5, Layer: 2, Key: 1}}}
	s.paint = func(c *gpu.Canvas) { c.Include(source) }
	s.pipeline().Passes = []gpu.Pass{
		{World: gpu.LayerRange(0, 1)},
		{View: &gpu.View{Center: xy(1000, 0)}, World: gpu.AllLayers().Without(1), Material: gpu.Flash},
	}
	quads, passes := s.draw(), s.screen.Passes
	if len(quads) != 8 || quads[3] != sourceQuad(source.runs[1], 0) || source.view.Center() != xy(1000, 0) {
		t.Fatalf("%d quads were drawn, the last for %v", len(quads), source.view)
	}
	if passes[0].Calls[0].Shader != 0 || passes[1].Calls[0].Shader == 0 || s.screen.Shading[7].Margin != 0 {
		t.Errorf("the passes are %+v", passes)
	}
}

// A releasedBackend has only the methods of a Backend.
type releasedBackend struct{ gpu.Backend }

func TestABackendThatIsNoRendererDrawsThePlainFrameAndWarnsOnce(t *testing.T) {
	for name, use := range map[string]func(*scene, arche.Entity){
		"passes":     func(s *scene, _ arche.Entity) { s.pipeline().Passes = []gpu.Pass{{}} },
		"target":     func(s *scene, _ arche.Entity) { s.must(s.pipeline().AddTarget("a", gpu.Target{})) },
		"resolution": func(s *scene, _ arche.Entity) { s.pipeline().Resolution = image.Pt(8, 8) },
		"mipmaps":    func(s *scene, _ arche.Entity) { arche.Resource[gpu.Assets](s.World).Atlas.SetMipmaps(true) },
		"effect":     func(s *scene, e arche.Entity) { s.Add(e, arche.With(gpu.Effect{Material: s.Name(gpu.Flash)})) },
		"clip":       func(s *scene, e arche.Entity) { s.Add(e, arche.With(gpu.Clip{})) },
	} {
		t.Run(name, func(t *testing.T) {
			screen := &gpu.Headless{Width: 200, Height: 100}
			s := newSceneWith(t, 2, gpu.Config{Backend: releasedBackend{screen}})
			s.screen, s.view.Angle = screen, 1
			e := s.sprite(sim.At(0, 0))
			plain := slices.Clone(s.draw())
			if len(s.warnings) > 0 {
				t.Fatal(s.warnings)
			}
			use(s, e)
			s.draw()
			if !slices.Equal(s.draw(), plain) {
				t.Error("the frame changed")
			}
			s.wantWarning("not a gpu.Renderer")
		})
	}
}

func TestAFaultyPassIsNamedAndTheOthersAreDrawn(t *testing.T) {
	nan := float32(math.NaN())
	for want, pass := range map[string]gpu.Pass{
		`pass 0 is not drawn: there is no target "mimimap"`: {Target: "mimimap", World: gpu.AllLayers()},
		"its Area is {0 0 640 360}; give it in fractions":   {Area: gpu.Rect{Width: 640, Height: 360}, World: gpu.AllLayers()},
		"its Area is {NaN":                   {Area: gpu.Rect{X: nan, Width: 1, Height: 1}, World: gpu.AllLayers()},
		"the image of pass 0 is not drawn: ": {Image: "sky.png"},
	} {
		s := newScene(t)
		s.pipeline().Passes = []gpu.Pass{pass, {World: gpu.AllLayers()}}
		s.wantOrder(s.sprite(sim.At(0, 0)))
		s.wantWarning(want)
	}
	s := newScene(t)
	s.pipeline().Resolution = image.Pt(320, 0)
	s.wantOrder(s.sprite(sim.At(90, 0)))
	s.wantWarning("a Resolution of 320×0 is ignored")
}

func TestFaultyTargetsAndMaterialsAreRefusedByName(t *testing.T) {
	p := newScene(t).pipeline()
	type textures struct{ A, B, C, D, E, F, G, H, I gpu.Texture }
	for want, err := range map[string]error{
		"the empty name":                      p.AddTarget("", gpu.Target{}),
		`"a": it measures 64×0`:               p.AddTarget("a", gpu.Target{Width: 64}),
		"it measures 8193×1":                  p.AddTarget("a", gpu.Target{Width: 8193, Height: 1}),
		"both a size and a Scale":             p.AddTarget("a", gpu.Target{Width: 1, Height: 1, Scale: 2}),
		"its Scale is NaN":                    p.AddTarget("a", gpu.Target{Scale: float32(math.NaN())}),
		`"m": the uniform Time is a float64`:  gpu.AddMaterial(p, "m", "a.glsl", &struct{ Time float64 }{}),
		"the uniform Lights is a []geom.Vec2": gpu.AddMaterial(p, "m", "a.glsl", &struct{ Lights []geom.Vec2 }{}),
		"Table goes past the limit of 16 KiB": gpu.AddMaterial(p, "m", "a.glsl", &struct{ Table [1025]float32 }{}),
		"I is one more than the limit of 8":   gpu.AddMaterial(p, "m", "a.glsl", &textures{}),
		"give it a pointer to a struct":       gpu.AddMaterial(p, "m", "a.glsl", new(float32)),
		"a pointer to its uniforms":           gpu.AddMaterial[gpu.Palette](p, "m", "a.glsl", nil),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one that says %q", err, want)
		}
	}
	for side, most := range map[int]int{1: 127, 8192: 4} {
		*p = gpu.Pipeline{}
		add := func(i int) error { return p.AddTarget(fmt.Sprint(i), gpu.Target{Width: side, Height: side}) }
		for i := range most {
			if err := add(i); err != nil {
				t.Fatal(err)
			}
		}
		if err := add(most); err == nil || !strings.Contains(err.Error(), "remove some") {
			t.Errorf("target %d of side %d gives %v", most+1, side, err)
		}
		p.RemoveTarget("1")
		if err := errors.Join(add(0), add(most)); err != nil {
			t.Error(err)
		}
	}
}

func TestASpriteOfATargetHasItsSizeUntilThatIsRemoved(t *testing.T) {
	s := newScene(t)
	s.must(s.pipeline().AddTarget("half", gpu.Target{Scale: 0.5}))
	s.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Sprite{Image: s.Name("half")}))
	for _, s.screen.Width = range []int{200, 80} {
		if q := s.draw()[0]; q.Right.X != float32(s.screen.Width)/4 || s.screen.Passes[len(s.screen.Passes)-1].Calls[0].Image != 1 {
			t.Errorf("in a window %d wide the sprite is %+v", s.screen.Width, q)
		}
	}
	s.pipeline().RemoveTarget("half")
	s.wantOrder()
	s.wantWarning(`sprites of "half" are not drawn`)
}

func TestPointsMapBothWaysThroughAnyView(t *testing.T) {
	s, random := newScene(t), arche.NewRand(3)
	for range 50 {
		view := &gpu.View{Center: xy(random.Range(-99, 99), random.Range(-99, 99)), Zoom: random.Range(0.5, 3), Angle: random.Range(-7, 7)}
		area := gpu.Rect{X: random.Range(0, 0.5), Y: random.Range(0, 0.5), Width: 0.5, Height: 0.5}
		s.pipeline().Passes = []gpu.Pass{{View: view, Area: area, World: gpu.AllLayers()}}
		s.pipeline().Resolution = []image.Point{{}, {60, 30}}[random.IntN(2)]
		world := view.Center.Add(xy(3, -2))
		e := s.sprite(sim.At(world.X, world.Y))
		s.draw()

		// Follow the point as the backend would, through the projection, the area and the enlargement.
		pass := s.screen.Passes[0]
		clip := pass.Calls[0].Projection.Mul4x1([4]float32{world.X, world.Y, 0, 1})
		screen := xy(float32(pass.Area.Min.X)+(1+clip[0])/2*float32(pass.Area.Dx()), float32(pass.Area.Min.Y)+(1-clip[1])/2*float32(pass.Area.Dy()))
		if s.pipeline().Resolution.X > 0 {
			screen = screen.Scale(3).Add(xy(10, 5))
		}
		if !near(view.FromWorld(world), screen) || !near(view.ToWorld(screen), world) {
			t.Fatalf("%v is drawn at %v, but maps to %v and back from %v", world, screen, view.FromWorld(world), view.ToWorld(screen))
		}
		view.ZoomAt(screen, 2)
		view.Pan(xy(4, 5))
		if got := view.FromWorld(world); !near(got, screen.Add(xy(4, 5))) {
			t.Fatalf("after a zoom and a pan the point is at %v, from %v", got, screen)
		}
		s.Despawn(e)
	}
}

func TestPickingGoesByAPassAndByClips(t *testing.T) {
	s := newScene(t)
	under := s.sprite(sim.At(500, 0))
	over := s.sprite(sim.At(500, 0), arche.With(gpu.Order{Layer: 3}), arche.With(gpu.Clip{Rect: gpu.Rect{X: 500, Y: -10, Width: 9, Height: 20}}))
	s.sprite(sim.At(400, 0)) // where the view's left half would be, if it had one
	pass := gpu.Pass{View: &gpu.View{Center: xy(500, 0)}, Area: gpu.Rect{X: 0.5, Width: 0.5, Height: 1}, World: gpu.AllLayers()}
	s.pipeline().Passes = []gpu.Pass{pass}
	want := func(at geom.Vec2, e arche.Entity) {
		t.Helper()
		s.ask = func() {
			if got := s.stack.PickIn(pass, at); got != e {
				t.Errorf("%v picks %v, want %v", at, got, e)
			}
		}
		s.draw()
	}
	want(xy(152, 50), over)
	want(xy(148, 50), under)
	want(xy(50, 50), arche.Entity{})
	pass.World = pass.World.Without(3)
	want(xy(152, 50), under)
}

func TestEffectsAreSavedButNotHashedAndThePipelineIsNeither(t *testing.T) {
	s := newScene(t)
	effect := gpu.Effect{Material: s.Name(gpu.Outline), Margin: 2}
	e := s.sprite(sim.At(0, 0), arche.With(effect))
	save, err := s.Save("")
	s.must(err)
	before := s.Hash()
	arche.Edit[gpu.Effect](s.World, e).Margin = 5
	s.pipeline().Resolution = image.Pt(20, 10)
	s.Frame(1, 0)
	if s.Hash() != before {
		t.Error("the hash changed")
	}
	s.must(s.Load(save))
	s.Frame(1, 0)
	if s.screen.Shading[0].Margin != 2 || s.view.Size != xy(20, 10) {
		t.Errorf("after a load the margin is %v and the view %v", s.screen.Shading[0].Margin, s.view.Size)
	}
}
