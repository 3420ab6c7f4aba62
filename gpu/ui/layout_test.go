package ui_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func (r *rig) boxes(parent arche.Entity, n int) (boxes []arche.Entity) {
	for range n {
		boxes = append(boxes, r.spawn(parent, arche.With(ui.Box{})))
	}
	return boxes
}

func (r *rig) sprite(width, height float32) arche.Value {
	return arche.With(gpu.Sprite{Image: r.Name(atlas.White), Size: geom.Vec2{X: width, Y: height}})
}

// wantQuad checks that the last frame drew a quad over exactly this rectangle.
func (r *rig) wantQuad(x, y, width, height float32) {
	r.t.Helper()
	if !slices.ContainsFunc(r.backend.Quads, func(q gpu.Quad) bool {
		return q.Center == geom.Vec2{X: x + width/2, Y: y + height/2} && q.Right.X == width/2 && q.Aspect == height/width
	}) {
		r.t.Errorf("nothing is drawn at (%v, %v), %v×%v, among %v", x, y, width, height, r.backend.Quads)
	}
}

// mono returns a label whose every character is 12 wide and 25 high.
func (r *rig) mono(text string) ui.Label {
	if err := arche.Resource[gpu.Assets](r.World).Atlas.AddFont("mono", gomono.TTF); err != nil {
		r.t.Fatal(err)
	}
	return ui.Label{Text: text, Font: r.Name("mono"), Size: 20}
}

func TestAStackDealsEqualSlotsInsideMarginAndPadding(t *testing.T) {
	r := newRig(t)
	row := r.boxes(r.spawn(screen, at(0, 0, 300, 50), arche.With(ui.Panel{Layout: ui.Horizontal, Margin: 5, Padding: 5, Spacing: 20})), 3)
	column := r.boxes(r.spawn(screen, at(0, 0, 50, 300), arche.With(ui.Panel{Layout: ui.Vertical, Margin: 5, Padding: 5, Spacing: 20})), 3)
	r.frame()
	for i, along := range []float32{10, 110, 210} {
		r.wantRect(row[i], along, 10, 80, 30)
		r.wantRect(column[i], 10, along, 30, 80)
	}
}

func TestSlotsGoInSiblingOrderNotEntityOrder(t *testing.T) {
	r := newRig(t)
	panel := r.spawn(screen, at(0, 0, 200, 10), arche.With(ui.Panel{Layout: ui.Horizontal}))
	row := r.boxes(panel, 2)
	if err := sim.Attach(r.World, row[0], panel, sim.KeepLocal); err != nil {
		t.Fatal(err)
	}
	r.frame()
	r.wantRect(row[1], 0, 0, 100, 10)
	r.wantRect(row[0], 100, 0, 100, 10)
}

func TestAGridFillsRowByRowAndWorksOutWhatIsNotGiven(t *testing.T) {
	for _, panel := range []ui.Panel{{Columns: 3, Rows: 2}, {Columns: 3}, {Rows: 2}, {}} {
		r := newRig(t)
		panel.Layout, panel.Spacing = ui.Grid, 10
		cells := r.boxes(r.spawn(screen, at(100, 200, 170, 90), arche.With(panel)), 5)
		r.frame()
		r.wantRect(cells[2], 220, 200, 50, 40)
		r.wantRect(cells[4], 160, 250, 50, 40)
	}
}

func TestAChildChoosesItsAlignmentOnEachAxis(t *testing.T) {
	places := map[ui.Align][2]float32{ui.Stretch: {0, 100}, ui.Start: {0, 20}, ui.Center: {40, 20}, ui.End: {80, 20}}
	for alignX, x := range places {
		for alignY, y := range places {
			r := newRig(t)
			panel := r.spawn(screen, at(0, 0, 100, 100), arche.With(ui.Panel{Layout: ui.Vertical}))
			child := r.spawn(panel, arche.With(ui.Box{Width: 20, Height: 20, AlignX: alignX, AlignY: alignY}))
			r.frame()
			r.wantRect(child, x[0], y[0], x[1], y[1])
		}
	}
}

