package gpu

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/throng/arche"
	"example.com/throng/gpu/atlas"
	"example.com/throng/internal/clock"
)

// Stats is the resource that counts what the last frame drew.
type Stats struct {
	Sprites   int // that were in view, counted once for each view
	Quads     int // those sprites, and what was painted in view
	DrawCalls int
	// Backend is the part of the draw system's time that it spent waiting for the backend. With
	// software OpenGL that is nearly all of it.
	Backend time.Duration
}

// Traits marks the counts as presentation.
func (Stats) Traits() arche.Traits { return arche.Unsaved }

// A drawer is the draw system. It stages what is in view, and has the batcher write that to the
// backend in order.
type drawer struct {
	scope   *arche.Scope
	backend Backend
	view    *View
	canvas  *Canvas
	stats   *Stats
	overlay overlay
	stager  *stager
	batcher *batcher
	batches []Batch

	pipeline *Pipeline
	composer *composer // nil until a frame needs one

	uploaded *atlas.Atlas
	mipmaps  bool // as the backend was last told
	pages    []*image.RGBA
	changed  []image.Rectangle
}

func (config Config) setUpDraw(s *arche.Scope) arche.Job {
	s.OnCaller()
	b := newBatcher(s.Parallel, s.Workers())
	d := &drawer{
		scope:   s,
		backend: config.Backend,
		view:    arche.WriteResource[View](s),
		canvas:  arche.WriteResource[Canvas](s),
		stats:   arche.WriteResource[Stats](s),
		overlay: newOverlay(s),
		stager:  newStager(s, b),
		batcher: b,

		pipeline: arche.WriteResource[Pipeline](s),
	}
	assets := arche.WriteResource[Assets](s)
	return func(c *arche.Chunk) {
		if err := d.draw(assets, c.Dt()); err != nil {
			*d.stats = Stats{}
			s.Warn(fmt.Errorf("gpu: a frame was not drawn: %w", err))
		}
	}
}

func (d *drawer) draw(assets *Assets, dt float32) error {
	d.pipeline.measure(d.view, d.backend)
	d.overlay.paint(d.canvas, d.view, d.pipeline)
	d.canvas.endFrame(d.stager.orders)
	if d.view.Size.X <= 0 || d.view.Size.Y <= 0 {
		*d.stats = Stats{}
		return nil
	}
	assets.refresh()
	renderer, isRenderer := d.backend.(Renderer)
	if on := assets.Atlas.Mipmaps(); on != d.mipmaps {
		d.setMipmaps(on)
	}
	needed := !d.pipeline.plain() || d.stager.marker.needed() || d.canvas.hasMarkedGuest()
	d.stager.marker.on = needed && isRenderer
	if d.stager.marker.on {
		return d.drawPasses(renderer, assets, dt)
	}
	if needed {
		d.scope.Warn(errNoRenderer)
	}
	d.releaseIfIdle()
	return d.drawPlain(assets)
}

var errNoRenderer = errors.New("gpu: passes, targets, a fixed resolution, effects, clips and mipmaps are left out, " +
	"since the backend is not a gpu.Renderer; use opengl.Backend, or give yours those methods")

func (d *drawer) setMipmaps(on bool) {
	d.mipmaps, d.uploaded = on, nil
	if renderer, isRenderer := d.backend.(Renderer); !isRenderer {
		d.scope.Warn(errNoRenderer)
	} else if err := renderer.SetMipmaps(on); err != nil {
		d.scope.Warn(fmt.Errorf("gpu: switching mipmaps failed: %w", err))
	}
}

// drawPlain writes the quads straight into the backend's memory.
func (d *drawer) drawPlain(assets *Assets) error {
	painted := d.stager.stage(d.view.Bounds(), nil)
	inWorld, total := d.batcher.arrange()
	start := clock.Now()
	out, err := d.prepare(assets.Atlas, total)
	waited := clock.Since(start)
	if err != nil {
		d.batcher.discard()
		return err
	}
	d.batcher.write(out)

	d.batches = d.batches[:0]
	d.addBatch(0, inWorld, d.view.projection())
	d.addBatch(inWorld, total, projection(d.view.ScreenBounds()))
	start = clock.Now()
	err = d.backend.Draw(d.view.Background, d.batches)
	*d.stats = Stats{Sprites: total - painted, Quads: total, DrawCalls: len(d.batches), Backend: waited + clock.Since(start)}
	return err
}

func (d *drawer) addBatch(from, to int, projection mgl32.Mat4) {
	if from < to {
		d.batches = append(d.batches, Batch{First: from, Count: to - from, Projection: projection})
	}
}

func (d *drawer) drawPasses(renderer Renderer, assets *Assets, dt float32) error {
	if d.composer == nil {
		d.composer = &composer{scope: d.scope, pipeline: d.pipeline, main: d.view, stager: d.stager}
		d.composer.resources = resourceSync{scope: d.scope, renderer: renderer, pipeline: d.pipeline, assets: assets}
	}
	c := d.composer
	total := c.plan(dt)
	start := clock.Now()
	if err := c.resources.begin(); err != nil {
		return err
	}
	out, err := d.prepare(assets.Atlas, total)
	var shading []Shading
	if err == nil && c.shaded {
		shading, err = renderer.MapShading(total)
	}
	waited := clock.Since(start)
	if err != nil {
		return err
	}
	calls := c.write(out, shading)

	start = clock.Now()
	if err := renderer.Render(c.passes, d.pipeline.placement); err != nil {
		return err
	}
	for i := range d.pipeline.targets {
		d.pipeline.targets[i].blank = false
	}
	*d.stats = Stats{Sprites: c.sprites, Quads: total, DrawCalls: calls, Backend: waited + clock.Since(start)}
	return nil
}

// releaseIfIdle gives back what passes took, once a game has long done without them.
func (d *drawer) releaseIfIdle() {
	if d.composer != nil && d.composer.releaseIfIdle() {
		d.stager.marker.marks = nil
	}
}

// prepare uploads what is new in the atlas, which staging may have added to, and maps n quads.
func (d *drawer) prepare(a *atlas.Atlas, n int) ([]Quad, error) {
	d.pages, d.changed = d.pages[:0], d.changed[:0]
	for i := range a.Pages() {
		page, changed := a.Page(i), a.TakeChanged(i)
		if d.uploaded != a {
			changed = page.Rect
		}
		d.pages = append(d.pages, page)
		d.changed = append(d.changed, changed)
	}
	if slices.ContainsFunc(d.changed, func(r image.Rectangle) bool { return !r.Empty() }) {
		if d.composer != nil {
			d.composer.resources.invalidateImages(d.changed)
		}
		d.uploaded = nil // if the upload fails, the next one must be whole
		if err := d.backend.Upload(d.pages, d.changed); err != nil {
			return nil, err
		}
		d.uploaded = a
	}
	return d.backend.Map(n)
}
