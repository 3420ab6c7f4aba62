package grid_test

import (
	"fmt"

	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

func Example() {
	pool := grid.NewPool(0)
	defer pool.Close()
	g := grid.Grid{Runner: pool}
	g.Build([]geom.Box{
		geom.BoxAt(geom.XY(0, 0), geom.XY(2, 2)),
		geom.BoxAt(geom.XY(9, 9), geom.XY(2, 2)),
		geom.BoxAt(geom.XY(1, 1), geom.XY(2, 2)),
	}, nil)
	fmt.Println(g.Pairs())
	// Output: [{0 2}]
}
