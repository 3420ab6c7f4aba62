// Package sim places entities in space and moves them.
//
// # Placing
//
// [Transform] is an entity's pose in the world; start from [At]. Send a [Teleport] after moving
// one by a jump, so that it is not drawn sweeping across the gap.
//
// # Parents and children
//
// [Attach] makes an entity a child. From then on, change its [Local] pose: [HierarchySystem]
// computes its Transform. [Detach], [Children], [CloneTree], [DisableTree] and [EnableTree] work on
// a world; inside systems, use [NewFamily] and [ParentsFirst]. Despawning a parent despawns its
// descendants.
//
// # Moving
//
// [MotionSystem] applies [Velocity] and [Spin]. [GravitySystem] accelerates a [RigidBody].
// [PathSystem] moves a [Follower] along a [Path]. All three honour update groups.
package sim
