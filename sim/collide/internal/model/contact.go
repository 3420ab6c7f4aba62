package model

import "example.com/throng/sim/collide/internal/shape"

// A Contact is what an edge's two colliders do to each other, as seen from the edge's node. A near
// miss has one too, since a push may yet close the gap.
type Contact struct {
	shape.Manifold
	Kind         Kind   // 0 if they cannot pair
	Mine, Theirs Action // each side's response
	Touching     bool
}

// Kind is collide.Kind, which must stay in that package because saves name it.
type Kind uint8

// The kinds.
const (
	Solid Kind = 1 << iota
	Trigger
)

// KindOf returns what kind of pair two colliders' masks make, or 0.
func KindOf(a, b *Collider) (kind Kind) {
	layerA, layerB := uint32(1)<<(a.Layer&31), uint32(1)<<(b.Layer&31)
	if a.Solid&layerB != 0 && b.Solid&layerA != 0 {
		kind = Solid
	}
	if a.Trigger&layerB|b.Trigger&layerA != 0 {
		kind |= Trigger
	}
	return kind
}

// Kind returns what kind of pair one of a node's edges stands for. That is 0 within a body, and for
// an edge that repeats the one before it.
func (s *Scene) Kind(node, edge uint32) Kind {
	other := s.Neighbours[edge]
	a, b := &s.Colliders[node], &s.Colliders[other]
	if a.Lead == b.Lead || edge > s.First[node] && other == s.Neighbours[edge-1] {
		return 0
	}
	if s.Passes != nil && s.Passes[edge] {
		return KindOf(a, b) &^ Solid
	}
	return KindOf(a, b)
}
