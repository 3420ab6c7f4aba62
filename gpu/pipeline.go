package gpu

import (
	"image"
	"sync/atomic"

	"example.com/throng/arche"
)

// Pipeline is the resource that says how a frame is put together, and holds the targets and materials
// for that. Left alone, it draws the world and then screen space into the window. It is the player's
// own: no snapshot or save holds it, and any Output system may change it.
type Pipeline struct {
	// Passes are drawn in order. With none, one pass draws all layers of both spaces.
	Passes []Pass
	// Resolution, unless it is zero, has the game drawn at that many pixels. The picture is enlarged
	// by the largest whole number that fits the window, and centred on black.
	Resolution image.Point

	targets   []renderTarget // by TextureID, less one
	materials map[string]*material

	resized atomic.Bool // a target's region has changed since Assets last looked

	// These follow the window.
	pixels    image.Point     // of the picture, which is what passes with no target draw into
	placement image.Rectangle // of the picture in the window
}

// Install implements [arche.Installer].
func (*Pipeline) Install(w *arche.World) {
	arche.Resource[Assets](w).pipeline = arche.Resource[Pipeline](w)
}

// Traits keeps the pipeline out of hashes, snapshots and saves.
func (*Pipeline) Traits() arche.Traits { return arche.External }

// A Pass draws an image, then layers of the world, then layers of screen space, over whatever earlier
// passes drew. Any of the three may be left out.
type Pass struct {
	// View is what the pass looks through; nil means the resource. A view of the game's own follows its
	// Camera too, and takes its Size from the first pass that has it. Its Background is not used.
	View *View
	// Target names what the pass draws into; "" means the window.
	Target string
	// Area is the part of the target that the view fills, in fractions of its size: {0, 0, 0.5, 1} is
	// the left half. Zero means all of it.
	Area Rect

	// Image names an image or a target to stretch over the area, in the given Style.
	Image string
	Style Style

	// World and Screen are the layers that it draws, of the world and of screen space.
	World, Screen Layers

	// Material shades all that the pass draws, but for what has an [Effect].
	Material string
}

// wholeFrame is the pass that an empty pipeline stands for.
var wholeFrame = [...]Pass{{World: AllLayers(), Screen: AllLayers()}}

func (p *Pipeline) passes() []Pass {
	if len(p.Passes) == 0 {
		return wholeFrame[:]
	}
	return p.Passes
}

// plain reports whether the pipeline asks for nothing that a mere [Backend] lacks.
func (p *Pipeline) plain() bool {
	return len(p.Passes) == 0 && len(p.targets) == 0 && p.Resolution == image.Point{}
}

// Bounds returns a rectangle round all that the passes show of the world, given the resource [View]. A
// system that paints only what is in view should go by this.
func (p *Pipeline) Bounds(main *View) Rect {
	bounds := main.Bounds()
	for i := range p.Passes {
		if pass := &p.Passes[i]; pass.View != nil && pass.World != (Layers{}) {
			bounds = bounds.union(pass.View.Bounds())
		}
	}
	return bounds
}

// view returns the view that the pass looks through.
func (p *Pass) view(main *View) *View {
	if p.View == nil {
		return main
	}
	return p.View
}

// ownViews yields the first pass for each view that is not the resource.
func (p *Pipeline) ownViews(main *View, yield func(*Pass)) {
next:
	for i := range p.Passes {
		view := p.Passes[i].view(main)
		for j := range i {
			if p.Passes[j].View == view {
				continue next
			}
		}
		if view != main {
			yield(&p.Passes[i])
		}
	}
}
