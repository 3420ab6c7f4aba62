// Package flow finds the cheapest ways over a tile map. It knows nothing of entities.
//
// A body that covers several cells is reduced to a point: a node stands for each square of cells that it
// could occupy, and costs as much as the worst of them. This is the clearance of Harabor and Botea,
// "Hierarchical path planning for multi-size agents in heterogeneous environments" (2008). Distances are
// integers, so they do not depend on the order in which they were added up.
package flow
