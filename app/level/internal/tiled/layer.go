package tiled

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim/geom"
)

// inherited is what a group hands down to its layers.
type inherited struct {
	offset, factor geom.Vec2
	opacity        float32
	tint           gpu.Color
	hidden         bool
	properties     []model.Property
}

func (m *mapReader) readLayers(parent *source.Node, from inherited) {
	layers := itemsOf(parent)
	if !parent.IsXML() {
		layers = parent.List("layers")
	}
	for _, n := range layers {
		kind := n.Key
		if !parent.IsXML() {
			kind = n.Text("type", "")
		}
		if parent.IsXML() && !n.IsXML() || !m.Items(n.Place(), 1) {
			continue
		}
		switch kind {
		case "group":
			m.readLayers(n, m.inherit(n, from))
		case "layer", "tilelayer":
			m.readLayer(n, from, m.readTileLayer)
		case "objectgroup":
			m.readLayer(n, from, m.readObjectLayer)
		case "imagelayer":
			m.readLayer(n, from, m.readImageLayer)
		case "tileset", "properties", "editorsettings":
		default:
			n.Warn("%q is no kind of layer that is known, and is left out", kind)
		}
	}
}

func (m *mapReader) inherit(n *source.Node, from inherited) inherited {
	tint, given := colorOf(n, "tintcolor")
	if text := n.Text("tintcolor", ""); given && !strings.HasPrefix(text, "#") {
		n.Warn("the tint %q has no #, so it is left out, as it is in Tiled", text)
		tint = gpu.Color{}
	}
	to := inherited{
		offset:     from.offset.Add(model.XY(n.Float("offsetx", 0), n.Float("offsety", 0))),
		factor:     from.factor.Mul(model.XY(n.Float("parallaxx", 1), n.Float("parallaxy", 1))),
		opacity:    from.opacity * min(max(n.Float("opacity", 1), 0), 1),
		tint:       from.tint.Mul(tint),
		hidden:     from.hidden || !n.Bool("visible", true),
		properties: m.override(n.Place(), from.properties, m.propertiesOf(n)),
	}
	if far := to.offset.Abs().Max(to.factor.Abs()); max(far.X, far.Y) > source.MaxNumber {
		n.Fail("with its groups, the layer's offset or parallax is beyond %d", source.MaxNumber)
	}
	return to
}

func (m *mapReader) readLayer(n *source.Node, from inherited, read func(n *source.Node, l *model.Layer, offset geom.Vec2)) {
	own := m.inherit(n, from)
	l := &model.Layer{
		Thing:    model.Thing{Place: n.Place(), Name: n.Text("name", ""), Class: n.Text("class", ""), Properties: own.properties},
		Hidden:   own.hidden,
		Tint:     own.tint.Fade(own.opacity),
		Parallax: tilemap.Parallax{Drift: model.XY(1, 1).Sub(own.factor), Origin: m.parallaxOrigin},
	}
	switch mode := n.Text("mode", "normal"); mode {
	case "normal":
	case "add":
		l.Blend = gpu.Additive
	case "multiply":
		l.Blend = gpu.Multiply
	default:
		n.Warn("layer %q has the blend mode %q, but is drawn as normal; only add and multiply are known", l.Name, mode)
	}
	m.widen(own.offset)
	read(n, l, own.offset)
	m.out.Layers = append(m.out.Layers, l)
}

func (m *mapReader) readTileLayer(n *source.Node, l *model.Layer, offset geom.Vec2) {
	if m.boards[offset] == nil {
		m.boards[offset] = &model.Board{
			Origin: m.at.Add(m.layout.origin()).Add(offset), CellSize: model.XY(m.layout.size.X, m.layout.size.Y), Scale: 1,
			Grid: m.layout.grid, Tileset: m.tileset,
		}
	}
	l.Planes = []model.Plane{{Board: m.boards[offset], Patches: m.readPatches(n, l.Name)}}
}

// widen makes room in the map's extent for a layer's offset, as Tiled does when it saves a picture.
func (m *mapReader) widen(offset geom.Vec2) {
	x, y := float64(offset.X), float64(offset.Y)
	m.margins.Min = image.Pt(min(m.margins.Min.X, int(math.Floor(x))), min(m.margins.Min.Y, int(math.Floor(y))))
	m.margins.Max = image.Pt(max(m.margins.Max.X, int(math.Ceil(x))), max(m.margins.Max.Y, int(math.Ceil(y))))
}

func (m *mapReader) readObjectLayer(n *source.Node, l *model.Layer, offset geom.Vec2) {
	type placed struct {
		*model.Object
		y float32
	}
	var objects []placed
	for _, item := range directItems(n, "objects", "object") {
		if !m.Items(item.Place(), 1) {
			return
		}
		o := m.readObject(m.templatesOf(item, nil))
		shift(o, m.at.Add(offset))
		objects = append(objects, placed{o, item.Float("y", 0)})
	}
	if n.Choice("draworder", "topdown", "index") == 0 {
		slices.SortStableFunc(objects, func(a, b placed) int { return cmp.Compare(a.y, b.y) })
	}
	color, given := colorOf(n, "color")
	if !given {
		color = gpu.RGB(160, 160, 164) // the editor's grey
	}
	l.HoldsObjects = true
	for _, o := range objects {
		o.Color = color
		l.Objects = append(l.Objects, o.Object)
	}
}

func (m *mapReader) readImageLayer(n *source.Node, l *model.Layer, offset geom.Vec2) {
	l.IsImage = true
	sheet, _, _ := m.readImage(n)
	if sheet.Path == "" {
		return
	}
	if n.Get("offsetx") == nil && n.Get("offsety") == nil { // as old versions saved it
		offset = offset.Add(model.XY(n.Float("x", 0), n.Float("y", 0)))
	}
	set := &model.Tileset{}
	set.Append(n, sheet)
	l.Objects = []*model.Object{{
		Thing: model.Thing{Place: l.Place, Name: l.Name}, Shape: model.Point, Center: m.at.Add(offset), Opacity: 1,
		Portrait: &model.Portrait{
			Tileset: set, Cell: 1, Anchor: model.XY[float32](-0.5, -0.5), RepeatX: n.Bool("repeatx", false), RepeatY: n.Bool("repeaty", false),
		},
	}}
}
