package gpu

import (
	"image"
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
)

// Guest is [Systems] for a second world, which is drawn as part of host's next frame. A game that has an
// app needs only App.Local, which is built on this.
//
// The guest uses the host's atlas, passes, targets, materials and [View], and keeps only a ScreenOrigin and
// a ScreenZoom of its own. On each layer it lies over the host's sprites. Run the guest's frame from an
// exclusive system of the host's, between "camera" and "draw".
func Guest(host *arche.World) []arche.System {
	g := &guest{
		hostView: arche.Resource[View](host), hostCanvas: arche.Resource[Canvas](host),
		hostPipeline: arche.Resource[Pipeline](host), hostAssets: arche.Resource[Assets](host),
	}
	systems := Systems(Config{Atlas: g.hostAssets.Atlas})
	for i := range systems {
		switch systems[i].Name {
		case cameraName:
			systems[i].Setup = g.setUpCamera
		case drawName:
			systems[i].Setup = g.setUpDraw
		}
	}
	return systems
}

// A guest puts a second world's quads in order, and is a [QuadSource] of them to its host.
type guest struct {
	hostView     *View
	hostCanvas   *Canvas
	hostPipeline *Pipeline
	hostAssets   *Assets

	view    *View
	stager  *stager
	quads   []Quad
	starts  [classCount + 1]int
	clips   []Rect // in the host's spaces
	marks   []mark
	effects bool
	slack   buffer.Slack
}

func (g *guest) setUpCamera(s *arche.Scope) arche.Job {
	view, pipeline, assets := arche.WriteResource[View](s), arche.WriteResource[Pipeline](s), arche.WriteResource[Assets](s)
	sameRegion := func(a, b renderTarget) bool { return a.name == b.name && a.pixels == b.pixels }
	return func(*arche.Chunk) {
		origin, zoom := view.ScreenOrigin, view.ScreenZoom
		*view = *g.hostView
		view.Camera, view.ScreenOrigin, view.ScreenZoom = arche.Entity{}, origin, zoom
		assets.Atlas, pipeline.Passes = g.hostAssets.Atlas, g.hostPipeline.Passes
		if !slices.EqualFunc(pipeline.targets, g.hostPipeline.targets, sameRegion) {
			pipeline.targets = slices.Clone(g.hostPipeline.targets)
			pipeline.resized.Store(true)
		}
	}
}

func (g *guest) setUpDraw(s *arche.Scope) arche.Job {
	s.OnCaller()
	g.view, g.stager = arche.ReadResource[View](s), newStager(s, newBatcher(s.Parallel, s.Workers()))
	canvas, assets := arche.WriteResource[Canvas](s), arche.WriteResource[Assets](s)
	return func(*arche.Chunk) {
		canvas.endFrame(g.stager.orders)
		if g.view.Size.X <= 0 || g.view.Size.Y <= 0 {
			return
		}
		assets.refresh()
		g.order()
		g.toHostScreen()
		if len(g.quads) > 0 {
			g.hostCanvas.Include(g)
		}
	}
}

func (g *guest) order() {
	m, b := g.stager.marker, g.stager.batcher
	hasRenderer := g.hostPipeline.pixels != image.Point{}
	if m.needed() && !hasRenderer {
		g.stager.scope.Warn(errNoRenderer)
	}
	m.on, g.marks, g.clips = m.needed() && hasRenderer, nil, g.clips[:0]
	if m.on {
		m.begin(g.stager.Stack)
		m.reserve()
	}
	g.stager.stage(g.hostPipeline.Bounds(g.hostView), nil)
	_, total := b.arrange()
	if g.slack.Excessive(total, cap(g.quads)) {
		g.quads = nil
	}
	g.quads, g.starts = buffer.Resized(g.quads, total), b.starts
	b.write(g.quads)
	if m.on {
		g.marks, g.clips, g.effects = m.marks[:m.used.Load()], append(g.clips, m.clips.rects...), m.all.Len() > 0
	}
}

// toHostScreen moves what is in screen space to where the host's screen camera shows it in the right place.
func (g *guest) toHostScreen() {
	from, to := g.view.ScreenOrigin, g.hostView.ScreenOrigin
	scale := orOne(g.view.ScreenZoom) / orOne(g.hostView.ScreenZoom)
	if scale == 1 && from == to {
		return
	}
	for i := g.starts[classScreen]; i < len(g.quads); i++ {
		q := &g.quads[i]
		q.Center, q.Right = q.Center.Sub(from).Scale(scale).Add(to), q.Right.Scale(scale)
	}
	clipping, done := &g.stager.marker.clips, clipID(0)
	for _, e := range clipping.clipped { // in which each rectangle's own entity comes first, and in order
		id := clipping.of(e)
		if id > done && int(id) <= len(g.clips) && g.stager.OnScreen(e) {
			r := &g.clips[id-1]
			corner := geom.Vec2{X: r.X, Y: r.Y}.Sub(from).Scale(scale).Add(to)
			*r = Rect{corner.X, corner.Y, r.Width * scale, r.Height * scale}
		}
		done = max(done, id)
	}
}

// Runs gives one run for each layer that has anything, in each space.
func (g *guest) Runs(runs []QuadRun, _ Rect) []QuadRun {
	for c := class(0); c < classCount; c += 2 * classYSort {
		if first, end := g.starts[c], g.starts[c+2*classYSort]; first < end {
			runs = append(runs, QuadRun{Key: first, Count: end - first, Layer: c.layer(), Screen: c&classScreen != 0, YSort: true, Y: float32(math.Inf(1))})
		}
	}
	return runs
}

func (g *guest) Fill(out []Quad, run QuadRun, first int) { copy(out, g.quads[run.Key+first:]) }

// markedGuests yields the guests of this frame that have an effect or a clip.
func (c *Canvas) markedGuests(yield func(*guest) bool) {
	for _, source := range c.shown.sources {
		if g, ok := source.(*guest); ok && len(g.marks) > 0 && !yield(g) {
			return
		}
	}
}

func (c *Canvas) hasMarkedGuest() bool {
	for range c.markedGuests {
		return true
	}
	return false
}

// adoptGuests adds the guests' marks and clips to the host's own, and reports whether any has an effect.
func (m *marker) adoptGuests(k *Stack) (effects bool) {
	for g := range k.canvas.markedGuests {
		for i := range g.quads {
			if q := &g.quads[i]; q.Fill&fillMarked == fillMarked {
				q.Fill += Fill(len(m.marks))
			}
		}
		var theirs, ours arche.Name // each world has its own names
		for _, adopted := range g.marks {
			if adopted.material != theirs {
				theirs, ours = adopted.material, k.scope.Name(g.stager.scope.Text(adopted.material))
			}
			adopted.material = ours
			if adopted.clip != 0 {
				adopted.clip += clipID(len(m.clips.rects))
			}
			m.marks = append(m.marks, adopted)
		}
		m.clips.rects = append(m.clips.rects, g.clips...)
		effects = effects || g.effects
	}
	m.used.Store(int64(len(m.marks)))
	return effects
}
