package level

import (
	"cmp"
	"encoding/json"
	"image"
	"io/fs"
	"math"
	"slices"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim/tile"
)

// A plan is a level that has been read and checked, but has no entities yet. Making them can't fail.
type plan struct {
	*source.Source
	config Config

	maps     []*model.Map
	layers   []plannedLayer
	objects  []plannedObject
	boards   []*board
	tilesets []*tileset

	boardOf   map[*model.Board]*board
	tilesetOf map[*model.Tileset]*tileset
	kinds     map[kindsKey][]tile.Kind
	objectOf  map[objectID]int
	prefabs   map[arche.Entity]*prefab
}

type plannedLayer struct {
	Layer
	board *board // nil if it has no tiles
}

type plannedObject struct {
	*model.Object
	shape  string
	scope  string
	layer  *model.Layer // nil for a map
	order  gpu.Order
	listed Properties
	prefab *prefab // nil if it has none
}

type objectID struct{ scope, id string }

// A board becomes an entity with a tile.Map.
type board struct {
	*model.Board
	place     source.Place
	tileset   *tileset
	planes    []model.Plane
	kindNames []string // for each plane, the key in Config.Kinds that its layer has, if any
	layers    []tile.Layer
	looks     []tilemap.Layer
	cells     tile.Map
	entity    arche.Entity
}

// A tileset becomes an entity with a tilemap.Tileset.
type tileset struct {
	*model.Tileset
	place  source.Place
	tiles  map[int]Tile
	entity arche.Entity
}

func newPlan(files fs.FS, config Config, measure func(name string) (image.Point, error)) *plan {
	return &plan{
		Source: &source.Source{Files: files, Measure: measure}, config: config,
		boardOf: map[*model.Board]*board{}, tilesetOf: map[*model.Tileset]*tileset{}, kinds: map[kindsKey][]tile.Kind{},
		objectOf: map[objectID]int{}, prefabs: map[arche.Entity]*prefab{},
	}
}

func (p *plan) read(path string) error {
	d, err := open(p.Source, path)
	if err != nil {
		return err
	}
	if err := p.readMaps(d, d.choose(p.config.Maps)); err != nil {
		return err
	}
	p.warnOfSlips(d)
	return nil
}

func (p *plan) readMaps(d *document, entries []model.Entry) error {
	if len(entries) > model.MaxMaps {
		d.root.Fail("there are %d maps, and the limit is %d", len(entries), model.MaxMaps)
	}
	for i := 0; i < len(entries) && p.Err == nil; i++ {
		m := entries[i].Read()
		if p.Err == nil {
			p.addMap(m)
		}
	}
	// Only now are the tilesets whole, since LDtk's levels share one and each adds to it.
	for i := 0; i < len(p.tilesets) && p.Err == nil; i++ {
		p.describe(p.tilesets[i])
	}
	for i := 0; i < len(p.boards) && p.Err == nil; i++ {
		p.build(p.boards[i])
	}
	return p.Err
}

func (p *plan) addMap(m *model.Map) {
	p.maps = append(p.maps, m)
	size := model.XY(m.Area.Dx(), m.Area.Dy())
	whole := &model.Object{Thing: m.Thing, Center: model.XY(m.Area.Min.X, m.Area.Min.Y).Add(size.Scale(0.5)), Size: size, Hidden: true}
	p.addObject(plannedObject{Object: whole, shape: "map", scope: m.Scope})
	for i, order := range p.ordersOf(m) {
		l := m.Layers[i]
		planned := plannedLayer{Layer: Layer{MapName: m.Name, Name: l.Name, Order: order.Layer, Properties: p.properties(&l.Thing)}}
		for _, plane := range l.Planes {
			b := p.addPlane(l, plane, order)
			if planned.board == nil {
				planned.board, planned.Index = b, len(b.planes)-1
			}
		}
		p.layers = append(p.layers, planned)
		for _, o := range l.Objects {
			p.addObject(plannedObject{Object: o, shape: shapeOf(o, l), scope: m.Scope, layer: l, order: order})
		}
	}
}

func shapeOf(o *model.Object, l *model.Layer) string {
	switch {
	case l.IsImage:
		return "image"
	case o.Portrait != nil:
		return "tile"
	}
	return o.Shape.String()
}

func (p *plan) addObject(o plannedObject) {
	if o.ID != "" {
		p.objectOf[objectID{o.scope, o.ID}] = len(p.objects)
	}
	if o.Portrait != nil {
		p.tileset(o.Portrait.Tileset, o.Place)
	}
	o.listed = p.properties(&o.Thing)
	p.objects = append(p.objects, o)
}

