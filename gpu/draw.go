package gpu

import (
	"fmt"
	"image"
	"slices"
	"time"

	"example.com/throng/arche"
	"example.com/throng/gpu/atlas"
)

// Stats is the resource that counts what the last frame drew.
type Stats struct {
	Sprites   int // that were in view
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

	uploaded *atlas.Atlas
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
	}
	assets := arche.WriteResource[Assets](s)
	return func(*arche.Chunk) {
		if err := d.draw(assets); err != nil {
			*d.stats = Stats{}
			s.Warn(fmt.Errorf("gpu: a frame was not drawn: %w", err))
		}
	}
}

func (d *drawer) draw(assets *Assets) error {
	d.view.measure(d.backend)
	d.overlay.paint(d.canvas, d.view)
	d.canvas.show(d.stager.orders)
	if d.view.Size.X <= 0 || d.view.Size.Y <= 0 {
		*d.stats = Stats{}
		return nil
	}
	assets.refresh()
	painted := d.stager.stage()
	inWorld, total := d.batcher.arrange()
	start := time.Now()
	out, err := d.prepare(assets.Atlas, total)
	waited := time.Since(start)
	if err != nil {
		d.batcher.discard()
		return err
	}
	d.batcher.write(out)

	d.batches = d.batches[:0]
	d.addBatch(0, inWorld, d.view.Bounds())
	d.addBatch(inWorld, total, d.view.ScreenBounds())
	start = time.Now()
	err = d.backend.Draw(d.view.Background, d.batches)
	*d.stats = Stats{Sprites: total - painted, Quads: total, DrawCalls: len(d.batches), Backend: waited + time.Since(start)}
	return err
}

func (d *drawer) addBatch(from, to int, view Rect) {
	if from < to {
		d.batches = append(d.batches, Batch{First: from, Count: to - from, Projection: projection(view)})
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
		d.pages, d.changed = append(d.pages, page), append(d.changed, changed)
	}
	if slices.ContainsFunc(d.changed, func(r image.Rectangle) bool { return !r.Empty() }) {
		d.uploaded = nil // if the upload fails, the next one must be whole
		if err := d.backend.Upload(d.pages, d.changed); err != nil {
			return nil, err
		}
		d.uploaded = a
	}
	return d.backend.Map(n)
}
