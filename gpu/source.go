package gpu

// A QuadSource supplies quads that have no entities, such as tiles or particles. They go straight into
// the backend's memory, so a million cost no more than writing them. [Canvas.Include] draws one.
//
// Both methods are called by the draw system, while no other system runs.
type QuadSource interface {
	// Runs appends those of its runs that may show in a part of the world, and returns the result.
	// It is called once for each view, perhaps for all of them before any is filled.
	Runs(runs []QuadRun, view Rect) []QuadRun
	// Fill sets each out[i] to quad number first+i of the run. Many goroutines call it at once. It
	// must not read out, which may be video memory.
	Fill(out []Quad, run QuadRun, first int)
}

// A QuadRun is a group of a [QuadSource]'s quads that share one place in the draw order. Where places tie, it
// lies under sprites and over the runs that were listed before it. It can't be picked.
type QuadRun struct {
	Key    int // any number, by which Fill tells the source's runs apart
	Count  int // of quads
	Layer  int8
	Screen bool // it is in screen space
	// YSort puts it among the layer's y-sorted sprites, as if its bottom edge were at Y. Without it,
	// the run lies under all of the layer. With a Y of +Inf it lies over all the layer's sprites.
	YSort bool
	Y     float32
}

// Include draws a source's quads in this frame. Call it again in each frame that should show them.
func (c *Canvas) Include(source QuadSource) {
	if len(c.next.sources) == cap(c.next.sources) && c.neverDrawn() {
		c.next.clear()
	}
	c.next.sources = append(c.next.sources, source)
}
