package gallery

import (
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// The layers of the draw order.
const (
	groundLayer = iota - 2
	shadowLayer
	figureLayer
	lightLayer
	calloutLayer

	// Only some passes see these.
	beamLayer
	occluderLayer
	sightLayer
)

// The layers of collision.
const (
	obstacles = iota
	heroes
	coins
)

const defaultZoom = 3

type (
	slime struct{}
	coin  struct{}
)

func (b builder) meadow() {
	b.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Sprite{Image: b.Name("art/meadow.png")}), arche.With(gpu.Order{Layer: groundLayer}))
	arche.Resource[collide.Bounds](b.World).Box = geom.BoxAt(geom.Vec3{}, geom.XY(330, 250))
	b.camp()
	b.forest()
	b.hero(22, 40)
	for _, at := range []geom.Vec2{{X: -66, Y: 14}, {X: 44, Y: -30}, {X: -12, Y: 40}} {
		b.slime(at.X, at.Y)
	}
	for i := range 3 {
		b.coin(-18+17*float32(i), 76, int32(i))
	}
	b.callout(-22, -58, "Sorted by y", "Walk behind a tree")
	b.callout(4, -24, "Light, embers and sound", "It casts shadows, and is heard by distance")
	b.callout(104, -15, "Picking", "Click anything")
	b.callout(-59, 76, "Collider overlay", "Solids green, triggers yellow")
	b.callout(68, 76, "A following camera", "The cards are in screen space")
}

// figure spawns something that stands at (x, y) and casts a shadow of the given width.
func (b builder) figure(image string, x, y, shadow float32) arche.Entity {
	e := b.Spawn(
		arche.With(sim.At(x, y)), arche.With(gpu.Sprite{Image: b.Name(image)}),
		arche.With(gpu.Anchor{Point: geom.Vec2{Y: 0.5}}), arche.With(gpu.Order{Layer: figureLayer, YSort: true}))
	b.child(e, arche.With(sim.At(0, -2)), arche.With(gpu.Order{Layer: shadowLayer}), arche.With(gpu.Sprite{
		Image: b.Name(glowImage), Size: geom.Vec2{X: 2 * shadow, Y: 0.9 * shadow},
		Tint: gpu.RGB(10, 14, 50), Blend: gpu.Multiply, Smooth: true,
	}))
	return e
}

func (b builder) prop(frame string, x, y, shadow float32) arche.Entity {
	return b.figure(propSheet+"#"+frame, x, y, shadow)
}

// solid gives e a collider at its feet.
func (b builder) solid(e arche.Entity, shape collide.Collider) arche.Entity {
	shape.Offset.Y = -shape.Size.Y / 2
	b.Add(e, arche.With(shape))
	return e
}

func (b builder) camp() {
	b.g.Fire = b.solid(b.prop("fire", 0, 12, 14), collide.Box(geom.XY(16, 6)))
	b.Add(b.g.Fire, arche.With(gpu.Play(b.Name(propSheet+"#fire"))),
		arche.With(audio.Source{Sound: b.Name(fireSound), Volume: 1, Range: 150, Loop: true}))
	b.Add(b.g.Fire, arche.With(light{Height: 8, Radius: 75, Color: gpu.RGBA(255, 130, 50, 150)}))
	for _, at := range []geom.Vec2{{X: -78, Y: 34}, {X: 74, Y: -32}} {
		b.Add(b.prop("lamp", at.X, at.Y, 8), arche.With(light{Height: 20, Radius: 32, Color: gpu.RGBA(255, 200, 100, 150)}))
	}
	b.g.Picked = b.solid(b.prop("crate", 104, 4, 14), collide.Box(geom.XY(12, 8)))
	b.solid(b.prop("rock", -30, 8, 16), collide.Box(geom.XY(16, 7)))
	b.prop("mushroom", 30, 6, 7)
	b.prop("mushroom", 37, 10, 7)
	b.prop("bush", -55, -27, 18)
	b.prop("rock", -78, -35, 16)
	b.prop("bush", 122, 34, 18)
	b.prop("bush", 44, -52, 18)
	for _, at := range []geom.Vec2{{X: -68, Y: -30}, {X: 112, Y: -36}} {
		b.solid(b.prop("maple", at.X, at.Y, 34), collide.Box(geom.XY(10, 5)))
	}
}