func TestLayoutIgnoresSurplusChildrenAndThoseOfAnAbsolutePanel(t *testing.T) {
	r := newRig(t)
	grid := r.spawn(screen, at(100, 100, 200, 200), arche.With(ui.Panel{Layout: ui.Grid, Columns: 1, Rows: 1}))
	absolute := r.spawn(screen, at(100, 100, 200, 200), arche.With(ui.Panel{}))
	own := arche.With(ui.Box{X: 3, Y: 4, Width: 5, Height: 6, AlignX: ui.End})
	first, surplus, free := r.boxes(grid, 1)[0], r.spawn(grid, own), r.spawn(absolute, own)
	r.frame()
	r.wantRect(first, 100, 100, 200, 200)
	r.wantRect(surplus, 103, 104, 5, 6)
	r.wantRect(free, 103, 104, 5, 6)
}

func TestSlotsNeverHaveANegativeSize(t *testing.T) {
	r := newRig(t)
	row := r.boxes(r.spawn(screen, at(0, 0, 10, 10), arche.With(ui.Panel{Layout: ui.Horizontal, Padding: 8, Spacing: 4})), 2)
	r.spawn(screen, arche.With(ui.Panel{Layout: ui.Grid, Columns: -1}))
	r.frame()
	r.wantRect(row[1], 12, 8, 0, 0)
}

func TestLayoutMovesASpriteAndItsDescendantsButDoesNotResizeIt(t *testing.T) {
	r := newRig(t)
	panel := r.spawn(screen, at(100, 100, 200, 100), arche.With(ui.Panel{Layout: ui.Horizontal}))
	r.spawn(panel, r.sprite(10, 20), arche.With(ui.Box{AlignX: ui.End, AlignY: ui.Start}))
	middle := r.spawn(panel, r.sprite(8, 4), arche.With(sim.At(7, 7).Scaled(2, 2)), arche.With(gpu.Anchor{Point: geom.Vec2{X: -0.5, Y: -0.5}}))
	r.spawn(r.spawn(middle, arche.With(sim.At(5, 0))), r.sprite(1, 1), arche.With(sim.At(0, 5)))
	r.spawn(r.spawn(screen, at(400, 400, 50, 50)), r.sprite(6, 6), arche.With(sim.At(10, 20)))
	r.Step()
	hash := r.Hash()
	for range 2 { // the second frame must not move them again
		r.frame()
		r.wantQuad(190, 100, 10, 20)
		r.wantQuad(242, 146, 16, 8)
		r.wantQuad(251, 155, 2, 2)
		r.wantQuad(407, 417, 6, 6)
	}
	if r.Hash() != hash {
		t.Error("layout changed the simulation")
	}
}

func TestASpriteWithABoxNeedsNoTransform(t *testing.T) {
	r := newRig(t)
	icon := r.Spawn(r.sprite(10, 20), arche.With(ui.Box{Anchor: geom.Vec2{X: 1, Y: 1}}))
	if err := sim.Attach(r.World, icon, r.boxes(screen, 1)[0], sim.KeepLocal); err != nil {
		t.Fatal(err)
	}
	r.frame()
	r.wantQuad(790, 580, 10, 20)
}

func TestOneFrameMeasuresLabelsAndLaysOutPanelsFromTheOutsideIn(t *testing.T) {
	r := newRig(t)
	label := r.Spawn(arche.With(r.mono("abc")), arche.With(ui.Box{AlignX: ui.End, AlignY: ui.End}))
	inner := r.Spawn(arche.With(ui.Panel{Layout: ui.Vertical, Padding: 10}))
	outer := r.spawn(screen, at(0, 0, 400, 100), arche.With(ui.Panel{Layout: ui.Horizontal}))
	r.boxes(outer, 1)
	if sim.Attach(r.World, label, inner, sim.KeepLocal) != nil || sim.Attach(r.World, inner, outer, sim.KeepLocal) != nil {
		t.Fatal("cannot attach")
	}
	r.frame()
	r.wantRect(label, 354, 65, 36, 25)

	arche.Edit[ui.Label](r.World, label).Text = "größer\nb"
	arche.Edit[ui.Box](r.World, outer).X = 100
	r.frame()
	r.wantRect(label, 418, 40, 72, 50)
}

