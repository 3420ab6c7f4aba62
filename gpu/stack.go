package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/interp"
	"example.com/throng/sim"
)

// A Stack is a system's handle for asking where entities are drawn and which is on top. It answers
// for sprites as they are now, and for a [Canvas] as it was in the last frame. All of that is
// presentation, so ask in an Output system and let the answer reach the ticks as input.
type Stack struct {
	scope     *arche.Scope
	assets    *Assets
	canvas    *Canvas
	view      *View
	all       spriteQuery
	unsampled *unsampled

	sprites    arche.Finder[Sprite]
	crops      arche.Finder[Crop]
	anchors    arche.Finder[Anchor]
	orders     arche.Finder[Order]
	screens    arche.Finder[Screen]
	clips      arche.Finder[Clip]
	visibility arche.Finder[Visibility]
	transforms arche.Finder[sim.Transform]
	poses      arche.Finder[interp.Pose]
	parents    arche.Finder[sim.Parent]
}

// NewStack lets a system read everything that decides the draw order. Call it in Setup.
func NewStack(s *arche.Scope) *Stack {
	q := s.Query()
	arche.ReadResource[Pipeline](s) // an image may be a target
	return &Stack{
		scope:     s,
		assets:    arche.ReadResource[Assets](s),
		canvas:    arche.ReadResource[Canvas](s),
		view:      arche.ReadResource[View](s),
		all:       newSpriteQuery(q),
		unsampled: arche.ReadResource[unsampled](s),

		sprites:    arche.Lookup[Sprite](q),
		crops:      arche.Lookup[Crop](q),
		anchors:    arche.Lookup[Anchor](q),
		orders:     arche.Lookup[Order](q),
		screens:    arche.Lookup[Screen](q),
		clips:      arche.Lookup[Clip](q),
		visibility: arche.Lookup[Visibility](q),
		transforms: arche.Lookup[sim.Transform](q),
		poses:      arche.Lookup[interp.Pose](q),
		parents:    arche.Lookup[sim.Parent](q),
	}
}

// Above reports whether a comes after b in the draw order. Neither needs anything to draw.
func (k *Stack) Above(a, b arche.Entity) bool {
	k.assets.refresh()
	rankA, rankB := k.rank(a), k.rank(b)
	return rankA.compare(&rankB) > 0
}

// OnScreen reports whether e is in screen space: whether it or an ancestor has the [Screen] tag.
func (k *Stack) OnScreen(e arche.Entity) bool {
	for ; !e.IsZero(); e = k.parent(e) {
		if k.screens.Get(e) != nil {
			return true
		}
	}
	return false
}

// SpriteRect returns where e's sprite is drawn, before it is turned, and whether it has one.
func (k *Stack) SpriteRect(e arche.Entity) (Rect, bool) {
	k.assets.refresh()
	if f := k.placed(e); f.drawn {
		return f.rect(), true
	}
	return Rect{}, false
}

func (k *Stack) parent(e arche.Entity) arche.Entity {
	if parent := k.parents.Get(e); parent != nil {
		return parent.Entity()
	}
	return arche.Entity{}
}
