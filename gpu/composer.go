package gpu

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/message"
)

// A composer turns a pipeline's passes into a renderer's. It culls and orders once for each view, into
// memory of its own, since a pass takes only some layers and marks must be read back.
type composer struct {
	scope     *arche.Scope
	pipeline  *Pipeline
	main      *View
	stager    *stager
	resources resourceSync
	splitter  splitter

	quads   []Quad // those of each view in draw order, and the passes' images
	views   []orderedView
	layers  Layers // of the view that is being ordered
	sprites int    // among the quads
	shaded  bool   // some quad may have a material
	slack   buffer.Slack
	idle    int // frames in a row that needed none of this

	passes  []RenderPass
	parts   []part
	cleared [1 + maxTargets]bool // by TextureID, in this frame
	time    float64              // in seconds
}

// An orderedView is what one view shows.
type orderedView struct {
	view   *View
	starts [classCount + 1]int // of each class in the composer's quads
}

// A part is the image, the world or the screen space of one pass.
type part struct {
	pass       int
	material   string
	projection mgl32.Mat4
	from, to   int // the splitter's pieces
}

// timePeriod is the seconds after which a shader's time starts again. Up to there a float32 tells
// quarters of a millisecond apart.
const timePeriod = 3600

// releaseIfIdle is called in each frame that needs no composer. After a while of those it frees its
// memory, and reports true that once.
func (c *composer) releaseIfIdle() bool {
	c.idle++
	if c.idle != buffer.Patience {
		return false
	}
	c.quads, c.splitter.pieces, c.passes = nil, nil, nil
	c.resources.freeTextures()
	return true
}

// plan works out the frame's passes and quads, and returns how many quads those draw.
func (c *composer) plan(dt float32) int {
	if dt > 0 && dt < timePeriod {
		c.time = math.Mod(c.time+float64(dt), timePeriod)
	}
	if c.slack.Excessive(len(c.quads), cap(c.quads)) {
		c.quads, c.splitter.pieces, c.passes = nil, nil, nil
	}
	c.quads, c.views, c.passes, c.parts, c.sprites = c.quads[:0], c.views[:0], c.passes[:0], c.parts[:0], 0
	c.idle = 0
	c.splitter.reset()
	c.stager.marker.begin(c.stager.Stack)
	c.shaded = c.stager.marker.adoptGuests(c.stager.Stack) || c.stager.marker.all.Len() > 0
	if size := c.pipeline.Resolution; size != (image.Point{}) && !drawable(size) {
		c.scope.Warn(message.Errorf("gpu: a Resolution of %d×%d is ignored; give each side 1 to %d pixels", size.X, size.Y, maxTargetSide))
	}

	clear(c.cleared[:])
	for i := range c.pipeline.targets {
		if t := &c.pipeline.targets[i]; t.blank {
			c.open(t, image.Rectangle{})
		}
	}
	passes := c.pipeline.passes()
	for i := range passes {
		c.planPass(i, &passes[i])
	}
	if !c.cleared[WindowTexture] {
		c.open(nil, image.Rectangle{})
	}
	return c.splitter.total
}

func (c *composer) planPass(index int, pass *Pass) {
	target, size := c.pipeline.target(pass.Target), c.pipeline.pixels
	if target != nil {
		size = target.pixels
	} else if pass.Target != "" {
		c.scope.Warn(message.Errorf("gpu: pass %d is not drawn: there is no target %q; make it with AddTarget", index, pass.Target))
		return
	}
	area, ok := pass.areaIn(size)
	if !ok {
		c.scope.Warn(message.Errorf("gpu: pass %d is not drawn: its Area is %v; give it in fractions of the target, from 0 to 1", index, pass.Area))
		return
	}
	c.open(target, area)
	if area.Empty() {
		return
	}
	c.shaded = c.shaded || pass.Material != ""
	if pass.Image != "" {
		c.planImage(index, pass, Rect{Width: float32(area.Dx()), Height: float32(area.Dy())})
	}
	view := pass.view(c.main)
	if pass.World != (Layers{}) || pass.Screen != (Layers{}) {
		ordered := c.order(view)
		c.planLayers(pass, ordered.starts[:classScreen+1], &pass.World, view.projection())
		c.planLayers(pass, ordered.starts[classScreen:], &pass.Screen, projection(view.ScreenBounds()))
	}
}

// open starts a pass into a target, or into the picture if that is nil.
func (c *composer) open(t *renderTarget, area image.Rectangle) {
	c.passes = buffer.Resized(c.passes, len(c.passes)+1)
	pass := &c.passes[len(c.passes)-1]
	*pass = RenderPass{Area: area, Time: float32(c.time), Calls: pass.Calls[:0]}
	if t == nil {
		back := c.main.Background.NRGBA()
		pass.Clear, pass.Background = !c.cleared[WindowTexture], color.RGBA{back.R, back.G, back.B, math.MaxUint8}
	} else {
		pass.Target, pass.Clear, pass.Background = t.id, !c.cleared[t.id] && (t.blank || !t.Keep), t.background()
	}
	c.cleared[pass.Target] = true
}

