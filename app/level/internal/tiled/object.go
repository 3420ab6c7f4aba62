package tiled

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// A link is an object, and the root of the template that holds it, if one does.
type link struct{ object, template *source.Node }

// A chain is an object and then its templates. The first that says something decides it.
type chain []link

const maxTemplates = 16 // of one object; Tiled itself never gives a template another

func (m *mapReader) templatesOf(object, template *source.Node) chain {
	c := chain{{object, template}}
	for n := object; n.Text("template", "") != ""; n = c[len(c)-1].object {
		root := m.Follow(n, "template", "template")
		switch {
		case root == nil:
			return c
		case slices.ContainsFunc(c, func(l link) bool { return l.template == root }):
			object.Fail("templates form a cycle: %s", c.route(root))
		case len(c) > maxTemplates:
			object.Fail("templates are nested more than %d deep", maxTemplates)
		case root.Get("object") == nil:
			n.Fail("%q is not a template", n.Text("template", ""))
		}
		if !m.Items(object.Place(), (len(root.Items)+len(itemsOf(root.Get("object"))))/usualMembers) {
			return c
		}
		c = append(c, link{root.Get("object"), root})
	}
	return c
}

// usualMembers is more than a real template has. One with very many takes as long to use as many objects.
const usualMembers = 32

func (c chain) route(last *source.Node) string {
	var files []string
	for _, l := range c {
		if l.template != nil {
			files = append(files, l.template.Place().File)
		}
	}
	return strings.Join(append(files, last.Place().File), " → ")
}

// having returns the first link whose object has any of the members.
func (c chain) having(keys ...string) link {
	for _, l := range c {
		if slices.ContainsFunc(keys, func(key string) bool { return l.object.Get(key) != nil }) {
			return l
		}
	}
	return link{}
}

func (c chain) float(key string, otherwise float32) float32 {
	return c.having(key).object.Float(key, otherwise)
}

// describe reads all of an object but where it lies, and returns its origin.
func (m *mapReader) describe(c chain) (o *model.Object, origin geom.Vec2) {
	own := c[0].object
	o = &model.Object{
		Thing:   model.Thing{Place: own.Place(), Name: c.having("name").object.Text("name", "")},
		ID:      own.Text("id", ""),
		Size:    model.XY(c.float("width", 0), c.float("height", 0)),
		Angle:   float32(math.Mod(float64(c.float("rotation", 0)), 360) * math.Pi / 180),
		Hidden:  !c.having("visible").object.Bool("visible", true),
		Opacity: c.float("opacity", 1),
	}
	for _, l := range slices.Backward(c) {
		o.Class = cmp.Or(classOf(l.object), o.Class)
		o.Properties = m.override(o.Place, o.Properties, m.propertiesOf(l.object))
	}
	shaped := c.having("ellipse", "capsule", "point", "polygon", "polyline", "text").object
	for shape := model.Ellipse; shape <= model.Text; shape++ {
		if mark := shaped.Get(shape.String()); mark != nil && mark.Value != "false" {
			o.Shape = shape
		}
	}
	if o.Shape == model.Polygon || o.Shape == model.Polyline {
		o.Points = m.readPoints(shaped, o.Shape.String())
	}
	return o, model.XY(own.Float("x", 0), own.Float("y", 0))
}

func (m *mapReader) readPoints(object *source.Node, key string) (points []geom.Vec2) {
	if line := object.Get(key); line.IsXML() {
		for pair := range strings.FieldsSeq(line.Text("points", "")) {
			x, y, _ := strings.Cut(pair, ",")
			points = append(points, model.XY(line.ParseFloat("points", x), line.ParseFloat("points", y)))
		}
	} else {
		for _, p := range object.List(key) {
			points = append(points, model.XY(p.Float("x", 0), p.Float("y", 0)))
		}
	}
	m.Items(object.Place(), len(points))
	return points
}

// readOutline reads one of a tile's collision shapes.
func (m *mapReader) readOutline(c chain) *model.Object {
	o, origin := m.describe(c)
	place(o, origin, new(layout))
	return o
}

// readObject reads an object of a layer, and places it in the map.
func (m *mapReader) readObject(c chain) *model.Object {
	o, origin := m.describe(c)
	l := c.having("gid")
	if cell := tile.Cell(gidOf(l.object)); cell.ID() != 0 {
		m.setPortrait(o, m.layout.project(origin), m.ownCell(l, cell))
	} else {
		place(o, origin, &m.layout)
	}
	if o.Shape == model.Text && !o.Hidden {
		c[0].object.Warn("the text of %v is not drawn", o)
	}
	return o
}