func TestStretchMovesASelfSizingLabelButResizesOneWithASize(t *testing.T) {
	r := newRig(t)
	panel := r.spawn(screen, at(0, 0, 200, 135), arche.With(ui.Panel{Layout: ui.Vertical}))
	centred := r.mono("ab")
	centred.AlignX = ui.Center
	left, middle, sized := r.spawn(panel, arche.With(r.mono("ab"))), r.spawn(panel, arche.With(centred)), r.spawn(panel, arche.With(centred), at(0, 0, 9, 9))
	r.frame()
	r.wantRect(left, 0, 10, 24, 25)
	r.wantRect(middle, 88, 55, 24, 25)
	r.wantRect(sized, 0, 90, 200, 45)
}

func TestAWrappedLabelGrowsDownwards(t *testing.T) {
	r := newRig(t)
	label := r.mono("one two three")
	label.Wrap = true
	own, inherited := r.spawn(screen, at(0, 0, 70, 0), arche.With(label)), r.spawn(r.spawn(screen, at(0, 0, 100, 300)), arche.With(label))
	r.frame()
	r.wantRect(own, 0, 0, 70, 75)
	r.wantRect(inherited, 0, 0, 100, 50)
}

func TestTextIsAlignedInItsBox(t *testing.T) {
	r := newRig(t)
	label := r.spawn(screen, at(0, 0, 112, 125), arche.With(r.mono("x")))
	var start geom.Vec2
	for i, align := range []ui.Align{ui.Start, ui.Center, ui.End} {
		l := arche.Edit[ui.Label](r.World, label)
		l.AlignX, l.AlignY = align, align
		r.frame()
		glyph := r.backend.Quads[0].Center
		if i == 0 {
			start = glyph
		} else if moved := 50 * float32(i); glyph.X-start.X != moved || glyph.Y-start.Y != moved {
			t.Errorf("alignment %d puts the glyph at %v, want %v moved by %v", align, glyph, start, moved)
		}
	}
}

func TestARootFollowsTheViewAsItIsResized(t *testing.T) {
	r := newRig(t)
	corner := r.spawn(screen, arche.With(ui.Box{X: -10, Width: 100, Height: 50, Anchor: geom.Vec2{X: 1, Y: 1}}))
	whole := r.boxes(screen, 1)[0]
	r.frame()
	r.wantRect(corner, 690, 550, 100, 50)
	r.backend.Width, arche.Resource[gpu.View](r.World).ScreenZoom = 400, 2
	r.frame()
	r.wantRect(corner, 90, 250, 100, 50)
	r.wantRect(whole, 0, 0, 200, 300)
}

func TestABoxBelowATransformFollowsItInTheWorld(t *testing.T) {
	r := newRig(t)
	monster := r.Spawn(arche.With(sim.At(30, 40)), r.sprite(16, 16))
	bar := r.spawn(monster, arche.With(ui.Progress{Value: 0.5}), arche.With(ui.Box{Y: -10, Width: 20, Height: 4, Anchor: geom.Vec2{X: 0.5, Y: 1}}))
	r.frame()
	r.wantRect(bar, 20, 26, 20, 4)
	r.wantQuad(20, 26, 10, 4)
	if len(r.backend.Batches) != 1 {
		t.Errorf("%d batches, want only the world's", len(r.backend.Batches))
	}
}

