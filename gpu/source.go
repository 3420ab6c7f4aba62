package gpu

// A QuadSource supplies quads that have no entities, such as tiles or particles. They go straight into
// the backend's memory, so a million cost no more than writing them. [Canvas.Include] draws one.
//
// Both methods are called by the draw system, while no other system runs.
type QuadSource interface {
	// Runs appends those of its runs that may show in a part of the world, and returns the result.
	// It is called once for each view, perhaps for all of them before any is filled.
	Runs(runs []QuadRun, view Rect) []QuadRun
	// Fill writes every quad of out, which are those of the run from number first on. Many goroutines
	// call it at once. It must not read out, which may be video memory.
	Fill(out []Quad, run QuadRun, first int)
}

// A QuadRun is quads of one [QuadSource] that lie together in the draw order. It lies under the sprites
// that it ties with, and over the runs that were listed before it. It can't be picked.
type QuadRun struct {
	Key    int // what the source knows it by
	Count  int // of quads
	Layer  int8
	Screen bool // it is in screen space
	// YSort puts it among the layer's y-sorted sprites, as if its bottom edge were at Y. Without it,
	// the run lies under all of the layer. With a Y of +Inf it lies over all the layer's sprites.
	YSort bool
	Y     float32
}

// Include has this frame draw a source.
func (c *Canvas) Include(source QuadSource) {
	if len(c.next.sources) == cap(c.next.sources) && c.neverDrawn() {
		c.next.clear()
	}
	c.next.sources = append(c.next.sources, source)
}
