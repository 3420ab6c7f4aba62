package gallery

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// The cards are made for a view of this size, and screen space is zoomed to suit any other.
const (
	viewWidth, viewHeight = 1280, 720

	gap         = 12
	columnWidth = 272
	shelfHeight = 182

	// What the cards leave of the view is the meadow's.
	sideWidth, bottomHeight = columnWidth + 2*gap, shelfHeight + 2*gap
)

func muted() gpu.Color { return gpu.RGB(150, 160, 184) }
func gold() gpu.Color  { return gpu.RGB(255, 200, 100) }

// cards returns the box that the cards are placed in.
func (b builder) cards() arche.Entity {
	theme := ui.DefaultTheme()
	theme.FontSize, theme.Panel = 14, gpu.RGB(22, 25, 39)
	screen := b.child(arche.Entity{}, arche.With(ui.Box{}), arche.With(theme))
	for _, wall := range []ui.Box{
		{Width: sideWidth}, {Width: sideWidth, Anchor: geom.Vec2{X: 1}}, {Height: gap}, {Height: bottomHeight, Anchor: geom.Vec2{Y: 1}},
	} {
		wall.Color = gpu.RGB(10, 12, 20)
		b.child(screen, arche.With(wall))
	}
	root := b.child(screen, arche.With(ui.Panel{Padding: gap}))
	b.titleCard(root, ui.Box{Width: columnWidth, Height: 68})
	b.widgetCard(root, ui.Box{Y: 80, Width: columnWidth, Height: 226})
	b.textCard(root, ui.Box{Y: 318, Width: columnWidth, Height: 184})
	b.inputCard(root, ui.Box{Width: columnWidth, Height: shelfHeight, Anchor: geom.Vec2{Y: 1}})
	b.audioCard(root, ui.Box{Width: columnWidth, Height: shelfHeight, Anchor: geom.Vec2{X: 1, Y: 1}})

	shelf := b.child(root, arche.With(ui.Panel{Layout: ui.Horizontal, Spacing: 7}),
		arche.With(ui.Box{Width: viewWidth - 2*columnWidth - 4*gap, Height: shelfHeight, Anchor: geom.Vec2{X: 0.5, Y: 1}}))
	b.spriteCard(shelf)
	b.sheetCard(shelf)
	b.Add(b.card(shelf, ui.Box{}, "Atlas", "Images and glyphs share a texture", 96), arche.With(atlasExhibit))
	b.Add(b.card(shelf, ui.Box{}, "Blending", "Alpha, additive and multiply", 96), arche.With(blendExhibit))
	b.Add(b.card(shelf, ui.Box{}, "Shapes", "Lines, boxes and circles", 96), arche.With(shapeExhibit))
	return root
}

// card spawns a frame with a title and a caption, and returns the box of the given height below those.
func (b builder) card(parent arche.Entity, box ui.Box, title, caption string, height float32) arche.Entity {
	card := b.child(parent, arche.With(box), arche.With(ui.Panel{Framed: true, Padding: 14}))
	b.child(card, arche.With(ui.Box{Y: -3}), arche.With(ui.Label{Text: title, Font: b.Name(boldFont), Size: 15}))
	b.child(card, arche.With(ui.Box{Y: 17}), arche.With(ui.Label{Text: caption, Size: 12, Color: muted(), Wrap: true}))
	return b.child(card, arche.With(ui.Box{Height: height, Anchor: geom.Vec2{Y: 1}}))
}

func (b builder) stack(e arche.Entity, layout ui.Layout, spacing float32) arche.Entity {
	b.Add(e, arche.With(ui.Panel{Layout: layout, Spacing: spacing}))
	return e
}

func (b builder) row(parent arche.Entity, spacing float32) arche.Entity {
	return b.stack(b.child(parent), ui.Horizontal, spacing)
}

func text(s string) arche.Value { return arche.With(ui.Label{Text: s}) }

func (b builder) titleCard(root arche.Entity, box ui.Box) {
	card := b.child(root, arche.With(box), arche.With(ui.Panel{Framed: true, Padding: 12}))
	b.child(card, arche.With(ui.Box{Anchor: geom.Vec2{Y: 0.5}}), arche.With(sim.At(0, 0).Scaled(3, 3)), b.sprite(propSheet+"#gem"))
	b.child(card, arche.With(ui.Box{X: 52, Y: -3}), arche.With(ui.Label{Text: "Throng", Font: b.Name(boldFont), Size: 24}))
	b.child(card, arche.With(ui.Box{X: 52, Y: 29}), arche.With(ui.Label{Text: "All that a player sees and hears", Size: 12, Color: muted()}))
}

func (b builder) widgetCard(root arche.Entity, box ui.Box) {
	body := b.stack(b.card(root, box, "Widgets", "Their handlers run in the next tick", 154), ui.Vertical, 8)
	buttons := b.row(body, 8)
	b.child(buttons, arche.With(ui.Button{Handler: b.Name("add slime")}), text("Add a slime"), arche.With(ui.Box{Color: gpu.RGB(58, 112, 222)}))
	b.g.Clear = b.child(buttons, arche.With(ui.Button{Handler: b.Name("clear slimes")}), text("Clear"))
	checks := b.row(body, 8)
	b.g.Colliders = b.child(checks, arche.With(ui.Checkbox{Checked: true}), text("Colliders"))
	b.g.Smooth = b.child(checks, arche.With(ui.Checkbox{Checked: true}), text("Soft camera"))
	b.g.Zoom = b.child(body, arche.With(ui.Slider{Value: defaultZoom, Min: 2, Max: 6, Step: 0.1}), text("Zoom {.1}×"))
	b.g.CoinBar = b.child(body, arche.With(ui.Progress{}), arche.With(ui.Label{Text: "{} of {} coins", Size: 12, Shadow: true}),
		arche.With(ui.Box{Height: 20, AlignY: ui.End, Color: gpu.RGB(204, 138, 46)}))
}

