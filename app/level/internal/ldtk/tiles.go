package ldtk

import (
	"image"
	"maps"
	"slices"
	"strconv"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim/tile"
)

// A sheet is one of LDtk's tilesets, with the ids that it has been given.
type sheet struct {
	model.Sheet
	name string
}

// A variant is a picture that needs an id of its own: a tile that is faded or lies off its cell, or an
// entity's rectangle.
type variant struct {
	of     *sheet
	crop   gpu.Crop
	offset image.Point
	tint   gpu.Color
}

// sheetOf reads the tileset that a member of n refers to, when it is first used.
func (r *reader) sheetOf(n *source.Node, key string) *sheet {
	def := definition(n, key, "tileset", r.tilesets)
	uid := def.Int("uid", -1, 0, maxUID)
	if r.sheets[uid] != nil {
		return r.sheets[uid]
	}
	s := &sheet{Sheet: model.Sheet{Path: r.path(def, "relPath")}, name: def.Text("identifier", "")}
	r.sheets[uid] = s
	side, spacing := def.Int("tileGridSize", 1, 1, maxGridSize), def.Int("spacing", 0, 0, maxGridSize)
	padding := def.Int("padding", 0, 0, maxGridSize)
	// A tile that the image's edge cuts off still counts.
	fit := func(key string) int {
		return max(def.Int(key, 0, 0, maxGridSize)-2*padding+side+spacing-1, 0) / (side + spacing)
	}
	columns := def.Int("__cWid", fit("pxWid"), 0, maxGridSize)
	s.Columns, s.Count = int32(columns), int32(columns*def.Int("__cHei", fit("pxHei"), 0, maxGridSize))
	s.Tile, s.Spacing = gpu.Crop{X: int32(padding), Y: int32(padding), Width: int32(side), Height: int32(side)}, int32(spacing)
	s.First = int32(r.tileset.Append(def, s.Sheet))
	if s.Path != "" {
		r.Image(def.Get("relPath").Place(), s.Path)
	} else {
		def.Warn("tileset %q is not drawn: it has no image file, as LDtk's own icons have none", s.name)
	}
	for _, tag := range def.List("enumTags") {
		r.readTag(s, tag)
	}
	for _, custom := range def.List("customData") {
		if t := r.tileOf(s, custom, uint32(custom.Int("tileId", 0, 0, maxUID))); t != nil {
			t.Properties = []model.Property{{Place: custom.Place(), Name: "data", JSON: model.Quote(custom.Text("data", ""))}}
		}
	}
	return s
}

// readTag makes a value of the tileset's enum a class of the tiles that are tagged with it.
func (r *reader) readTag(s *sheet, tag *source.Node) {
	list, class := tag.Get("tileIds"), tag.Text("enumValueId", "")
	for _, index := range list.Cells(`"tileIds"`, list.CountCells()) {
		switch t := r.tileOf(s, tag, index); {
		case t == nil:
		case t.Class == "":
			t.Class = class
		default:
			t.Aliases = append(t.Aliases, class)
		}
	}
}

// tileOf returns the record of a sheet's tile, or nil if the image has shrunk since n was written.
func (r *reader) tileOf(s *sheet, n *source.Node, index uint32) *model.Tile {
	if index >= uint32(s.Count) || !r.Items(n.Place(), 1) {
		return nil
	}
	id := int(s.First) + int(index)
	if r.tileset.Tiles[id] == nil {
		r.tileset.Tiles[id] = &model.Tile{Thing: model.Thing{Place: n.Place(), Name: s.name + " " + strconv.Itoa(int(index))}}
	}
	return r.tileset.Tiles[id]
}

func (r *reader) idOf(n *source.Node, v variant) int {
	id, known := r.variants[v]
	if !known {
		own := tilemap.Sheet{Tile: v.crop, Offset: model.XY(v.offset.X, v.offset.Y), Tint: v.tint}
		id = r.tileset.Append(n, model.Sheet{Sheet: own, Path: v.of.Path})
		r.variants[v] = id
	}
	return id
}

