// Package interp draws smooth motion from ticks that come at a fixed rate, or only one in sixteen.
//
// Give an entity a [History] and add [Systems]. Each tick then records the entity's pose in one of
// four slots, and each frame samples them into its [Pose], a step behind the simulation. Children
// need no History: they are drawn at their local pose on their parent's drawn one.
//
// [Flags] and [Status] are recorded beside the pose, so that what an entity is doing changes on
// screen when its drawn position gets there. After a jump, send a [sim.Teleport]. [Settings] holds
// the delay, and a switch to show what interpolation does.
package interp
