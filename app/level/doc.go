// Package level turns the files of the Tiled and LDtk editors into entities. [Load] is the one call
// that it takes: tile layers become tile maps, which are drawn and collide, and each object becomes a
// copy of the prefab that its class names, with its properties as fields.
//
// docs/levels.md has the rules and the limits.
package level
