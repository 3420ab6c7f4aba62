package gpu_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// corners returns where the top left and the bottom right corner of a quad's image are drawn.
func corners(q gpu.Quad) (first, last geom.Vec2) {
	x, y := q.Right.X-q.Right.Y*q.Aspect, q.Right.Y+q.Right.X*q.Aspect
	return xy(q.Center.X-x, q.Center.Y-y), xy(q.Center.X+x, q.Center.Y+y)
}

func (s *scene) wantCorners(first, last geom.Vec2) {
	s.t.Helper()
	quads := s.draw()
	if len(quads) == 0 {
		s.t.Fatal("nothing was drawn")
	}
	for _, q := range quads {
		if a, b := corners(q); !near(a, first) || !near(b, last) {
			s.t.Fatalf("drawn from %v to %v, want from %v to %v", a, b, first, last)
		}
	}
}

func TestSpritesArePlacedBySizeScaleAnchorAndPivot(t *testing.T) {
	const quarter = math.Pi / 2
	at, topLeft := sim.At(30, 10), xy(-0.5, -0.5)
	tilted := at
	tilted.Rotation = geom.Facing(geom.XYZ(0, 1, 2))
	for name, c := range map[string]struct {
		sprite      gpu.Sprite
		at          sim.Transform
		anchor      gpu.Anchor
		first, last geom.Vec2
	}{
		"centred":                  {at: at, first: xy(25, 0), last: xy(35, 20)},
		"zero rotation is none":    {at: sim.Transform{Scale: geom.XYZ(1, 1, 1)}, first: xy(-5, -10), last: xy(5, 10)},
		"scaled":                   {at: at.Scaled(2, 3), first: xy(20, -20), last: xy(40, 40)},
		"sized and scaled":         {sprite: gpu.Sprite{Size: xy(4, 2)}, at: at.Scaled(2, 2), first: xy(26, 8), last: xy(34, 12)},
		"sized by width":           {sprite: gpu.Sprite{Size: xy(4, 0)}, at: at, first: xy(28, 6), last: xy(32, 14)},
		"sized by height":          {sprite: gpu.Sprite{Size: xy(0, 4)}, at: at, first: xy(29, 8), last: xy(31, 12)},
		"turned clockwise":         {at: at.Turned(quarter), first: xy(40, 5), last: xy(20, 15)},
		"tilted keeps its size":    {at: tilted, first: xy(40, 5), last: xy(20, 15)},
		"anchored":                 {at: at, anchor: gpu.Anchor{Point: topLeft}, first: xy(30, 10), last: xy(40, 30)},
		"anchored, centre pivot":   {at: at.Turned(quarter), anchor: gpu.Anchor{Point: topLeft}, first: xy(45, 15), last: xy(25, 25)},
		"anchored, corner pivot":   {at: at.Turned(quarter), anchor: gpu.Anchor{Point: topLeft, Pivot: topLeft}, first: xy(30, 10), last: xy(10, 20)},
		"flipped where it stands":  {sprite: gpu.Sprite{FlipX: true}, at: at, anchor: gpu.Anchor{Point: topLeft}, first: xy(40, 10), last: xy(30, 30)},
		"flipped upside down":      {sprite: gpu.Sprite{FlipY: true}, at: at, first: xy(25, 20), last: xy(35, 0)},
		"mirrored about an anchor": {at: at.Scaled(-1, 1), anchor: gpu.Anchor{Point: topLeft}, first: xy(30, 10), last: xy(20, 30)},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			c.sprite.Image = s.box
			s.SpawnBatch(9, arche.With(c.sprite), arche.With(c.at), arche.With(c.anchor)) // a vector, and one over
			s.wantCorners(c.first, c.last)
		})
	}
}

func TestACroppedSpriteIsAsLargeAsItsRectangle(t *testing.T) {
	s := newScene(t)
	s.sprite(sim.At(0, 0), arche.With(gpu.Crop{X: 2, Y: 4, Width: 6, Height: 8}))
	s.wantCorners(xy(-3, -4), xy(3, 4))
}

