// Package particle draws sparks, smoke, rain and the like.
//
// Add [System], and give an entity a transform and an [Emitter]. That gives off particles at its
// Rate, and whenever it is sent a [Burst]. Bursts that belong to no entity come from [Presets].
//
// Particles are presentation. They are not entities, they move at the screen's rate, and no hash,
// snapshot or save holds them. Each keeps only what it was born with, and its place, size and colour
// are worked out from its age as it is written to the backend.
package particle
