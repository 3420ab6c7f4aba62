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
		enlist()
		fill()
		scan()
	} else {
		stepNodes()
		enrolSlots()
		stepSlots()
	}
	asm.Generate()
}
