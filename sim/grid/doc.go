// Package grid finds which of many boxes overlap. It needs no world: a body is a box in a slice,
// and is known by its index there.
//
// # Finding pairs
//
// Call [Grid.Build] whenever the boxes have moved, then [Grid.Pairs]. The order of the pairs follows
// from the boxes alone: not from earlier builds, the number of workers or the processor. Time and
// memory follow the number of bodies, and a grid that has seen its largest input allocates nothing.
// After 120 builds in a row that need under a quarter of its memory, it gives that back.
//
// # Uneven worlds
//
// Mixed sizes, flat worlds and far-flung clusters need no settings. Give each body a [Filter] when
// many cannot meet, such as bullets that hit only the player: those are never compared. Keep bodies
// that stand still in a second grid, build it once, and call [Grid.PairsWith].
//
// # Searching
//
// [Grid.Overlapping], [Grid.Near] and [Grid.Along] search by box, distance and ray. Between builds
// any number of goroutines may search at once.
//
// # Cells
//
// [Grid.Cells] describes the cells, and [Grid.InCell] lists what is in one. [New] fixes them; the
// zero Grid picks its own. The search sorts bodies into bins that it sizes for each build, so a
// poor choice of cells costs no time.
//
// # Using several cores
//
// Set [Grid.Runner] to a system's scope, or to a [Pool].
package grid
