package model

import (
	"sort"

	"example.com/throng/app/level/internal/source"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim/geom"
)

// Has reports whether a tile id is in s, which may be nil.
func (s *Sheet) Has(id int) bool { return s != nil && int(s.First) <= id && id < int(s.First+s.Count) }

// Find returns the sheet that has a tile id, and the tile's pixels there. The sheet is nil if none has.
func (t *Tileset) Find(id int) (*Sheet, gpu.Crop) {
	i := sort.Search(len(t.Sheets), func(i int) bool { return int(t.Sheets[i].First) > id }) - 1
	if i < 0 || !t.Sheets[i].Has(id) {
		return nil, gpu.Crop{}
	}
	s := &t.Sheets[i]
	crop, index, columns := s.Tile, int32(id)-s.First, max(s.Columns, 1)
	crop.X += index % columns * (crop.Width + s.Spacing)
	crop.Y += index / columns * (crop.Height + s.Spacing)
	return s, crop
}

// Next returns the id after the last.
func (t *Tileset) Next() int {
	if len(t.Sheets) == 0 {
		return 1
	}
	last := &t.Sheets[len(t.Sheets)-1]
	return int(last.First + last.Count)
}

// Append gives a sheet the next ids, and returns the first. It fails at n if they run out.
func (t *Tileset) Append(n *source.Node, s Sheet) int {
	s.First, s.Count = int32(t.Next()), max(s.Count, 1)
	if int(s.First+s.Count)-1 > tilemap.MaxID {
		n.Fail("the tile ids pass the limit of %d", tilemap.MaxID)
		return 0
	}
	t.Sheets = append(t.Sheets, s)
	return int(s.First)
}

// XY returns a vector.
func XY[T int | int32 | float32](x, y T) geom.Vec2 { return geom.Vec2{X: float32(x), Y: float32(y)} }

// Fit returns the largest size with the proportions of size that is within room.
func Fit(size, room geom.Vec2) geom.Vec2 {
	if size.X <= 0 || size.Y <= 0 {
		return room
	}
	return size.Scale(min(room.X/size.X, room.Y/size.Y))
}
