// Package nav finds the way over a [tile.Map], for one body or for a crowd.
//
// # Crowds
//
// Give any entity a [Goal], and point any number of [Agent]s at it. [System] keeps a flow field to the goal
// for each size of agent, repairs it when cells change, and sets the agents' velocities. Fields are
// simulation state, and are built a little on each tick, as [Budget] allows.
//
// # One at a time
//
// A [Finder] returns a single [Path] at once. [LineOfSight] says whether a straight line is free of walls.
package nav
