// Command crowd generates the kernels that work on eight walkers at once. Their plain Go twins, in
// the packages solve and dense under sim/collide/internal, say what they compute.
package main

import (
	"flag"

	asm "github.com/mmcloughlin/avo/build"
)

func main() {
	broadPhase := flag.Bool("dense", false, "generate the kernels of package dense, not solve")
	flag.Parse()
	asm.ConstraintExpr("!purego")
	if *broadPhase {
		kernel("enlistAVX2", "func(walkers, transforms, velocities, rigids, entities, sizes *byte, sizeStride, groups int, rules, extents *byte)", enlist)
		kernel("fillAVX2", "func(entities, discs, bulks, xs, ys, reaches, steps, bodies, walkers *byte, groups int)", fill)
		kernel("scanAVX2", "func(links, counts, cells, starts, xs, ys, reaches, places *byte, width, from, to int)", scan)
	} else {
		kernel("stepAVX2", "func(to, from, members, firstLinks, links *byte, first, rows int, tuning *byte) bool", stepNodes)
		kernel("enrolSlotsAVX2", "func(agents, shoves, "+slotParams+") int", enrolSlots)
		kernel("stepSlotsAVX2", "func(to, from, "+slotParams+")", stepSlots)
	}
	asm.Generate()
}