// readTiles reads the tiles of a layer of any kind. LDtk lets them pile up, so each goes in the lowest
// plane that is above all those that it covers.
func (r *reader) readTiles(n, def *source.Node, board *model.Board, area image.Rectangle) (planes []model.Plane) {
	tiles := slices.Concat(n.List("autoLayerTiles"), n.List("gridTiles"))
	if len(tiles) == 0 && n.Text("__type", "") == "IntGrid" || area.Empty() {
		return nil
	}
	grow := func() bool {
		if len(planes) == tile.MaxLayers {
			n.Fail("layer %q piles up more than %d tiles", n.Text("__identifier", ""), tile.MaxLayers)
		}
		if r.Cells(n.Place(), model.Blocks(area).Size()) {
			planes = append(planes, model.Plane{Board: board, Patches: []model.Patch{{Area: area, Cells: make([]uint32, area.Dx()*area.Dy())}}})
		}
		return r.Err == nil
	}
	if !grow() || len(tiles) == 0 {
		return planes
	}
	s, side := r.sheetOf(n, "__tilesetDefUid"), int(board.CellSize.X)
	heights := make([]uint16, area.Dx()*area.Dy())
	// A tile of another size than its cell meets it at the layer's pivot.
	spare := model.XY(def.Float("tilePivotX", 0), def.Float("tilePivotY", 0)).Abs().Min(model.XY(1, 1)).Scale(float32(side - int(s.Tile.Width)))
	for _, t := range tiles {
		px := t.Floats("px", 2)
		corner := image.Pt(int(px[0]+spare.X), int(px[1]+spare.Y))
		covered := cellsUnder(image.Rect(0, 0, int(s.Tile.Width), int(s.Tile.Height)).Add(corner), side, area)
		if extra := covered.Dx()*covered.Dy() - usualCover; extra > 0 && !r.Cells(t.Place(), image.Pt(extra, 1)) {
			return planes
		}
		plane := stack(heights, area.Dx(), covered)
		if r.Err != nil || plane == len(planes) && !grow() {
			return planes
		}
		// Tiles stand on their cells' bottom edges.
		offset := corner.Sub(covered.Min.Mul(side)).Add(image.Pt(0, int(s.Tile.Height)-side))
		planes[plane].Patches[0].Cells[covered.Min.Y*area.Dx()+covered.Min.X] = uint32(r.cellOf(t, s, offset))
	}
	return planes
}

// usualCover is the cells under a tile of their size that lies off the grid. A tile that covers more
// counts against the limit on cells, since it takes as long to place.
const usualCover = 4

// cellsUnder returns the cells of an area that some pixels lie on, or else the nearest.
func cellsUnder(pixels image.Rectangle, side int, area image.Rectangle) image.Rectangle {
	cell := func(x, y int) image.Point {
		return image.Pt(min(max(x/side, 0), area.Max.X-1), min(max(y/side, 0), area.Max.Y-1))
	}
	return image.Rectangle{cell(pixels.Min.X, pixels.Min.Y), cell(pixels.Max.X-1, pixels.Max.Y-1).Add(image.Pt(1, 1))}
}

// stack returns the lowest plane that is free over some cells, and takes it.
func stack(heights []uint16, columns int, cells image.Rectangle) int {
	var top uint16
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		top = max(top, slices.Max(heights[y*columns:][cells.Min.X:cells.Max.X]))
	}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			heights[y*columns+x] = top + 1
		}
	}
	return int(top)
}

func (r *reader) cellOf(t *source.Node, s *sheet, offset image.Point) tile.Cell {
	t.Need("a tile", "px", "t")
	index := t.Int("t", 0, 0, maxUID)
	if index >= int(s.Count) {
		t.Fail("tile id %d is not in tileset %q, which has %d tiles", index, s.name, s.Count)
	}
	if r.Err != nil {
		return 0
	}
	id := int(s.First) + index
	_, crop := r.tileset.Find(id)
	if v := (variant{s, crop, offset, gpu.Color{}.Fade(t.Float("a", 1))}); v != (variant{of: s, crop: crop}) {
		plain := r.tileset.Tiles[id]
		id = r.idOf(t, v)
		if plain != nil {
			r.tileset.Tiles[id] = plain
		}
	}
	return tile.Cell(id) | [...]tile.Cell{0, tile.FlipX, tile.FlipY, tile.FlipX | tile.FlipY}[t.Int("f", 0, 0, 3)]
}

// valuesOf returns a tileset in which each value of an IntGrid is a square of its colour. Its class is
// its name, and it also answers to its number, as in "Walls.1", and to its group's name.
func (r *reader) valuesOf(def *source.Node) *model.Tileset {
	if known := r.values[def]; known != nil {
		return known
	}
	set, groups := &model.Tileset{Tiles: map[int]*model.Tile{}}, byUID(def.List("intGridValuesGroups"))
	r.values[def] = set
	layer, side := def.Text("identifier", ""), float32(def.Int("gridSize", 1, 1, maxGridSize))
	colors := map[int]gpu.Color{}
	for i, n := range def.List("intGridValues") {
		value := n.Int("value", i+1, 1, tilemap.MaxID)
		number := layer + "." + strconv.Itoa(value)
		t := &model.Tile{Thing: model.Thing{Place: n.Place(), Name: number, Class: n.Text("identifier", number)}, Aliases: []string{number}}
		if group := groups[n.Int("groupUid", 0, 0, maxUID)].Text("identifier", ""); group != "" {
			t.Aliases = append(t.Aliases, group)
		}
		set.Tiles[value] = t
		colors[value], _ = colorOf(n, "color")
	}
	for _, value := range slices.Sorted(maps.Keys(colors)) {
		square := tilemap.Sheet{First: int32(value), Count: 1, Size: model.XY(side, side), Tint: colors[value]}
		set.Sheets = append(set.Sheets, model.Sheet{Sheet: square, Path: atlas.White})
	}
	return set
}
