package collide

import (
	"example.com/throng/sim/collide/internal/broad"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/narrow"
	"example.com/throng/sim/geom"
)

// paths are the boxes of the fast bodies that go far along a diagonal. Such a collider's own box is
// left where its step ends, and the way there is cut into pieces.
type paths struct {
	pieces  *broad.Set
	long    []longPath
	typical float32 // the size of a still collider
}

type longPath struct {
	id     int // in the moving set
	start  geom.Box
	motion geom.Vec3
}

func (p *placer) cutPaths() {
	p.pieces.Resize(0)
	p.long = p.long[:0]
	for i := range p.movingBoxes.chunks {
		state := &p.movingBoxes.chunks[i]
		for id := state.first; state.long && id < state.first+state.count; id++ {
			var b model.Body
			p.store.readBody(&b, p.store.ownerOf(p.moving.Entities[id]))
			box, motion := p.moving.Boxes[id], b.Motion()
			if b.Fast && broad.Pieces(&box, motion, p.typical) > 1 && box.Size().Finite() && motion.Finite() && !p.store.colliders.Get(p.moving.Entities[id]).Off {
				start := geom.Box{Min: box.Min.Sub(motion), Max: box.Max.Sub(motion)}
				p.long = append(p.long, longPath{id, start, motion})
				p.pieces.AppendPath(p.moving, id, start, motion, p.typical)
			}
		}
	}
}

// addSlides adds a second path for each fast body that began the tick against something, and slides
// along it instead of keeping its course. It reports whether there are any. If so, the pairs must be
// found again.
func (p *placement) addSlides(scene *model.Scene, sweeps narrow.Sweeps, nodes *broad.Sorter) (added bool) {
	for _, path := range p.long {
		node, _ := nodes.Node(p.moving.Entities[path.id])
		if slide := sweeps[scene.Colliders[node].Lead].Slide; slide != path.motion && slide != (geom.Vec3{}) {
			p.pieces.AppendPath(p.moving, path.id, path.start, slide, p.typical)
			added = true
		}
	}
	return added
}
