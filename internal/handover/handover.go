// Package handover holds the event by which sim tells interp of a change of parent. It is apart
// from both so that it is not in the API.
package handover

// An Event says that Child has been given a new parent and has kept its place in the world.
type Event[Entity, Pose any] struct {
	Child Entity
	From  Entity // its old parent; zero if it was a root
	Local Pose   // its pose in From's space, or else in the world
	Tick  int64
}
