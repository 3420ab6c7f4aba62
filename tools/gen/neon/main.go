// Command neon generates the arm64 kernels. Each has a plain Go twin, which says what it computes
// and with which a test compares it. It takes the repository's root.
package main

import (
	"log"
	"os"
	"path/filepath"

	"example.com/throng/tools/gen/neon/internal/asm"
)

// The layout of sim.Transform. A frame and a pose start alike.
const transformSize, position, rotation, scale = 40, 0, 12, 28

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: neon ROOT")
	}
	for path, kernels := range map[string]func(){
		"interp/kernels_arm64.s":   func() { record(); blend() },
		"sim/compose_arm64.s":      compose,
		"gpu/place_arm64.s":        place,
		"sim/grid/kernels_arm64.s": func() { scan(); probe() },
	} {
		asm.File(filepath.Join(os.Args[1], path), kernels)
	}
}
