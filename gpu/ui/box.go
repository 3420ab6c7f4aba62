package ui

import (
	"fmt"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A Box places an element. Panels, labels and widgets bring one at its zero value.
//
// A box that a [Panel] deals a slot to is placed in it by AlignX and AlignY. Any other is placed by
// Anchor, in its parent's box or else in the view. If the outermost box or an ancestor of it has a
// transform, it is placed around that point instead, and follows it.
type Box struct {
	// X and Y move it from where it would be.
	X, Y float32
	// Width and Height are its size. At 0 that is the size of its text, widget or sprite; an element
	// with none of those fills the room that it is given.
	Width, Height float32
	// Anchor is the point that the box and its parent have in common, in fractions of their sizes:
	// {0, 0} is the top left corner, {0.5, 0.5} the middle and {1, 1} the bottom right.
	Anchor geom.Vec2
	// AlignX and AlignY place it in a slot.
	AlignX, AlignY Align
	// Color is that of a framed panel, a button's face or another widget's accent, in place of the
	// theme's. It fills any other box. The zero value changes nothing, unless White is set.
	Color gpu.Color
	// White makes a Color of zero mean what it does elsewhere: opaque white.
	White bool
	// Hidden hides it and all below it. It then takes no slot.
	Hidden bool

	rect                            gpu.Rect
	hovered, held, clicked, focused bool
	lentTransform                   bool // its transform is only there for its sprite, and says nothing of its place
}

// Rect returns where the last frame placed the box, which is empty if it was hidden.
func (b Box) Rect() gpu.Rect { return b.rect }

// Hovered reports whether this is the topmost enabled widget under the pointer. Like all of a box
// it is presentation: game rules belong in a handler.
func (b Box) Hovered() bool { return b.hovered }

// Held reports whether the left mouse button went down on this widget and is still down.
func (b Box) Held() bool { return b.held }

// Clicked reports whether this widget was released while held and hovered, or operated by a key, in this frame.
func (b Box) Clicked() bool { return b.clicked }

// Focused reports whether this widget has its [Menu]'s focus, so that the keys and the gamepad act on it.
func (b Box) Focused() bool { return b.focused }

// colorOr returns the box's colour, if it has one.
func (b Box) colorOr(usual gpu.Color) gpu.Color {
	if b.colored() {
		return b.Color
	}
	return usual
}

func (b Box) colored() bool { return b.White || b.Color != gpu.Color{} }

// Traits implements [arche.Traited].
func (Box) Traits() arche.Traits { return arche.Presentation }

// Install implements [arche.Installer]. An element with no [gpu.Order] of its own is given one that
// draws it over its parent, and one with a sprite the transform that a sprite needs.
func (Box) Install(w *arche.World) { arche.OnAdd[Box](w, makeDrawable) }

func makeDrawable(w *arche.World, e arche.Entity) {
	if w.Has(e, arche.TypeOf[gpu.Sprite]()) && !w.Has(e, arche.TypeOf[sim.Transform]()) {
		w.Add(e, arche.With(sim.At(0, 0)))
		if b := arche.Edit[Box](w, e); b != nil {
			b.lentTransform = true
			w.Add(e, arche.With(interp.Pose{})) // for layout to move, which a root would lack
		}
	}
	if !w.Has(e, arche.TypeOf[gpu.Order]()) {
		w.Add(e, arche.With(gpu.Order{Inherit: true}))
	}
}

func needsBox() []arche.Type { return []arche.Type{arche.TypeOf[Box]()} }

// Spawn makes an element or a sprite as the last child of parent, drawn over it. With the zero
// Entity for a parent it makes a root in screen space. It panics if parent has been despawned.
func Spawn(w *arche.World, parent arche.Entity, values ...arche.Value) arche.Entity {
	e := w.Spawn(values...)
	makeDrawable(w, e)
	if parent.IsZero() {
		w.Add(e, arche.With(gpu.Screen{}))
		return e
	}
	if err := sim.Attach(w, e, parent, sim.KeepLocal); err != nil {
		panic(fmt.Errorf("ui: Spawn needs a living parent, or the zero Entity for the screen: %w", err))
	}
	return e
}
