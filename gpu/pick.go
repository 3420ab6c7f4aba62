package gpu

import (
	"math/bits"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// Pick returns the topmost entity at a point on screen, or the zero Entity. It goes by rectangles,
// transparent texels included, and looks at every sprite, so among very many call it on a click
// rather than every frame.
func (k *Stack) Pick(screen geom.Vec2) arche.Entity { return k.pickIn(&wholeFrame[0], screen) }

// PickIn is like [Stack.Pick], but looks through a pass's view, and only at its layers and in its area.
func (k *Stack) PickIn(pass Pass, screen geom.Vec2) arche.Entity {
	if view := pass.view(k.view); !view.ScreenBounds().Contains(view.ToScreenSpace(screen)) {
		return arche.Entity{}
	}
	return k.pickIn(&pass, screen)
}

func (k *Stack) pickIn(pass *Pass, screen geom.Vec2) arche.Entity {
	k.assets.refresh()
	view := pass.view(k.view)
	p := pick{stack: k, world: view.ToWorld(screen), screen: view.ToScreenSpace(screen), inWorld: pass.World, onScreen: pass.Screen}
	for c := range k.all.query.Chunks {
		rows := k.all.in(c)
		if k.unsampled.has(&rows) {
			continue
		}
		if !rows.screen {
			p.trySprites(&rows, p.world)
		}
		if rows.screen || rows.child {
			p.trySprites(&rows, p.screen)
		}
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
	stack             *Stack
	world, screen     geom.Vec2 // the point, in each space
	inWorld, onScreen Layers
	top               arche.Entity
	topRank           rank
}

// trySprites tries those sprites of a chunk that reach a point.
func (p *pick) trySprites(rows *spriteRows, point geom.Vec2) {
	var quads [stripRows]Quad
	var slots [2 * stripRows]uint32
	s := strip{quads: quads[:], slots: &slots}
	for i := range stripRows {
		slots[i] = uint32(i)
	}
	at := cullRect{point.X, point.Y, point.X, point.Y}
	for first := 0; first < len(rows.sprites); first += stripRows {
		for shown := s.place(p.stack, rows, first, &at); shown != 0; shown &= shown - 1 {
			i := bits.TrailingZeros64(shown)
			p.try(rows.entities[first+i], &s.quads[i])
		}
	}
}

func (p *pick) try(e arche.Entity, q *Quad) {
	inWorld, onScreen := q.covers(p.world), q.covers(p.screen)
	if !inWorld && !onScreen {
		return
	}
	r := p.stack.rank(e)
	covers, point, layers := inWorld, p.world, &p.inWorld
	if r.class&classScreen != 0 {
		covers, point, layers = onScreen, p.screen, &p.onScreen
	}
	if !covers || !layers.Has(r.class.layer()) || p.stack.Clipped(e, point) || p.stack.Hidden(e) {
		return
	}
	if p.top.IsZero() || r.compare(&p.topRank) > 0 {
		p.top, p.topRank = e, r
	}
}
