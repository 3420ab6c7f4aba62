// Package tilemap draws tile maps: only the cells in view, and with no seams at any zoom.
//
// Add [System], and give the entity that has a [tile.Map] a [Look]. That names a [Tileset], which says
// what each tile id shows, and places each of the map's layers in the draw order. A [Stamp] draws one
// tile outside any map, such as a backdrop.
//
// Package level makes all of these from Tiled and LDtk files.
package tilemap
