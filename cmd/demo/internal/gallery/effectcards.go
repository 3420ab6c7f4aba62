package gallery

import (
	"math"

	"example.com/throng/app/tween"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/particle"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A stage is the part of a small card that is below its title.
const stageWidth, stageHeight = 116, 68

// effectCards fills the right column.
func (b builder) effectCards(root arche.Entity) {
	const switchesHeight, spacing = 62, 8
	right := geom.Vec2{X: 1}
	switches := b.child(root, arche.With(ui.Box{Width: columnWidth, Height: switchesHeight, Anchor: right}),
		arche.With(ui.Panel{Framed: true, Padding: 8, Layout: ui.Grid, Columns: 2, Spacing: spacing}))
	b.g.Lights = b.child(switches, arche.With(ui.Checkbox{Checked: true}), text("Lights"))
	b.g.Turn = b.child(switches, arche.With(ui.Checkbox{}), text("Turn the view"))
	b.g.Coarse = b.child(switches, arche.With(ui.Checkbox{}), text("Low resolution"))
	b.g.Reload = b.child(switches, arche.With(ui.Checkbox{}), text("Reload files"))

	const top = switchesHeight + spacing
	grid := b.child(root, arche.With(ui.Box{Y: top, Width: columnWidth, Height: viewHeight - shelfHeight - 3*gap - top, Anchor: right}),
		arche.With(ui.Panel{Layout: ui.Grid, Columns: 2, Spacing: spacing}))
	b.screen(b.stage(grid, "Views and passes"), viewsTarget)
	b.screen(b.stage(grid, "Targets, one kept"), minimapTarget)
	b.materials(b.stage(grid, "Materials"))
	b.fountain(b.stage(grid, "Particles"))
	b.tweens(b.stage(grid, "Tweens"))
	b.list(b.stage(grid, "Clipping"))
	b.families(b.stage(grid, "Hiding, lifetimes"))
	mipmaps := b.stage(grid, "Mipmaps")
	b.Add(mipmaps, arche.With(mipmapExhibit))
	b.legend(mipmaps, 29, 63, "with")
	b.legend(mipmaps, 87, 63, "without")
}

func (b builder) stage(grid arche.Entity, title string) arche.Entity {
	card := b.child(grid, arche.With(ui.Panel{Framed: true, Padding: 8}))
	b.child(card, arche.With(ui.Box{Y: -2}), arche.With(ui.Label{Text: title, Font: b.Name(boldFont), Size: 13}))
	return b.child(card, arche.With(ui.Box{Height: stageHeight, Anchor: geom.Vec2{Y: 1}}))
}

func (b builder) legend(stage arche.Entity, x, y float32, words string) {
	b.child(stage, arche.With(sim.At(x, y)), arche.With(legend{words}))
}

func (b builder) screen(stage arche.Entity, target string) {
	b.child(stage, arche.With(sim.At(stageWidth/2, stageHeight/2)),
		arche.With(gpu.Sprite{Image: b.Name(target), Size: geom.Vec2{X: stageWidth}, Smooth: true}))
}

func (b builder) materials(stage arche.Entity) {
	for i, effect := range []gpu.Effect{
		{Material: b.Name(gpu.Flash)},
		{Material: b.Name(gpu.Outline), Color: gold(), Margin: 1},
		{Material: b.Name(paletteMaterial), Values: [4]float32{1}},
		{Material: b.Name(rippleMaterial), Margin: 2},
	} {
		x := 12 + 31*float32(i)
		b.child(stage, arche.With(sim.At(x, 28).Scaled(2, 2)), b.sprite(heroSheet), arche.With(effect))
		b.legend(stage, x, 62, [...]string{"flash", "outline", "swap", "own"}[i])
	}
}

func (b builder) fountain(stage arche.Entity) {
	b.child(stage, arche.With(sim.At(stageWidth/2, stageHeight-4)), arche.With(particle.Emitter{
		Rate: 300, Lifetime: particle.Between(0.8, 1.15), Direction: -math.Pi / 2, Spread: 0.5,
		Speed: particle.Between(170, 200), Gravity: geom.Vec2{Y: 310}, Size: particle.Between(2, 4), SizeCurve: []float32{0.6, 1, 1.4},
		Colors: []gpu.Color{gpu.RGB(230, 245, 255), gpu.RGB(70, 150, 255), gpu.RGBA(170, 70, 255, 0)}, Blend: gpu.Additive,
	}))
}

func (b builder) embers() {
	b.child(b.g.Fire, arche.With(sim.At(0, -12)), arche.With(gpu.Order{Layer: lightLayer}), arche.With(particle.Emitter{
		Rate: 24, Lifetime: particle.Between(0.8, 1.8), Area: geom.Vec2{X: 9, Y: 4}, Direction: -math.Pi / 2, Spread: 1,
		Speed: particle.Between(10, 24), Gravity: geom.Vec2{X: 8}, Size: particle.Between(0.8, 1.8), SizeCurve: []float32{1, 1, 0.3},
		Colors: []gpu.Color{gpu.RGB(255, 240, 160), gpu.RGB(255, 130, 40), gpu.RGBA(200, 40, 0, 0)}, Blend: gpu.Additive,
	}))
}

func (b builder) tweens(stage arche.Entity) {
	for i, ease := range []tween.Ease{tween.Linear, tween.InCubic, tween.OutBack, tween.OutBounce} {
		y := 9 + 17*float32(i)
		b.legend(stage, 24, y, ease.String())
		timer := tween.Timer{Seconds: 1.5, Ease: ease, Yoyo: true, Loop: true}
		b.child(stage, arche.With(sim.At(60, y)), b.sprite(propSheet+"#gem"),
			arche.With(tween.Move{From: geom.XY(60, y), To: geom.XY(106, y), Timer: timer}))
	}
}

// list scrolls rows through a box that clips them.
func (b builder) list(stage arche.Entity) {
	const rowHeight = 22
	items := []string{"Lantern", "Rope", "Three apples", "A bent key", "Map of the wood", "Spare socks"}
	b.Add(stage, arche.With(gpu.Clip{}))
	timer := tween.Timer{Seconds: 3.3, Ease: tween.InOutSine, Yoyo: true, Loop: true}
	rows := b.child(stage, arche.With(sim.At(0, 0)), arche.With(tween.Move{To: geom.XY(0, stageHeight-rowHeight*float32(len(items))), Timer: timer}))
	for i, item := range items {
		b.child(rows, arche.With(ui.Box{Y: rowHeight * float32(i), Width: stageWidth, Height: rowHeight - 2, Color: gpu.RGB(46, 54, 80)}),
			arche.With(ui.Label{Text: item, Size: 12, AlignX: ui.Center, AlignY: ui.Center}))
	}
}

// families are two figures that take turns to vanish with all that they carry, beside coins that don't last.
func (b builder) families(stage arche.Entity) {
	for i, image := range []string{heroSheet, slimeSheet} {
		figure := b.child(stage, arche.With(sim.At(16+38*float32(i), 44).Scaled(2, 2)), b.sprite(image), arche.With(gpu.Visibility{}))
		b.child(figure, arche.With(sim.At(0, -16).Scaled(0.5, 0.5)), b.sprite(propSheet+"#gem"))
		b.child(figure, arche.With(sim.At(7, 4).Scaled(0.5, 0.5)), b.sprite(propSheet+"#lamp"))
	}
	b.g.Mint = b.child(stage, arche.With(sim.At(98, stageHeight-8)))
}
