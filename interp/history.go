package interp

import (
	"example.com/throng/arche"
	"example.com/throng/internal/trait"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// History makes an entity's drawn pose an interpolation of its last four. A new history, and one
// that was loaded, is filled by running the entity's velocity backwards.
type History struct {
	// Refill asks for that to be done again. It is cleared once it has been.
	Refill bool
}

// Pose is where an entity is drawn. Every entity with a [History] has one, and so does every
// child. Others are drawn at their Transform, which also supplies the scale.
type Pose struct {
	Position geom.Vec3
	Rotation geom.Quat
	Flags    Flags
}

// Flags is a component of bits that mean what the game likes. They reach [Pose] with the delay of
// the drawn position.
type Flags uint32

// Status is a component that says what an entity is doing, in the game's own numbers. It reaches
// [DrawnStatus] with the delay of the drawn position.
type Status struct {
	State, Activity uint16
	Timer           float32 // seconds in the state; the game advances it
}

// DrawnStatus is the [Status] that goes with an entity's [Pose]. It comes and goes with Status.
type DrawnStatus Status

// Settings is the resource that controls sampling. Restores and loads leave it alone.
type Settings struct {
	Delay int  // how many of its own steps behind an entity is drawn, from 1 to 3; 0 means 1
	Off   bool // draw everything at its Transform
}

// frame is one recorded pose.
type frame struct {
	position geom.Vec3
	rotation geom.Quat
}

// Each slot is a column of its own, so that a tick writes one and a frame reads two.
type (
	slot0 frame
	slot1 frame
	slot2 frame
	slot3 frame

	// Only a curve needs a slot's velocity, so at period 1 there are none.
	slot0Velocity sim.Velocity
	slot1Velocity sim.Velocity
	slot2Velocity sim.Velocity
	slot3Velocity sim.Velocity

	flagSlots   [slots]Flags
	statusSlots [slots]Status

	// filledFor is the update group that the slots were recorded in. It is zero until their first
	// fill.
	filledFor arche.Group
	// carried marks a child, in order to bring it a Pose.
	carried struct{}
)

// slots is how many poses a history holds: enough to blend two at the longest Delay of three steps.
// Code masks with slots-1, so it must be a power of two.
const slots = 4

// Traits implements [arche.Traited].
func (History) Traits() arche.Traits { return arche.Unsaved }

// Traits implements [arche.Traited].
func (Pose) Traits() arche.Traits { return arche.Unsaved }

// Traits implements [arche.Traited].
func (DrawnStatus) Traits() arche.Traits { return arche.Unsaved }

// Traits implements [arche.Traited].
func (Settings) Traits() arche.Traits { return arche.External }

func (slot0) Traits() arche.Traits         { return arche.Unsaved }
func (slot1) Traits() arche.Traits         { return arche.Unsaved }
func (slot2) Traits() arche.Traits         { return arche.Unsaved }
func (slot3) Traits() arche.Traits         { return arche.Unsaved }
func (slot0Velocity) Traits() arche.Traits { return arche.Unsaved | trait.Staggered }
func (slot1Velocity) Traits() arche.Traits { return arche.Unsaved | trait.Staggered }
func (slot2Velocity) Traits() arche.Traits { return arche.Unsaved | trait.Staggered }
func (slot3Velocity) Traits() arche.Traits { return arche.Unsaved | trait.Staggered }
func (flagSlots) Traits() arche.Traits     { return arche.Unsaved }
func (statusSlots) Traits() arche.Traits   { return arche.Unsaved }
func (filledFor) Traits() arche.Traits     { return arche.Unsaved | arche.NoClone }
func (carried) Traits() arche.Traits       { return arche.Presentation | arche.NoClone }

// Companions implements [arche.Accompanied].
func (History) Companions() []arche.Type {
	return []arche.Type{
		arche.TypeOf[Pose](), arche.TypeOf[filledFor](),
		arche.TypeOf[slot0](), arche.TypeOf[slot1](), arche.TypeOf[slot2](), arche.TypeOf[slot3](),
		arche.TypeOf[slot0Velocity](), arche.TypeOf[slot1Velocity](), arche.TypeOf[slot2Velocity](), arche.TypeOf[slot3Velocity](),
	}
}

// Companions implements [arche.Accompanied].
func (Flags) Companions() []arche.Type { return []arche.Type{arche.TypeOf[flagSlots]()} }

// Companions implements [arche.Accompanied].
func (Status) Companions() []arche.Type {
	return []arche.Type{arche.TypeOf[statusSlots](), arche.TypeOf[DrawnStatus]()}
}

func (carried) Companions() []arche.Type { return []arche.Type{arche.TypeOf[Pose]()} }

// Install gives every child, present and future, a Pose.
func (carried) Install(w *arche.World) {
	arche.OnAdd[sim.Parent](w, func(w *arche.World, e arche.Entity) { w.Add(e, arche.With(carried{})) })
	arche.OnRemove[sim.Parent](w, func(w *arche.World, e arche.Entity) { w.Remove(e, arche.TypeOf[carried]()) })
	children := w.Query()
	arche.Require[sim.Parent](children)
	arche.MaybeRead[arche.Disabled](children)
	w.AddBatch(children, arche.With(carried{}))
}

// Systems returns the set "history": "record", which runs at the end of each tick, and "sample",
// which sets every [Pose] at the start of each frame.
func Systems() []arche.System {
	return []arche.System{
		{Name: "record", Set: "history", Phase: arche.Upkeep, Priority: 1000, Setup: setUpRecording},
		{Name: "sample", Set: "history", Phase: arche.Output, Priority: -1000, Setup: setUpSampling},
	}
}
