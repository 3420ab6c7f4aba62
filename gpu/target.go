package gpu

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"example.com/throng/gpu/atlas"
	"example.com/throng/internal/message"
)

// A Target is a picture that passes draw into. Its name then works as that of an image: in a
// [Sprite], in another [Pass], or as a material's [Texture].
type Target struct {
	// Width and Height are in pixels. If both are 0 the target follows the window.
	Width, Height int
	// Scale is the resolution of a target that follows the window, up to 4: with 0.5 it has half as
	// many pixels each way. 0 means 1.
	Scale float32
	// Background is what it is cleared to; nil means transparent.
	Background color.Color
	// Keep has frames draw over what earlier ones left. Without it, the first pass into the target in
	// each frame clears it. A resize stretches what it holds.
	Keep bool
}

const (
	// A Fill names a target by a page that the atlas never has: this one plus its TextureID.
	targetPages = 128
	maxTargets  = 127 // the pages that a Fill has room for above targetPages

	maxTargetSide  = 1 << fieldBits // pixels; a Fill holds no more
	maxTargetScale = 4              // which is 16 times the window's pixels
	maxTargetBytes = 1 << 30        // of all those of fixed size
)

// A renderTarget is a target that was added. One with no name is a free place.
type renderTarget struct {
	Target
	name   string
	id     TextureID
	pixels image.Point
	blank  bool // it has yet to be cleared for the first time
}

func (t *Target) followsWindow() bool { return t.Width == 0 && t.Height == 0 }

func drawable(size image.Point) bool {
	return min(size.X, size.Y) > 0 && max(size.X, size.Y) <= maxTargetSide
}

// AddTarget makes a target, in place of any of that name. It starts out cleared, so adding a kept
// target again wipes it.
func (p *Pipeline) AddTarget(name string, target Target) error {
	if err := p.checkTarget(name, &target); err != nil {
		return message.Errorf("gpu: cannot add the target %q: %w", name, err)
	}
	i := p.targetIndex(name)
	if i < 0 {
		i = p.targetIndex("")
	}
	if i < 0 {
		i = len(p.targets)
		p.targets = append(p.targets, renderTarget{})
	}
	p.targets[i] = renderTarget{Target: target, name: name, id: TextureID(i + 1), blank: true}
	p.fitTargets()
	return nil
}

func (p *Pipeline) checkTarget(name string, t *Target) error {
	switch {
	case name == "":
		return errors.New("the empty name stands for the window")
	case !t.followsWindow() && !drawable(image.Pt(t.Width, t.Height)):
		return fmt.Errorf("it measures %d×%d; give each side 1 to %d pixels, or both 0 to follow the window", t.Width, t.Height, maxTargetSide)
	case !t.followsWindow() && t.Scale != 0:
		return errors.New("it has both a size and a Scale; give it one of them")
	case !(t.Scale >= 0 && t.Scale <= maxTargetScale):
		return fmt.Errorf("its Scale is %v; give it one from 0 to %d", t.Scale, maxTargetScale)
	}
	count, bytes := 1, 4*int64(t.Width)*int64(t.Height)
	for _, other := range p.targets {
		if other.name != "" && other.name != name {
			count, bytes = count+1, bytes+4*int64(other.Width)*int64(other.Height)
		}
	}
	if count > maxTargets || bytes > maxTargetBytes {
		return fmt.Errorf("that would make %d targets of %d MiB, and the limits are %d and %d MiB; remove some",
			count, bytes>>20, maxTargets, maxTargetBytes>>20)
	}
	return nil
}

// RemoveTarget frees a target, if there is one of that name.
func (p *Pipeline) RemoveTarget(name string) {
	if t := p.target(name); t != nil {
		*t = renderTarget{}
		p.resized.Store(true)
	}
}

func (t *renderTarget) region() atlas.Region {
	return atlas.Region{Page: targetPages + int(t.id), Texels: image.Rectangle{Max: t.pixels}, Size: t.pixels}
}

func (p *Pipeline) target(name string) *renderTarget {
	if i := p.targetIndex(name); i >= 0 && name != "" {
		return &p.targets[i]
	}
	return nil
}

func (p *Pipeline) targetIndex(name string) int {
	return slices.IndexFunc(p.targets, func(t renderTarget) bool { return t.name == name })
}

// fitTargets sizes the targets, and has sprites look up their images again if that changed any.
func (p *Pipeline) fitTargets() {
	for i := range p.targets {
		t := &p.targets[i]
		pixels := image.Pt(t.Width, t.Height)
		if t.followsWindow() {
			pixels = scaled(p.pixels, float64(orOne(t.Scale)))
			pixels = image.Pt(min(pixels.X, maxTargetSide), min(pixels.Y, maxTargetSide))
		}
		if t.name != "" && t.pixels != pixels {
			t.pixels = pixels
			p.resized.Store(true)
		}
	}
}

// background returns the colour that the target is cleared to, premultiplied.
func (t *Target) background() color.RGBA {
	if t.Background == nil {
		return color.RGBA{}
	}
	r, g, b, a := t.Background.RGBA()
	return color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
}
