// Package lazy is how gpu has interp sample the entities that are tagged interp.Lazy, once it knows what
// is in view. It is apart from both so that it is not in the API.
package lazy

import (
	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// MayShow reports whether a chunk may be in view. On X and Y, area holds the chunk's poses and no scale
// is larger than scale. Either may be NaN.
type MayShow func(c *arche.Chunk, area geom.Box, scale float32) bool

// NewSampler is called in the Setup of an Output system. The function that it returns asks mayShow, in
// parallel, about each chunk that this frame has not yet sampled, and samples those that may show.
//
// Package interp sets it as the program starts, since sampling needs that package's private components.
var NewSampler func(s *arche.Scope, mayShow MayShow) (sample func())