// place finds the centre of a shape, which turns about its origin.
func place(o *model.Object, origin geom.Vec2, l *layout) {
	pivot := l.project(origin)
	locate := func(p geom.Vec2) geom.Vec2 { return pivot.Add(l.project(origin.Add(p)).Sub(pivot).Turned(o.Angle)) }
	middle := o.Size.Scale(0.5)
	if l.grid.Orientation == tilemap.Isometric {
		toPolygon(o)
	}
	if len(o.Points) > 0 {
		low, high := o.Points[0], o.Points[0]
		for i, p := range o.Points {
			low, high, o.Points[i] = low.Min(p), high.Max(p), locate(p)
		}
		middle, o.Size = low.Add(high).Scale(0.5), high.Sub(low)
	}
	o.Center, o.Size = locate(middle), o.Size.Abs()
}

// toPolygon is for a rectangle or an ellipse that leans, as they do on an isometric map.
func toPolygon(o *model.Object) {
	const curvePoints = 32
	switch half := o.Size.Scale(0.5); {
	case o.Size.X == 0 || o.Size.Y == 0:
	case o.Shape == model.Rectangle:
		o.Shape, o.Points = model.Polygon, []geom.Vec2{{}, {X: o.Size.X}, o.Size, {Y: o.Size.Y}}
	case o.Shape == model.Ellipse:
		o.Shape = model.Polygon
		for i := range curvePoints {
			o.Points = append(o.Points, geom.Heading(float32(i)*(2*math.Pi/curvePoints)).Mul(half).Add(half))
		}
	}
}

func shift(o *model.Object, by geom.Vec2) {
	o.Center = o.Center.Add(by)
	for i, p := range o.Points {
		o.Points[i] = p.Add(by)
	}
}

// ownCell turns a template's tile id into the map's. The map may not have that tileset yet.
func (m *mapReader) ownCell(l link, cell tile.Cell) tile.Cell {
	if l.template == nil {
		return cell
	}
	l.template.Need("a template of a tile", "tileset")
	reference := l.template.Get("tileset")
	t := m.referredTo(reference)
	if _, known := m.firsts[t]; !known {
		first := m.tileset.Next()
		if len(m.sets) > 0 {
			first = max(first, m.sets[len(m.sets)-1].first+1)
		}
		m.include(reference, t, first, maxID+1)
	}
	id := cell.ID() - reference.Int("firstgid", 1, 1, maxID)
	if sheet, _ := t.Find(id); sheet == nil {
		l.object.Fail("tile id %d is not in the template's tileset", cell.ID())
		return 0
	}
	return cell&^tile.MaxID | tile.Cell(m.firsts[t]+id)
}

// setPortrait makes o show a tile, from which it takes what it doesn't say itself.
func (m *mapReader) setPortrait(o *model.Object, origin geom.Vec2, cell tile.Cell) {
	sheet, crop := m.tileset.Find(cell.ID())
	if sheet == nil {
		m.Fail(o.Place, "%v: tile id %d is in no tileset of the map", o, cell.ID())
		return
	}
	if t := m.tileset.Tiles[cell.ID()]; t != nil {
		o.Class = cmp.Or(o.Class, t.Class)
		o.Properties = m.override(o.Place, t.Properties, o.Properties)
	}
	set := m.sets[sort.Search(len(m.sets), func(i int) bool { return m.sets[i].first > cell.ID() })-1]
	if own, _ := set.Find(cell.ID() - set.first); own != nil {
		sheet = own // as it was before any resizing for the map's grid
	}
	o.Size = model.XY(cmp.Or(o.Size.X, float32(crop.Width)), cmp.Or(o.Size.Y, float32(crop.Height))).Abs()
	size, offset := set.resize(sheet, o.Size)
	fromCorner := offset.Add(model.XY(0, o.Size.Y).Add(size.Mul(model.XY[float32](0.5, -0.5))))
	if m.layout.grid.Orientation == tilemap.Hexagonal {
		cell &^= tile.Transpose
	} else if cell&tile.Transpose != 0 { // it turns over, and still stands on its bottom left corner
		fromCorner, size = fromCorner.Add(model.XY(size.Y-size.X, size.Y-size.X).Scale(0.5)), model.XY(size.Y, size.X)
	}
	o.Center = origin.Add(fromCorner.Sub(o.Size.Mul(m.anchorOf(set.tileset))).Turned(o.Angle))
	o.Size = size
	o.Portrait = &model.Portrait{Tileset: m.tileset, Cell: cell &^ tile.Turn120, Size: size}
}

// anchorOf returns which point of a tile object is its origin, as a fraction of its size.
func (m *mapReader) anchorOf(t *tileset) geom.Vec2 {
	switch {
	case t.alignment > 0:
		return model.XY((t.alignment-1)%3, (t.alignment-1)/3).Scale(0.5)
	case m.layout.grid.Orientation == tilemap.Isometric:
		return model.XY[float32](0.5, 1)
	}
	return model.XY(0, 1)
}