func (b builder) textCard(root arche.Entity, box ui.Box) {
	body := b.card(root, box, "Text", "UTF-8, in any TrueType or OpenType font", 116)
	b.child(body, arche.With(ui.Label{Text: "Grüße · Привет · Γειά", Size: 22, Color: gold()}))
	b.child(body, arche.With(ui.Box{Y: 31}), arche.With(ui.Label{Text: "√2 ≈ 1.414   π ≠ 22/7   ♪ ♥", Font: b.Name(monoFont), Color: gpu.RGB(126, 220, 245)}))
	columns := b.stack(b.child(body, arche.With(ui.Box{Height: 60, Anchor: geom.Vec2{Y: 1}})), ui.Horizontal, 8)
	for i, words := range []string{"Lines wrap and keep to the left,", "or stay in the middle of their box,", "or line up along its right edge."} {
		b.child(columns, arche.With(ui.Label{Text: words, Size: 12, Wrap: true, AlignX: ui.Start + ui.Align(i)}))
	}
}

func (b builder) inputCard(root arche.Entity, box ui.Box) {
	body := b.card(root, box, "Input", "Keys, mouse and gamepad work named actions. A recorded run replays exactly.", 96)
	keys := b.child(body, arche.With(ui.Box{Width: 102, Height: 66}), arche.With(ui.Panel{Layout: ui.Grid, Columns: 3, Spacing: 5}))
	for _, key := range [][2]string{{}, {"W", "up"}, {}, {"A", "left"}, {"S", "down"}, {"D", "right"}} {
		b.keycap(b.child(keys, arche.With(ui.Box{})), key[0], key[1])
	}
	b.keycap(b.child(body, arche.With(ui.Box{Width: 102, Height: 25, Y: 71})), "Space", "slime")
	right := b.child(body, arche.With(ui.Box{Width: 130, Anchor: geom.Vec2{X: 1}}))
	b.child(right, arche.With(ui.Box{Width: 66, Anchor: geom.Vec2{X: 0.5}}), arche.With(stickExhibit))
	b.g.Pointer = b.child(right, arche.With(ui.Box{Y: -5, Anchor: geom.Vec2{X: 0.5, Y: 1}}),
		arche.With(ui.Label{Text: "pointer {}, {}", Size: 12, Color: muted()}))
}

func (b builder) keycap(e arche.Entity, legend, action string) {
	if legend != "" {
		b.Add(e, arche.With(keycap{action}), arche.With(ui.Panel{Framed: true}), arche.With(ui.Label{Text: legend, Size: 12, AlignX: ui.Center}))
	}
}

func (b builder) audioCard(root arche.Entity, box ui.Box) {
	body := b.stack(b.card(root, box, "Audio", "One sound, at five pitches and pans", 110), ui.Vertical, 8)
	notes := b.row(body, 6)
	for i, pitch := range []float32{1, 9. / 8, 5. / 4, 3. / 2, 5. / 3} {
		b.child(notes, arche.With(ui.Button{Handler: b.Name("play note")}), arche.With(note{pitch, float32(i-2) / 2}), text("CDEGA"[i:i+1]))
	}
	loop := b.row(body, 8)
	b.g.Crackle = b.child(loop, arche.With(ui.Checkbox{Checked: true}), text("Campfire loop"))
	b.g.Voices = b.child(loop, arche.With(ui.Label{Text: "voices: {}", Size: 12, Color: muted(), AlignX: ui.End}))
	b.g.Volume = b.child(body, arche.With(ui.Slider{Value: 70, Max: 100, Step: 1}), text("Volume {}%"))
}

func (b builder) sprite(image string) arche.Value {
	return arche.With(gpu.Sprite{Image: b.Name(image)})
}

func (b builder) spriteCard(shelf arche.Entity) {
	grid := b.stack(b.card(shelf, ui.Box{}, "Sprites", "Flip, turn, tint, crop and filter", 96), ui.Grid, 0)
	hero, twice := b.Name(heroSheet), arche.With(sim.At(0, 0).Scaled(2, 2))
	b.child(grid, twice, arche.With(gpu.Sprite{Image: hero}))
	b.child(grid, twice, arche.With(gpu.Sprite{Image: hero, FlipX: true, FlipY: true}))
	b.child(grid, arche.With(sim.At(0, 0).Scaled(2, 2).Turned(math.Pi)), b.sprite(propSheet+"#arrow"), arche.With(sim.Spin{Angular: geom.XYZ(0, 0, 1)}))
	b.child(grid, twice, arche.With(gpu.Sprite{Image: b.Name(slimeSheet), Tint: gold()}))
	b.child(grid, twice, arche.With(gpu.Sprite{Image: hero}), arche.With(gpu.Crop{Y: 3, Width: 16, Height: 12}))
	b.child(grid, twice, arche.With(gpu.Sprite{Image: hero, Smooth: true}))
}

func (b builder) sheetCard(shelf arche.Entity) {
	grid := b.stack(b.card(shelf, ui.Box{}, "Animation", "Aseprite, grids and TexturePacker", 96), ui.Grid, 0)
	for _, clip := range []string{heroSheet + "#walk", slimeSheet + "#hop", propSheet + "#fire", propSheet + "#coin"} {
		b.child(grid, arche.With(sim.At(0, 0).Scaled(2, 2)), b.sprite(clip), arche.With(gpu.Play(b.Name(clip))))
	}
}
