package particle

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/internal/message"
)

// dotWidth is the size of a particle that has neither an image nor a Size.
const dotWidth = 4

// A look is the quad of an emitter's particles.
type look struct {
	quad   gpu.Quad // at the origin, for a particle of size 1
	radius float32  // that it reaches, however it is turned; 0 if there is nothing to draw
	width  float32  // of its image
	from   lookSource
}

type lookSource struct {
	image   arche.Name
	style   gpu.Style
	atlas   *atlas.Atlas
	version int
}

func (l *look) update(s *arche.Scope, art *atlas.Atlas, e *Emitter) {
	from := lookSource{e.Image, gpu.Style{Blend: e.Blend, Smooth: e.Smooth, Radius: 1}, art, art.Version()}
	if from == l.from {
		return
	}
	*l = look{from: from, width: dotWidth}
	if e.Image.IsZero() {
		l.quad = gpu.BoxQuad(gpu.Rect{X: -0.5, Y: -0.5, Width: 1, Height: 1}, from.style)
	} else if region, err := art.Region(s.Text(e.Image)); err != nil {
		s.Warn(message.Errorf("particle: particles of %q are not drawn: %w", s.Text(e.Image), err))
	} else if region.Size.X > 0 {
		l.width = float32(region.Size.X)
		height := float32(region.Size.Y) / l.width
		l.quad = gpu.ImageQuad(region, gpu.Rect{X: -0.5, Y: -height / 2, Width: 1, Height: height}, from.style)
	}
	l.radius = l.quad.Center.Len() + l.quad.Right.X*(1+l.quad.Aspect)
}
