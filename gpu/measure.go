package gpu

import (
	"image"
	"math"

	"example.com/throng/sim/geom"
)

// measure fits the picture, the targets and the views to the window.
func (p *Pipeline) measure(main *View, backend Backend) {
	main.measure(backend)
	renderer, ok := backend.(Renderer)
	if !ok || main.Size.X <= 0 || main.Size.Y <= 0 {
		return
	}
	p.pixels = renderer.Pixels()
	p.placement = image.Rectangle{Max: p.pixels}
	if drawable(p.Resolution) {
		p.pixels, p.placement = p.Resolution, enlarged(p.Resolution, p.pixels)
		main.corner = vec2Of(p.placement.Min, main.Density)
		main.enlargement = float32(p.placement.Dx()) / float32(p.pixels.X) / main.Density
		main.Size, main.Density = vec2Of(p.pixels, 1), 1
	}
	p.fitTargets()
	p.ownViews(main, func(pass *Pass) { p.fitView(pass, main) })
}

// enlarged returns where in a window a picture goes. Only one that is too large gets a fractional scale.
func enlarged(picture, window image.Point) image.Rectangle {
	scale := min(float64(window.X)/float64(picture.X), float64(window.Y)/float64(picture.Y))
	if scale >= 1 {
		scale = math.Floor(scale)
	}
	size := scaled(picture, scale)
	corner := window.Sub(size).Div(2)
	return image.Rectangle{corner, corner.Add(size)}
}

// fitView gives a pass's own view the size of its area. A target that follows the window has the
// window's screen units, and any other has one to a pixel.
func (p *Pipeline) fitView(pass *Pass, main *View) {
	view, target := pass.View, p.target(pass.Target)
	pixels, units := p.pixels, main.Size
	view.corner, view.enlargement = main.corner, main.enlargement
	if target != nil {
		pixels = target.pixels
		if !target.followsWindow() {
			units, view.corner, view.enlargement = vec2Of(pixels, 1), geom.Vec2{}, 1
		}
	}
	if area, ok := pass.areaIn(pixels); ok {
		view.Density = float32(pixels.X) / units.X
		view.Size = geom.Vec2{X: float32(area.Dx()) / view.Density, Y: float32(area.Dy()) * units.Y / float32(pixels.Y)}
		offset := vec2Of(area.Min, view.Density/orOne(view.enlargement))
		view.corner = geom.Vec2{X: view.corner.X + offset.X, Y: view.corner.Y + offset.Y}
	}
}

// areaIn returns the pixels that the pass covers in a target of the given size, and whether its Area
// makes sense. Each edge is rounded by itself, so that areas that meet leave no gap.
func (p *Pass) areaIn(size image.Point) (image.Rectangle, bool) {
	const slop = 1e-5 // thirds need not add up to exactly 1
	a := p.Area
	if a == (Rect{}) {
		return image.Rectangle{Max: size}, true
	}
	if !(a.X >= -slop && a.Y >= -slop && a.Width >= 0 && a.Height >= 0 && a.X+a.Width <= 1+slop && a.Y+a.Height <= 1+slop) {
		return image.Rectangle{}, false
	}
	at := func(share float32, side int) int { return int(math.Round(float64(share) * float64(side))) }
	return image.Rect(at(a.X, size.X), at(a.Y, size.Y), at(a.X+a.Width, size.X), at(a.Y+a.Height, size.Y)), true
}

// scaled never returns less than a pixel.
func scaled(size image.Point, scale float64) image.Point {
	side := func(n int) int { return max(1, int(math.Round(float64(n)*scale))) }
	return image.Pt(side(size.X), side(size.Y))
}

func vec2Of(pixels image.Point, density float32) geom.Vec2 {
	return geom.Vec2{X: float32(pixels.X) / density, Y: float32(pixels.Y) / density}
}
