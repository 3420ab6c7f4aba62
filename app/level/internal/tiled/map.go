package tiled

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

const (
	maxID       = tilemap.MaxID
	maxTileSide = 16384 // the largest image
)

// A mapReader reads one map.
type mapReader struct {
	*reader
	out            *model.Map
	at             geom.Vec2 // in the world
	parallaxOrigin geom.Vec2
	infinite       bool
	layout         layout
	tileset        *model.Tileset
	firsts         map[*tileset]int // the id of each one's tile 0
	sets           []included       // in order of id
	boards         map[geom.Vec2]*model.Board

	used    image.Rectangle // the cells of an infinite map that are in use, in whole chunks
	margins image.Rectangle // by which layers' offsets widen its extent
}

func (r *reader) readMap(root *source.Node, at image.Point) *model.Map {
	if KindOf(root) != "map" {
		root.Fail("this is not a map")
	}
	if !r.Items(root.Place(), len(itemsOf(root))) {
		return nil
	}
	root.Need("the map", "width", "height", "tilewidth", "tileheight")
	m := &mapReader{
		reader: r, at: model.XY(at.X, at.Y), infinite: root.Bool("infinite", false), layout: readLayout(root),
		tileset: &model.Tileset{Tiles: map[int]*model.Tile{}}, firsts: map[*tileset]int{}, boards: map[geom.Vec2]*model.Board{},
	}
	m.parallaxOrigin = m.at.Add(model.XY(root.Float("parallaxoriginx", 0), root.Float("parallaxoriginy", 0)))
	m.out = &model.Map{
		Thing: r.thing(root), Scope: fmt.Sprint(root.Place().File, at),
		Cells: m.layout.cells, CellSize: m.layout.size, Orientation: m.layout.grid.Orientation,
	}
	m.out.Name = stem(root.Place().File)
	m.out.Background, m.out.HasBackground = colorOf(root, "backgroundcolor")
	m.readTilesets(root)
	m.readLayers(root, inherited{opacity: 1, factor: model.XY(1, 1)})
	m.out.Tilesets = len(m.sets)

	cells := image.Rectangle{Max: m.layout.cells}
	if m.infinite {
		cells = cmp.Or(m.used, image.Rect(0, 0, 1, 1))
		m.out.Cells = cells.Size()
	}
	area := m.layout.area(cells).Add(at)
	m.out.Area, m.out.Extent = area, image.Rectangle{area.Min.Add(m.margins.Min), area.Max.Add(m.margins.Max)}
	return m.out
}

func itemsOf(n *source.Node) []*source.Node {
	if n == nil {
		return nil
	}
	return n.Items
}

func (m *mapReader) readTilesets(root *source.Node) {
	first := func(n *source.Node) int { return n.Int("firstgid", 1, 1, maxID) }
	references := slices.Clone(directItems(root, "tilesets", "tileset"))
	slices.SortStableFunc(references, func(a, b *source.Node) int { return first(a) - first(b) })
	for i, n := range references {
		end := maxID + 1
		if i+1 < len(references) {
			end = first(references[i+1]) // a tileset may have grown since the map was saved
		}
		m.include(n, m.referredTo(n), first(n), end)
	}
}

// A layout is how a map lays its cells out.
type layout struct {
	cells, size image.Point
	grid        tilemap.Layout
}

func readLayout(root *source.Node) layout {
	l := layout{
		cells: image.Pt(root.Int("width", 0, 0, tile.Reach), root.Int("height", 0, 0, tile.Reach)),
		size:  image.Pt(root.Int("tilewidth", 1, 1, maxTileSide), root.Int("tileheight", 1, 1, maxTileSide)),
	}
	const oblique = 4
	switch o := root.Choice("orientation", "orthogonal", "isometric", "staggered", "hexagonal", "oblique"); o {
	case oblique:
		root.Warn("the map is oblique, but is laid out as orthogonal: its skew is left out")
	default:
		l.grid.Orientation = tilemap.Orientation(o)
	}
	switch l.grid.Orientation {
	case tilemap.Orthogonal:
		order := root.Choice("renderorder", "right-down", "right-up", "left-down", "left-up")
		l.grid.BottomUp, l.grid.RightToLeft = order&1 != 0, order&2 != 0
	case tilemap.Staggered, tilemap.Hexagonal:
		l.grid.ShiftColumns = root.Choice("staggeraxis", "y", "x") == 1
		l.grid.ShiftEven = root.Choice("staggerindex", "odd", "even") == 1
		l.interlock(root)
	}
	return l
}

// interlock rounds the cells' size down so that their points, which Tiled keeps to whole pixels, meet.
func (l *layout) interlock(root *source.Node) {
	across, along := &l.size.Y, &l.size.X
	if l.grid.ShiftColumns {
		across, along = along, across
	}
	side := 0
	if l.grid.Orientation == tilemap.Hexagonal {
		side = root.Int("hexsidelength", 0, 0, maxTileSide)
	}
	l.grid.Side = float32(side)
	*across, *along = max(side+(*across-side)/2*2, 1), max(*along&^1, 1)
}

// origin returns where the top left corner of cell (0, 0) is, in the map.
func (l *layout) origin() geom.Vec2 {
	if l.grid.Orientation != tilemap.Isometric {
		return geom.Vec2{}
	}
	return model.XY(l.cells.Y*l.size.X/2-l.size.X/2, 0)
}

// project returns where an object's coordinates lie in the map. On an isometric map they run along the
// cells' sides, a cell's height to each.
func (l *layout) project(p geom.Vec2) geom.Vec2 {
	if l.grid.Orientation != tilemap.Isometric {
		return p
	}
	across := (p.X - p.Y) * float32(l.size.X) / float32(2*l.size.Y)
	return model.XY(across+float32(l.cells.Y*l.size.X/2), (p.X+p.Y)/2)
}

// area returns the pixels that some cells cover. The outermost of them are at the corners, or, if they
// are staggered, next to those.
func (l *layout) area(cells image.Rectangle) (area image.Rectangle) {
	size, last := model.XY(l.size.X, l.size.Y), cells.Max.Sub(image.Pt(1, 1))
	for _, x := range [...]int{cells.Min.X, cells.Min.X + 1, last.X} {
		for _, y := range [...]int{cells.Min.Y, cells.Min.Y + 1, last.Y} {
			if cell := image.Pt(x, y); cell.In(cells) {
				corner := l.grid.Center(cell, size).Add(l.origin()).Sub(size.Scale(0.5))
				area = area.Union(image.Rectangle{Max: l.size}.Add(image.Pt(int(corner.X), int(corner.Y))))
			}
		}
	}
	return area
}
