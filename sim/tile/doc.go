// Package tile holds a level as a grid of cells. A [Map] is one component, on one entity with a
// [sim.Transform], however many cells it has. Package collide treats its solid cells as walls.
//
// Cells are named by an [image.Point] and areas of them by an [image.Rectangle], with X to the right
// and Y down. They are kept in square blocks, which are never written to: a change makes a new block
// and shares the rest. So a copy of a Map is cheap and keeps its cells, and a snapshot or a hash costs
// the same for a map of any size.
package tile
