package tilemap

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

// MaxID is the largest tile id that can be drawn. A tileset takes memory for every id up to its last.
const MaxID = 1<<20 - 1

// A Tileset is a component that says what each tile id shows. Any number of maps may share one.
// An id that is in no sheet shows nothing.
type Tileset struct {
	Sheets     []Sheet
	Animations []Animation
}

func (t *Tileset) equal(other *Tileset) bool {
	same := func(a, b Animation) bool { return a.ID == b.ID && slices.Equal(a.Frames, b.Frames) }
	return slices.Equal(t.Sheets, other.Sheets) && slices.EqualFunc(t.Animations, other.Animations, same)
}

func (t *Tileset) clone() Tileset {
	c := Tileset{slices.Clone(t.Sheets), slices.Clone(t.Animations)}
	for i := range c.Animations {
		c.Animations[i].Frames = slices.Clone(c.Animations[i].Frames)
	}
	return c
}

// Traits marks tilesets as presentation.
func (Tileset) Traits() arche.Traits { return arche.Presentation }

// A Sheet cuts an image into equal tiles, with consecutive ids along each row. A tile stands on the
// bottom left corner of its cell, so a large one reaches up and to the right.
type Sheet struct {
	First   int32      // the id of the first tile
	Count   int32      // of tiles; 0 means 1
	Columns int32      // tiles to a row; 0 means as many as fit
	Image   arche.Name // a name in the atlas, or a path
	Tile    gpu.Crop   // the first tile's pixels; with no size, the whole image
	Spacing int32      // pixels between tiles

	Size   geom.Vec2 // that the tiles are drawn at; zero means their own
	Offset geom.Vec2 // moves them from their cells
	Tint   gpu.Color
	// If Keyed, the image's pixels of the colour Key are transparent.
	Keyed bool
	Key   gpu.Color
}

// An Animation has a tile show others in turn, for ever. It goes by the tick, so all cells keep in
// step, and stop when the game does.
type Animation struct {
	ID     int32
	Frames []Frame
}

// A Frame is one step of an [Animation].
type Frame struct {
	ID       int32
	Duration float32 // in seconds
}