func (c *composer) planImage(index int, pass *Pass, area Rect) {
	region, err := c.stager.assets.Region(pass.Image)
	if err != nil {
		c.scope.Warn(message.Errorf("gpu: the image of pass %d is not drawn: %w", index, err))
		return
	}
	from := len(c.splitter.pieces)
	c.quads = append(c.quads, ImageQuad(region, area, pass.Style))
	c.splitter.add(len(c.quads)-1, len(c.quads), pass.Material != "")
	c.parts = append(c.parts, part{len(c.passes) - 1, pass.Material, projection(area), from, len(c.splitter.pieces)})
}

// planLayers takes some layers of one space, whose classes start where starts says.
func (c *composer) planLayers(pass *Pass, starts []int, layers *Layers, projection mgl32.Mat4) {
	from, first := len(c.splitter.pieces), starts[0]
	for layer := math.MinInt8; layer <= math.MaxInt8; layer++ {
		at := layerClass(int8(layer)) % classCount
		if !layers.Has(int8(layer)) {
			c.splitter.add(first, starts[at], pass.Material != "")
			first = starts[at+2*classYSort]
		}
	}
	c.splitter.add(first, starts[classScreen], pass.Material != "")
	c.parts = append(c.parts, part{len(c.passes) - 1, pass.Material, projection, from, len(c.splitter.pieces)})
}

// order culls and orders what a view shows, unless an earlier pass had the same.
func (c *composer) order(view *View) *orderedView {
	if i := slices.IndexFunc(c.views, func(v orderedView) bool { return v.view == view }); i >= 0 {
		return &c.views[i]
	}
	b, first := c.stager.batcher, len(c.quads)
	c.stager.marker.reserve()
	painted := c.stager.stage(view.Bounds(), c.layersOf(view))
	_, total := b.arrange()
	c.quads, c.sprites = buffer.Resized(c.quads, first+total), c.sprites+total-painted
	b.write(c.quads[first:])

	c.views = buffer.Resized(c.views, len(c.views)+1)
	ordered := &c.views[len(c.views)-1]
	ordered.view = view
	for i, start := range b.starts {
		ordered.starts[i] = first + start
	}
	return ordered
}

// layersOf returns the layers that any pass shows through a view, or nil for all.
func (c *composer) layersOf(view *View) *Layers {
	c.layers = Layers{}
	passes := c.pipeline.passes()
	for i := range passes {
		if pass := &passes[i]; pass.view(c.main) == view {
			c.layers = c.layers.union(pass.World).union(pass.Screen)
		}
	}
	if c.layers == wholeFrame[0].World {
		return nil
	}
	return &c.layers
}

// write fills the mapped memory and gives each pass its draw calls. It returns how many there are.
func (c *composer) write(out []Quad, shading []Shading) (calls int) {
	c.splitter.split(c.scope.Parallel, c.quads, out, shading, c.stager.marker.marks)
	for i := range c.parts {
		p := &c.parts[i]
		if p.from == p.to {
			continue
		}
		first, open := c.splitter.pieces[p.from].at, span{}
		for _, piece := range c.splitter.pieces[p.from:p.to] {
			for _, next := range piece.spans {
				if both, joined := open.with(next.drawState, piece.ownMaterial); joined && open.count > 0 {
					open = span{both, open.count + next.count}
				} else {
					c.addCall(p, first, open)
					first, open = first+open.count, next
				}
			}
		}
		c.addCall(p, first, open)
	}
	for i := range c.passes {
		calls += len(c.passes[i].Calls)
	}
	return calls
}

func (c *composer) addCall(p *part, first int, s span) {
	if s.count == 0 {
		return
	}
	pass := &c.passes[p.pass]
	call := DrawCall{Batch: Batch{First: first, Count: s.count, Projection: p.projection}, Image: NoTexture}
	if s.clip != 0 {
		call.Clipped, call.Clip = true, c.stager.marker.clips.rects[s.clip-1]
	}
	if s.shown != 0 && int(s.shown) <= len(c.pipeline.targets) {
		call.Image = s.shown
	}
	name := p.material
	if !s.material.IsZero() {
		name = c.scope.Text(s.material)
	}
	if m := c.resources.material(name); m != nil {
		call.Shader, call.Uniforms, call.Textures = m.id, m.uniforms.block, m.textures
	}
	if pass.Target != WindowTexture && (call.Image == pass.Target || slices.Contains(call.Textures, pass.Target)) {
		c.scope.Warn(message.Errorf("gpu: a pass into the target %q also shows it, so there it is transparent; "+
			"leave that layer out of the pass, or draw into a second target", c.pipeline.targets[pass.Target-1].name))
	}
	pass.Calls = append(pass.Calls, call)
}
