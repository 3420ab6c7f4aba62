// Package model is a level as the readers hand it on, whichever editor made it. Lengths are in pixels,
// and places are in the world.
package model

import (
	"cmp"
	"encoding/json"
	"image"

	"example.com/throng/app/level/internal/source"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/internal/message"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// MaxMaps limits the maps of a world.
const MaxMaps = 4096

// A World is maps that share a space.
type World struct {
	Name string
	Maps []Entry
}

// An Entry is a map that is read only if it is wanted.
type Entry struct {
	Name  string
	Depth int // maps at different depths lie over each other
	Read  func() *Map
}

// A Thing is whatever can have a class and properties.
type Thing struct {
	Place       source.Place
	Name, Class string
	Properties  []Property
}

// A Property is a value as a scene file would spell it.
type Property struct {
	Place source.Place
	Name  string
	JSON  string
}

// Quote returns text as JSON.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // any string will do
	return string(quoted)
}

// A Map is a Tiled map or an LDtk level.
type Map struct {
	Thing
	Scope         string      // objects can refer to those of the maps that share this
	Cells         image.Point // columns and rows
	CellSize      image.Point
	Area          image.Rectangle // that its cells cover
	Extent        image.Rectangle // the area, widened by its layers' offsets
	Orientation   tilemap.Orientation
	Background    gpu.Color
	HasBackground bool
	Tilesets      int      // how many the editor would count
	Layers        []*Layer // from the bottom up, without groups
}

// A Layer has tiles or objects. An image layer has one object.
type Layer struct {
	Thing
	Hidden   bool
	Tint     gpu.Color
	Blend    gpu.Blend
	Parallax tilemap.Parallax

	Planes  []Plane // from the bottom up
	Objects []*Object
	IsImage bool
	// HoldsObjects is true of an object layer, even an empty one.
	HoldsObjects bool
}

// A Board is a grid that planes share. It becomes one tile.Map.
type Board struct {
	Origin   geom.Vec2
	CellSize geom.Vec2
	Scale    float32
	Grid     tilemap.Layout
	Tileset  *Tileset
}

// A Plane is one tile to a cell. It becomes a layer of a tile.Map.
type Plane struct {
	Board   *Board
	Patches []Patch
	Unseen  bool // its cells are values, which other planes show
}

// A Patch is the cells of an area, row by row.
type Patch struct {
	Area  image.Rectangle
	Cells []uint32
}

// Place returns the column and the row of a cell, given its index.
func (p Patch) Place(i int) image.Point {
	return p.Area.Min.Add(image.Pt(i%p.Area.Dx(), i/p.Area.Dx()))
}

// Blocks returns the cells of the blocks that an area touches.
func Blocks(area image.Rectangle) image.Rectangle {
	const part = tile.BlockSize - 1
	return image.Rect(area.Min.X&^part, area.Min.Y&^part, (area.Max.X+part)&^part, (area.Max.Y+part)&^part)
}

// A Tileset gives tile ids their meaning.
type Tileset struct {
	Sheets     []Sheet // in order of id
	Animations []tilemap.Animation
	Tiles      map[int]*Tile // only those with more to them than a picture
}

// A Sheet is a tilemap.Sheet whose image has no arche.Name yet.
type Sheet struct {
	tilemap.Sheet
	Path string // empty if there is no image to draw
}

// A Tile is what the editor says of one tile id.
type Tile struct {
	Thing
	Aliases []string  // further classes, in falling order of precedence
	Shapes  []*Object // measured from its top left corner
}

// A Shape is the outline of an object.
type Shape uint8

// The shapes.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
	Text
)

func (s Shape) String() string {
	return [...]string{"rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text"}[s]
}

// An Object is a Tiled object, an LDtk entity, or the image of a layer.
type Object struct {
	Thing
	ID       string
	Shape    Shape
	Center   geom.Vec2
	Size     geom.Vec2
	Angle    float32     // in radians, clockwise
	Points   []geom.Vec2 // of a polygon or a polyline
	Hidden   bool
	Opacity  float32
	Color    gpu.Color // of its outline in the editor
	Portrait *Portrait // nil if it shows no tile
}

// A Portrait is the tile that an object shows.
type Portrait struct {
	Tileset          *Tileset
	Cell             tile.Cell
	Size             geom.Vec2 // zero means the image's
	Anchor           geom.Vec2 // the point of it that is at the object's centre, as gpu.Anchor has it
	RepeatX, RepeatY bool
}

// String names an object in a message.
func (o *Object) String() string {
	if name := cmp.Or(o.Name, o.Class); name != "" {
		return "object " + message.Quote(name)
	}
	return "object " + message.Quote(o.ID)
}