// ordersOf numbers a map's layers upward. Neighbours that y-sort share a number, so that they mingle.
// Number 0, where sprites are unless they say otherwise, is where a game's figures most likely belong:
// the top layer that y-sorts, or else the top one that holds objects, or else the top one.
func (p *plan) ordersOf(m *model.Map) []gpu.Order {
	orders, numbers := make([]gpu.Order, len(m.Layers)), make([]int, len(m.Layers))
	zero, best := 0, 0
	for i, l := range m.Layers {
		orders[i].YSort = slices.Contains(p.config.YSort, l.Name)
		if i > 0 {
			numbers[i] = numbers[i-1] + 1
		}
		if i > 0 && orders[i].YSort && orders[i-1].YSort {
			numbers[i]--
		}
		priority := 0
		if orders[i].YSort {
			priority = 2
		} else if l.HoldsObjects {
			priority = 1
		}
		if priority >= best {
			zero, best = numbers[i], priority
		}
	}
	for i, number := range numbers {
		orders[i].Layer = int8(min(max(number-zero, math.MinInt8), math.MaxInt8))
		if int(orders[i].Layer) != number-zero {
			p.Warn(m.Place, "map %q has more layers than the draw order has numbers, so some share one", m.Name)
		}
	}
	return orders
}

// flag reads a property that is true or false.
func (p *plan) flag(t *model.Thing, name string) bool {
	for _, property := range t.Properties {
		if fold(property.Name) != name {
			continue
		}
		switch property.JSON {
		case "true", `"true"`:
			return true
		case "false", `"false"`, "null":
		default:
			p.Warn(property.Place, "property %q of %q is left out: it should be true or false, not %s", property.Name, t.Name, property.JSON)
		}
	}
	return false
}

func (p *plan) properties(t *model.Thing) Properties {
	const entryBytes = 64
	if len(t.Properties) == 0 || p.Err != nil {
		return nil
	}
	values := make(Properties, len(t.Properties))
	for _, property := range t.Properties {
		if p.Spend(t.Place, entryBytes+int64(len(property.JSON))) {
			values[property.Name] = json.RawMessage(property.JSON)
		}
	}
	return values
}

func (p *plan) addPlane(l *model.Layer, plane model.Plane, order gpu.Order) *board {
	kindName := firstIn(p.config.Kinds, l.Class, l.Name)
	if plane.Board != l.Planes[0].Board {
		kindName = "" // it is an IntGrid's values that are solid, not the tiles that dress them
	}
	b := p.boardOf[plane.Board]
	if b == nil || len(b.planes) == tile.MaxLayers {
		b = &board{Board: plane.Board, place: l.Place, tileset: p.tileset(plane.Board.Tileset, l.Place)}
		p.boardOf[plane.Board] = b
		p.boards = append(p.boards, b)
	}
	drifts := l.Parallax.Drift.X != 0 || l.Parallax.Drift.Y != 0 // so it is not where it seems to be
	b.planes = append(b.planes, plane)
	b.kindNames = append(b.kindNames, kindName)
	b.layers = append(b.layers, tile.Layer{Name: l.Name, Decor: drifts || p.flag(&l.Thing, "decor")})
	b.looks = append(b.looks, tilemap.Layer{
		Order: order.Layer, YSort: order.YSort, Hidden: l.Hidden || plane.Unseen, Blend: l.Blend, Tint: l.Tint, Parallax: l.Parallax,
	})
	return b
}

// firstIn returns the first of the names that is a key, or "".
func firstIn[T any](table map[string]T, names ...string) string {
	for _, name := range names {
		if _, found := table[name]; found && name != "" {
			return name
		}
	}
	return ""
}

func (p *plan) tileset(set *model.Tileset, at source.Place) *tileset {
	if p.tilesetOf[set] == nil {
		p.tilesetOf[set] = &tileset{Tileset: set, place: at}
		p.tilesets = append(p.tilesets, p.tilesetOf[set])
	}
	return p.tilesetOf[set]
}

// idBytes is about what a tile id takes in each table that has a place for every one.
const idBytes = 64

func (p *plan) describe(t *tileset) {
	p.Spend(t.place, int64(t.Next())*idBytes)
	t.tiles = map[int]Tile{}
	for id, own := range t.Tiles {
		if own.Class != "" || len(own.Properties) > 0 {
			t.tiles[id] = Tile{own.Class, p.properties(&own.Thing)}
		}
	}
}

func (p *plan) build(b *board) {
	var err error
	b.cells, err = tile.New(p.specOf(b))
	if err = cmp.Or(p.Err, err); err != nil {
		p.Fail(b.place, "%w", err)
		return
	}
	var cells []tile.Cell
	for layer, plane := range b.planes {
		for _, patch := range plane.Patches {
			cells = slices.Grow(cells[:0], len(patch.Cells))
			for _, cell := range patch.Cells {
				cells = append(cells, tile.Cell(cell))
			}
			b.cells.Write(layer, patch.Area, cells)
		}
	}
}
