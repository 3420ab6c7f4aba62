package gpu_test

import (
	"strconv"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/memtest"
)

func (s *scene) typesetter() (t *gpu.Typesetter) {
	s.must(s.AddSystems(arche.System{Name: "text", Phase: arche.Output, Setup: func(scope *arche.Scope) arche.Job {
		t = gpu.NewTypesetter(scope)
		return func(*arche.Chunk) {}
	}}))
	return t
}

func TestTextIsPlacedByItsAnchorAtTheDensityOfItsSpace(t *testing.T) {
	s := newScene(t)
	text := s.typesetter()
	s.view.Zoom = 2
	var middle, corner gpu.Rect
	s.paint = func(c *gpu.Canvas) {
		middle = text.Paint(c.World(0), "H", xy(5, 6), gpu.TextStyle{Size: 20})
		corner = text.Paint(c.Screen(0), "H H", xy(50.2, 60), gpu.TextStyle{Size: 40, Anchor: xy(0.5, 0.5), Wrap: 40, Color: gpu.RGB(1, 2, 3)})
	}
	quads := s.draw()
	if len(quads) != 3 || middle.Center().Sub(xy(5, 6)).Len() > 0.4 || corner.X+corner.Width != 50 || corner.Y+corner.Height != 60 {
		t.Fatalf("%d glyphs take %v and %v", len(quads), middle, corner)
	}
	if quads[0].Fill != quads[1].Fill || 2*quads[0].Right.X != quads[1].Right.X {
		t.Error("size 20 at zoom 2 does not use the glyphs of size 40")
	}
	if !corner.Contains(quads[2].Center) || quads[2].Center.Y <= quads[1].Center.Y || quads[2].Tint != gpu.RGB(1, 2, 3) {
		t.Errorf("the second line's glyph is %+v", quads[2])
	}
}

func TestFaultyTextWarnsOnceAndChangingTextAllocatesNothing(t *testing.T) {
	s := newScene(t)
	text, lost, n := s.typesetter(), s.Name("lost.ttf"), int64(1000)
	s.paint = func(c *gpu.Canvas) {
		var digits [20]byte
		n++
		text.Paint(c.World(0), string(strconv.AppendInt(digits[:0], n, 10)), xy(0, 0), gpu.TextStyle{Font: lost})
	}
	memtest.Steady(t, 20, func() { s.draw() })
	if len(s.screen.Quads) != 4 || len(s.warnings) != 1 || !strings.Contains(s.warnings[0], "lost.ttf") {
		t.Errorf("%d glyphs, and the warnings %q", len(s.screen.Quads), s.warnings)
	}
	s.paint = func(c *gpu.Canvas) { text.Paint(c.World(0), strings.Repeat("x", 1<<20+1), xy(0, 0), gpu.TextStyle{}) }
	if len(s.draw()) != 0 || len(s.warnings) != 2 || !strings.Contains(s.warnings[1], "1 MiB") {
		t.Errorf("%d glyphs, and the warnings %q", len(s.screen.Quads), s.warnings)
	}
}
