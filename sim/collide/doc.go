// Package collide finds which entities touch, keeps solid ones apart, and answers spatial queries.
//
// # Making things collide
//
// Add [Systems] to the world, and give entities a [Collider] from [Box], [Circle] or [Sphere]. Its
// layer and masks say what it meets. Only bodies are moved: entities that have a [sim.RigidBody] and
// a [sim.Velocity]. A body also owns the colliders of its descendants.
//
// Bodies that press on each other form a crowd, which keeps its size however large it is. Bodies at
// rest sleep, which changes no result.
//
// The cells of a tile map, from package tile, are walls without a collider. A [Platform] carries what
// stands on it, and may be a one-way floor.
//
// # Choosing what happens
//
// Solids stop, and triggers only report. [Responses] chooses otherwise for each opposing layer. The
// resource [Bounds] keeps bodies inside the world.
//
// # Finding out what touched
//
// The resource [Contacts] lists this tick's contacts, in all or by entity. The events [Enter],
// [Stay] and [Exit] follow each pair over time, and [Crushed] tells of a squeeze.
//
// # Asking what is where
//
// A [Space] finds colliders by box, radius, nearness or ray, from parallel jobs. [Collider.Shape]
// gives one collider's shape in the world.
package collide
