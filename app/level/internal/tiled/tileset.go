package tiled

import (
	"cmp"
	"image"
	"slices"
	"strconv"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim/geom"
)

// A tileset is one of Tiled's, with ids from 0.
type tileset struct {
	model.Tileset
	name      string
	alignment int  // an index in alignments
	toGrid    bool // its tiles are drawn at the size of the map's cells
	keepShape bool // a tile that is resized keeps its proportions
}

// An included tileset has been given a map's ids.
type included struct {
	*tileset
	first int
}

var alignments = [...]string{"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}

// referredTo reads the tileset that is embedded in n, or that n names.
func (m *mapReader) referredTo(n *source.Node) *tileset {
	if n.Get("source") == nil {
		return m.readTileset(n)
	}
	root := m.Follow(n, "source", "tileset")
	if kind := KindOf(root); root != nil && kind != "tileset" && (kind != "" || root.Get("tilewidth") == nil) {
		n.Fail("%q is not a tileset", n.Text("source", ""))
	}
	return m.readTileset(root)
}

func (m *mapReader) readTileset(n *source.Node) *tileset {
	if known := m.tilesets[n]; known != nil {
		return known
	}
	t := &tileset{
		Tileset: model.Tileset{Tiles: map[int]*model.Tile{}}, name: n.Text("name", ""),
		alignment: n.Choice("objectalignment", alignments[:]...),
		toGrid:    n.Choice("tilerendersize", "tile", "grid") == 1,
		keepShape: n.Choice("fillmode", "stretch", "preserve-aspect-fit") == 1,
	}
	m.tilesets[n] = t
	offset := model.XY(n.Get("tileoffset").Float("x", 0), n.Get("tileoffset").Float("y", 0))
	cut := n.Get("image") != nil
	if cut {
		t.Sheets = m.readSheet(n)
	}
	tiles := tilesOf(n)
	if !m.Items(n.Place(), len(tiles)) {
		return t
	}
	for _, item := range tiles {
		if !cut && item.Get("image") != nil {
			t.Sheets = append(t.Sheets, m.readImageTile(item))
		}
	}
	slices.SortStableFunc(t.Sheets, func(a, b model.Sheet) int { return int(a.First - b.First) })
	for i := range t.Sheets {
		t.Sheets[i].Offset = offset
	}
	for _, item := range tiles {
		m.readTile(t, item)
	}
	return t
}

// tilesOf knows that before Tiled 1.2, JSON held the tiles in an object, with their ids as keys.
func tilesOf(n *source.Node) []*source.Node {
	if tiles := n.Get("tiles"); tiles != nil && tiles.Kind == source.Object {
		if n.Get("tileproperties") != nil {
			n.Warn("tileset %q has its tiles' properties in an old form, which is left out; save it again", n.Text("name", ""))
		}
		return tiles.Items
	}
	return directItems(n, "tiles", "tile")
}

func idOf(n *source.Node) int {
	id, err := strconv.Atoi(n.Key)
	if err == nil && id >= 0 && id < maxID {
		return id
	}
	n.Need("a tile", "id")
	return n.Int("id", 0, 0, maxID-1)
}

// readImage reads the image of a tileset, a tile or a layer. The size that the file states comes
// first wherever the simulation could tell, so that a server needs no images.
func (m *mapReader) readImage(n *source.Node) (sheet model.Sheet, size, measured image.Point) {
	keys := [...]string{"image", "imagewidth", "imageheight", "transparentcolor"}
	if n.IsXML() {
		n, keys = n.Get("image"), [...]string{"source", "width", "height", "trans"}
	}
	sheet.Path = n.Path(keys[0])
	sheet.Key, sheet.Keyed = colorOf(n, keys[3])
	if n.IsXML() && n.Get("data") != nil {
		n.Warn("an image that is embedded in the file is not drawn; save it as a file of its own")
	}
	if sheet.Path != "" && m.Err == nil {
		measured = m.Image(n.Place(), sheet.Path)
	}
	stated := image.Pt(n.Int(keys[1], 0, 0, source.MaxNumber), n.Int(keys[2], 0, 0, source.MaxNumber))
	return sheet, cmp.Or(stated, measured), measured
}

// readSheet reads a tileset that is one image.
func (m *mapReader) readSheet(n *source.Node) []model.Sheet {
	n.Need("the tileset", "tilewidth", "tileheight")
	sheet, size, measured := m.readImage(n)
	width, height := n.Int("tilewidth", 1, 1, maxTileSide), n.Int("tileheight", 1, 1, maxTileSide)
	margin, spacing := n.Int("margin", 0, 0, maxTileSide), n.Int("spacing", 0, 0, maxTileSide)
	fit := func(room, side int) int { return min(max(room-margin+spacing, 0)/(side+spacing), maxTileSide) }
	columns := cmp.Or(n.Int("columns", 0, 0, maxTileSide), fit(size.X, width))
	count := cmp.Or(n.Int("tilecount", 0, 0, maxID), columns*fit(size.Y, height))
	switch {
	case count > maxID || columns > 0 && count/columns > maxTileSide:
		n.Fail("tileset %q has %d tiles in %d columns, which is more than an image can hold", n.Text("name", ""), count, columns)
	case measured != image.Point{} && fit(measured.X, width) != columns:
		n.Warn("tileset %q has %d columns, but its image now has %d; save it again in Tiled", n.Text("name", ""), columns, fit(measured.X, width))
		columns = fit(measured.X, width) // as Tiled draws it; the ids stay as they were
	}
	if count == 0 || m.Err != nil {
		return nil
	}
	sheet.Count, sheet.Columns, sheet.Spacing = int32(count), int32(max(columns, 1)), int32(spacing)
	sheet.Tile = gpu.Crop{X: int32(margin), Y: int32(margin), Width: int32(width), Height: int32(height)}
	return []model.Sheet{sheet}
}

// readImageTile reads a tile of a collection of images.
func (m *mapReader) readImageTile(n *source.Node) model.Sheet {
	sheet, size, _ := m.readImage(n)
	side := func(key string, otherwise int) int32 { return int32(n.Int(key, otherwise, 0, source.MaxNumber)) }
	sheet.First, sheet.Count, sheet.Columns = int32(idOf(n)), 1, 1
	sheet.Tile = gpu.Crop{X: side("x", 0), Y: side("y", 0), Width: side("width", size.X), Height: side("height", size.Y)}
	return sheet
}

func (m *mapReader) readTile(t *tileset, n *source.Node) {
	id := idOf(n)
	tile := &model.Tile{Thing: m.thing(n)}
	tile.Name, tile.Class = t.name+" "+strconv.Itoa(id), classOf(n)
	for _, item := range directItems(n.Get("objectgroup"), "objects", "object") {
		if m.Items(item.Place(), 1) {
			tile.Shapes = append(tile.Shapes, m.readOutline(m.templatesOf(item, nil)))
		}
	}
	animation := tilemap.Animation{ID: int32(id)}
	for _, frame := range wrappedItems(n, "animation", "frame") {
		shown := frame.Int("tileid", 0, 0, maxID-1)
		if sheet, _ := t.Find(shown); sheet == nil {
			frame.Fail("the animation of tile %d shows tile %d, which is not in tileset %q", id, shown, t.name)
		}
		animation.Frames = append(animation.Frames, tilemap.Frame{ID: int32(shown), Duration: frame.Float("duration", 0) / 1000})
	}
	if len(animation.Frames) > 0 {
		t.Animations = append(t.Animations, animation)
	}
	t.Tiles[id] = tile
}

// include gives a tileset's tiles the ids from first up to but not including end.
func (m *mapReader) include(n *source.Node, t *tileset, first, end int) {
	if first+t.Next()-1 > maxID && len(t.Sheets) > 0 {
		n.Fail("the tile ids pass the limit of %d", maxID)
	}
	if !m.Items(n.Place(), len(t.Sheets)+len(t.Tiles)) {
		return
	}
	m.firsts[t] = first
	m.sets = append(m.sets, included{t, first})
	for _, s := range t.Sheets {
		s.First += int32(first)
		s.Count = min(s.Count, int32(end)-s.First)
		if t.toGrid && m.out != nil {
			s.Size, s.Offset = t.resize(&s, model.XY(m.layout.size.X, m.layout.size.Y))
		}
		if s.Count > 0 {
			m.tileset.Sheets = append(m.tileset.Sheets, s)
		}
	}
	for id, tile := range t.Tiles {
		if first+id < end {
			m.tileset.Tiles[first+id] = tile
		}
	}
	for _, a := range t.Animations {
		if first+int(a.ID) >= end || !m.Items(n.Place(), len(a.Frames)) {
			continue
		}
		a.ID, a.Frames = a.ID+int32(first), slices.Clone(a.Frames)
		for i := range a.Frames {
			a.Frames[i].ID += int32(first)
		}
		m.tileset.Animations = append(m.tileset.Animations, a)
	}
}

// resize returns the size of a sheet's tile in some room, and its offset from the room's bottom left corner.
func (t *tileset) resize(s *model.Sheet, room geom.Vec2) (size, offset geom.Vec2) {
	own := model.XY(s.Tile.Width, s.Tile.Height)
	if own.X == 0 || own.Y == 0 {
		return room, geom.Vec2{}
	}
	size = room
	if t.keepShape {
		size = model.Fit(own, room)
	}
	spare := room.Sub(size).Mul(model.XY[float32](0.5, -0.5))
	return size, s.Offset.Mul(model.XY(size.X/own.X, size.Y/own.Y)).Add(spare)
}