// forest plants trees all round, but for the clearing, the road and the pond.
func (b builder) forest() {
	random, kinds := arche.NewRand(7), []string{"oak", "pine", "oak", "pine", "maple"}
	for y := -230; y <= 270; y += 44 {
		for x := -370; x <= 370; x += 46 {
			at := geom.XY(float32(x+random.IntN(30)), float32(y+random.IntN(24)))
			kind := kinds[random.IntN(len(kinds))]
			clearing := at.X > -100 && at.X < 175 && at.Y > -56 && at.Y < 140
			if road := at.Y > -20 && at.Y < 60; !clearing && !road {
				b.solid(b.prop(kind, at.X, at.Y, 32), collide.Box(geom.XY(8, 5)))
			}
		}
	}
}

func (b builder) walker(e arche.Entity, clip string, layer uint8) {
	feet := collide.Circle(5)
	feet.Layer, feet.Solid, feet.Offset.Y = layer, 1<<obstacles|1<<heroes, -4
	b.Add(e, arche.With(gpu.Play(b.Name(clip))), arche.With(feet),
		arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1}), arche.With(interp.History{}))
}

func (b builder) hero(x, y float32) {
	b.g.Hero = b.figure(heroSheet, x, y, 14)
	b.walker(b.g.Hero, heroSheet+"#idle", heroes)
	b.Add(b.g.Hero, arche.With(gpu.Camera{Zoom: defaultZoom}), arche.With(audio.Listener{}))
	view := arche.Resource[gpu.View](b.World)
	view.Camera, view.Center, view.Background = b.g.Hero, geom.Vec2{X: x, Y: y - 11}, gpu.RGB(29, 61, 63)
}

func (b builder) slime(x, y float32) {
	tints := [...]gpu.Color{gpu.RGB(120, 230, 170), gpu.RGB(255, 150, 200), gpu.RGB(130, 190, 255), gpu.RGB(255, 220, 120)}
	e := b.figure(slimeSheet, x, y, 13)
	b.walker(e, slimeSheet+"#hop", obstacles)
	b.Add(e, arche.With(slime{}), arche.With(gpu.Sprite{Image: b.Name(slimeSheet), Tint: tints[b.g.Slimes%int64(len(tints))]}))
	b.g.Slimes++
}

func (b builder) coin(x, y float32, frame int32) {
	spin := gpu.Play(b.Name(propSheet + "#coin"))
	spin.Frame = frame
	touch := collide.Circle(7)
	touch.Offset.Y, touch.Layer, touch.Solid, touch.Trigger = -7, coins, 0, 1<<heroes
	b.Add(b.prop("coin", x, y, 8), arche.With(coin{}), arche.With(touch), arche.With(spin))
}

// callout puts a caption in the world, at a size that suits the default zoom.
func (b builder) callout(x, y float32, title, text string) {
	const pixel = 1.0 / defaultZoom
	theme := ui.DefaultTheme()
	theme.Radius, theme.Panel = 4*pixel, theme.Panel.Fade(0.9)
	// The second line sizes the panel, and the title goes over its empty first.
	tag := b.Spawn(arche.With(sim.At(x, y)), arche.With(theme), arche.With(gpu.Order{Layer: calloutLayer}),
		arche.With(ui.Box{Anchor: geom.Vec2{X: 0.5, Y: 1}}), arche.With(ui.Panel{Framed: true, Padding: 7 * pixel}),
		arche.With(ui.Label{Text: "\n" + text, Size: 12 * pixel, Color: muted()}))
	b.child(tag, arche.With(ui.Box{Y: -pixel}), arche.With(ui.Label{Text: title, Size: 12 * pixel, Font: b.Name(boldFont)}))
}
