package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A Stack is a system's handle for asking where entities are drawn and which is on top. It answers
// for sprites as they are now, and for a [Canvas] as it was in the last frame. All of that is
// presentation, so ask in an Output system and let the answer reach the ticks as input.
type Stack struct {
	scope  *arche.Scope
	assets *Assets
	canvas *Canvas
	view   *View
	all    spriteQuery

	sprites    arche.Finder[Sprite]
	crops      arche.Finder[Crop]
	anchors    arche.Finder[Anchor]
	orders     arche.Finder[Order]
	screens    arche.Finder[Screen]
	transforms arche.Finder[sim.Transform]
	poses      arche.Finder[interp.Pose]
	parents    arche.Finder[sim.Parent]
}

// NewStack lets a system read everything that decides the draw order. Call it in Setup.
func NewStack(s *arche.Scope) *Stack {
	q := s.Query()
	return &Stack{
		scope:  s,
		assets: arche.ReadResource[Assets](s),
		canvas: arche.ReadResource[Canvas](s),
		view:   arche.ReadResource[View](s),
		all:    newSpriteQuery(q),

		sprites:    arche.Lookup[Sprite](q),
		crops:      arche.Lookup[Crop](q),
		anchors:    arche.Lookup[Anchor](q),
		orders:     arche.Lookup[Order](q),
		screens:    arche.Lookup[Screen](q),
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
	var cropped picture
	if f := k.figure(e, &cropped); f.sprite != nil {
		return f.rect(), true
	}
	return Rect{}, false
}

// Pick returns the topmost entity at a point on screen, or the zero Entity. It goes by rectangles,
// transparent texels included, and looks at every sprite, so among very many call it on a click
// rather than every frame.
func (k *Stack) Pick(screen geom.Vec2) arche.Entity {
	k.assets.refresh()
	p := pick{stack: k, world: k.view.ToWorld(screen), screen: k.view.ToScreenSpace(screen)}
	for c := range k.all.query.Chunks() {
		p.trySprites(c)
	}
	for _, s := range k.canvas.shown.strokes {
		if k.scope.Alive(s.entity) {
			for i := range s.count {
				p.try(s.entity, &k.canvas.shown.quads[s.first+i])
			}
		}
	}
	return p.top
}

// A pick is a search for what is on top at one point.
type pick struct {
	stack         *Stack
	world, screen geom.Vec2 // the point, in each space
	top           arche.Entity
	topRank       rank
}

func (p *pick) trySprites(c *arche.Chunk) {
	rows, anywhere := p.stack.all.in(c), everywhere()
	var q Quad
	var cropped picture
	for i, e := range c.Entities() {
		if f := rows.figure(i, p.stack.assets.image(p.stack.scope, rows.sprites[i].Image), &cropped); f.place(&q, &anywhere) {
			p.try(e, &q)
		}
	}
}

func (p *pick) try(e arche.Entity, q *Quad) {
	inWorld, onScreen := q.covers(p.world), q.covers(p.screen)
	if !inWorld && !onScreen {
		return
	}
	r := p.stack.rank(e)
	if r.class&classScreen != 0 && !onScreen || r.class&classScreen == 0 && !inWorld {
		return
	}
	if p.top.IsZero() || r.compare(&p.topRank) > 0 {
		p.top, p.topRank = e, r
	}
}

func (k *Stack) parent(e arche.Entity) arche.Entity {
	if parent := k.parents.Get(e); parent != nil {
		return parent.Entity()
	}
	return arche.Entity{}
}

// figure returns e's figure. That has no position if e has no transform, and no sprite unless there
// is one to draw.
func (k *Stack) figure(e arche.Entity, cropped *picture) (f figure) {
	t := k.transforms.Get(e)
	if t == nil {
		return f
	}
	f.position, f.rotation, f.scale = &t.Position, &t.Rotation, &t.Scale
	if pose := k.poses.Get(e); pose != nil {
		f.position, f.rotation = &pose.Position, &pose.Rotation
	}
	sprite := k.sprites.Get(e)
	if sprite == nil {
		return f
	}
	if image := k.assets.image(k.scope, sprite.Image); image.found {
		f.sprite, f.picture = sprite, &image.picture
		if crop := k.crops.Get(e); crop != nil {
			*cropped, f.picture = crop.of(image.region), cropped
		}
		if anchor := k.anchors.Get(e); anchor != nil {
			f.anchor = *anchor
		}
	}
	return f
}

// middle returns the centre of e's drawn sprite or else its drawn position, and whether it has either.
func (k *Stack) middle(e arche.Entity) (geom.Vec2, bool) {
	k.assets.refresh()
	var cropped picture
	switch f := k.figure(e, &cropped); {
	case f.sprite != nil:
		return f.middle(), true
	case f.position != nil:
		return geom.Vec2{X: f.position.X, Y: f.position.Y}, true
	}
	return geom.Vec2{}, false
}