func TestATrimmedFrameIsLoadedByPathAndKeepsItsPlace(t *testing.T) {
	var picture bytes.Buffer
	s := newScene(t)
	s.must(png.Encode(&picture, image.NewRGBA(image.Rect(0, 0, 4, 4))))
	arche.Resource[gpu.Assets](s.World).Atlas = atlas.New(fstest.MapFS{
		"hero.png": {Data: picture.Bytes()},
		"hero.json": {Data: []byte(`{"frames": {"idle": {"frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "trimmed": true,
			"spriteSourceSize": {"x": 1, "y": 2, "w": 4, "h": 2}, "sourceSize": {"w": 10, "h": 10}}}}`)},
	})
	e := s.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Sprite{Image: s.Name("hero.json#idle")}))
	s.wantCorners(xy(-4, -3), xy(0, -1))
	arche.Edit[gpu.Sprite](s.World, e).FlipX = true
	s.wantCorners(xy(4, -3), xy(0, -1))
}

func TestAChildOfAMirroredParentIsDrawnMirrored(t *testing.T) {
	s := newScene(t)
	s.attach(s.sprite(sim.At(10, 0)), s.Spawn(arche.With(sim.At(100, 0).Scaled(-1, 1))))
	s.wantCorners(xy(95, -10), xy(85, 10))
}

func TestSpritesAreDrawnAtTheirInterpolatedPose(t *testing.T) {
	s := newScene(t)
	s.sprite(sim.At(0, 0), arche.With(sim.Velocity{Linear: geom.XY(600, 0)}), arche.With(interp.History{}))
	s.Step()
	s.Step()
	s.Frame(0, 0.5)
	if got := s.screen.Quads[0].Center; !near(got, xy(15, 0)) {
		t.Errorf("drawn at %v, want halfway from 10 to 20", got)
	}
}

func TestSpritesWithNothingToShowAreSkipped(t *testing.T) {
	s := newScene(t)
	nan := float32(math.NaN())
	s.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Sprite{Size: xy(5, 5)}))
	s.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Sprite{Image: s.box, Tint: gpu.RGBA(9, 9, 9, 0)}))
	s.Spawn(arche.With(gpu.Sprite{Image: s.box}))
	s.sprite(sim.At(0, 0), arche.With(arche.Disabled{}))
	s.sprite(sim.At(0, 0), arche.With(gpu.Crop{X: 50, Width: 5, Height: 5}))
	s.sprite(sim.At(0, 0).Scaled(0, 1))
	s.sprite(sim.At(nan, 0))
	s.sprite(sim.At(nan, 0), arche.With(gpu.Screen{}))
	s.wantOrder(s.sprite(sim.At(0, 0)))
	if len(s.warnings) > 0 {
		t.Errorf("warnings: %q", s.warnings)
	}
}

func TestAMissingImageWarnsOnceAndShowsWhenItArrives(t *testing.T) {
	s := newScene(t)
	s.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Sprite{Image: s.Name("late.png")}))
	s.wantOrder()
	s.wantOrder()
	if len(s.warnings) != 1 || !strings.Contains(s.warnings[0], "late.png") {
		t.Errorf("warnings: %q", s.warnings)
	}
	s.image("late.png", 2, 4)
	s.wantCorners(xy(-1, -2), xy(1, 2))
}

func TestCullingCountsRotation(t *testing.T) {
	s := newScene(t)
	beam := s.Spawn(arche.With(sim.At(0, -50-100)), arche.With(gpu.Sprite{Image: s.image("beam", 400, 10)}))
	s.wantOrder()
	s.Add(beam, arche.With(sim.At(0, -50-100).Turned(math.Pi/2)))
	s.wantCorners(xy(5, -350), xy(-5, 50))
}

func TestCullingFollowsTheViewOnEverySide(t *testing.T) {
	s := newScene(t)
	s.view.Center, s.view.Zoom = xy(1000, 0), 2 // from 950 to 1050, and from −25 to 25
	var want []arche.Entity
	for _, reach := range []geom.Vec2{xy(55, 0), xy(-55, 0), xy(0, 35), xy(0, -35)} {
		want = append(want, s.sprite(sim.At(1000+reach.X*0.99, reach.Y*0.99)))
		s.sprite(sim.At(1000+reach.X*1.01, reach.Y*1.01))
	}
	s.wantOrder(want...)
}