func TestHiddenAndDisabledBoxesTakeNoSlotAndShowNothing(t *testing.T) {
	for _, hide := range []arche.Value{arche.With(ui.Box{Hidden: true}), arche.With(arche.Disabled{})} {
		r := newRig(t)
		row := r.boxes(r.spawn(screen, at(0, 0, 100, 10), arche.With(ui.Panel{Layout: ui.Horizontal})), 2)
		button := r.spawn(row[0], arche.With(ui.Button{}), arche.With(ui.Label{Text: "gone"}))
		r.spawn(row[0], r.sprite(4, 4))
		r.frame()
		r.Add(row[0], hide)
		r.mouse(5, 5)
		r.wantRect(row[1], 0, 0, 100, 10)
		r.wantRect(button, 0, 0, 0, 0)
		if r.box(button).Hovered() || slices.ContainsFunc(r.backend.Quads, func(q gpu.Quad) bool { return q.Center.X > -1000 }) {
			t.Errorf("a hidden button is hovered, or something is in sight: %v", r.backend.Quads)
		}
	}
}

func TestElementsShareTheDrawOrderAndInheritThemes(t *testing.T) {
	r := newRig(t)
	red, theme := gpu.RGB(255, 0, 0), ui.DefaultTheme()
	theme.Text = gpu.RGB(0, 255, 0)
	label := r.Spawn(arche.With(ui.Label{Text: "x"})) // a lower index than its panel's
	r.spawn(screen, r.sprite(1, 1), arche.With(gpu.Order{Layer: 2}))
	panel := r.spawn(screen, arche.With(ui.Box{Color: red}), arche.With(gpu.Order{Layer: 1}), arche.With(theme))
	if err := sim.Attach(r.World, label, panel, sim.KeepLocal); err != nil {
		t.Fatal(err)
	}
	r.frame()
	var tints []gpu.Color
	for _, q := range r.backend.Quads {
		tints = append(tints, q.Tint)
	}
	if want := []gpu.Color{red, theme.Text, {}}; !slices.Equal(tints, want) {
		t.Errorf("drawn in the order %v, want %v", tints, want)
	}
}

func TestAMissingFontWarnsOnceAndGivesWayToTheEmbeddedOne(t *testing.T) {
	r := newRig(t)
	r.spawn(screen, arche.With(ui.Label{Text: "ab", Font: r.Name("lost.ttf")}))
	r.frame()
	r.frame()
	if len(r.backend.Quads) != 2 || len(r.warnings) != 1 || !strings.Contains(r.warnings[0], "lost.ttf") {
		t.Errorf("%d glyphs, and warnings %q", len(r.backend.Quads), r.warnings)
	}
}

func TestAlignmentsAndLayoutsAreReadFromText(t *testing.T) {
	var align ui.Align
	var layout ui.Layout
	if align.UnmarshalText([]byte("Centre")) != nil || layout.UnmarshalText([]byte("GRID")) != nil || align != ui.Center || layout != ui.Grid {
		t.Errorf("got %v and %v", align, layout)
	}
	if err := layout.UnmarshalText([]byte("verticle")); err == nil || !strings.Contains(err.Error(), `did you mean "vertical"?`) {
		t.Errorf("got %v", err)
	}
	if text, err := align.MarshalText(); string(text) != "center" || err != nil {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestRootBoxWithASpriteIsPlacedAsANestedOneIs(t *testing.T) {
	r := newRig(t)
	corner := []arche.Value{
		arche.With(ui.Box{Anchor: geom.Vec2{X: 1, Y: 1}}),
		arche.With(gpu.Sprite{Image: r.Name(atlas.White), Size: geom.Vec2{X: 64, Y: 64}}),
	}
	root := r.spawn(screen, corner...)
	nested := r.spawn(r.spawn(screen, arche.With(ui.Box{})), corner...)
	r.frame()
	r.wantRect(root, 736, 536, 64, 64)
	r.wantRect(nested, 736, 536, 64, 64)
	for _, q := range r.backend.Quads {
		if q.Center != (geom.Vec2{X: 768, Y: 568}) {
			t.Errorf("a sprite is drawn at %v", q.Center)
		}
	}

	*arche.Edit[sim.Transform](r.World, root) = sim.At(100, 100)
	r.frame()
	r.wantRect(root, 36, 36, 64, 64)
}
