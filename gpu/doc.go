// Package gpu draws a world's sprites. Each frame it culls them, puts them in order and packs them
// as quads for a [Backend], in parallel. It needs no cgo; package opengl has the real backend.
//
// [Systems] installs animation, the camera and drawing. Package app does that for you.
//
// # Showing an image
//
// Give an entity a transform and a [Sprite]. [Anchor] places it by something other than its centre,
// and [Crop] shows part of the image. [Animation] steps it through a clip. Images and clips are
// named as in package atlas, and the atlas is in the resource [Assets].
//
// # Choosing what is on top
//
// [Order] sets an entity's layer and y-sorting, and lets a child stay with its parent. [Screen] puts
// a tree of entities over the world, unmoved by the camera. A [Stack] answers which of two is above
// the other, and what is under the pointer.
//
// # Looking around
//
// The resource [View] pans and zooms, and maps points between the screen and the world. A [Camera]
// makes it follow an entity, and a [Lens] can fence it in.
//
// # Painting shapes
//
// Output systems paint lines, boxes, circles and images on the resource [Canvas].
// A [Typesetter] paints text there, and a [QuadSource] supplies very many quads at once.
// [View.ShowColliders] outlines colliders.
//
// # Passes and materials
//
// The resource [Pipeline] draws a frame as a list of [Pass], each through a view and into the window or
// a [Target]. [Lighting] makes the passes for lights and shadows, and [Clip] hides what lies outside a
// rectangle. An [Effect] draws a sprite with a shader, such as [Flash] or one given to [AddMaterial].
//
// # Writing a backend
//
// A [Backend] takes atlas pages and runs of [Quad]. [Headless] keeps them in memory, and the
// resource [Stats] counts them. Passes, materials, clips and mipmaps need one that is also a [Renderer].
package gpu
