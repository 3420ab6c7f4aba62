package ldtk

import (
	"fmt"
	"strings"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

func (r *reader) readEntities(layer *source.Node, cells lattice) (objects []*model.Object) {
	for _, n := range layer.List("entityInstances") {
		if !r.Items(n.Place(), 1) {
			break
		}
		n.Need("an entity", "__identifier", "px")
		def := definition(n, "defUid", "entity", r.entities)
		px, pivot := n.Floats("px", 2), n.Floats("__pivot", 2)
		o := &model.Object{
			Thing: model.Thing{Place: n.Place(), Class: n.Text("__identifier", ""), Properties: r.readFields(n, cells)},
			ID:    n.Text("iid", ""), Opacity: def.Float("tileOpacity", 1),
			Size: model.XY(n.Float("width", def.Float("width", 0)), n.Float("height", def.Float("height", 0))).Abs(),
		}
		anchor := model.XY(pivot[0]-0.5, pivot[1]-0.5)
		o.Center = cells.corner.Add(model.XY(px[0], px[1])).Sub(o.Size.Mul(anchor))
		o.Color, _ = colorOf(def, "color")
		if def.Text("renderMode", "") == "Ellipse" {
			o.Shape = model.Ellipse
		}
		if n.Get("__tile") != nil {
			r.setPortrait(o, n.Get("__tile"), def.Text("tileRenderMode", "Stretch"), anchor)
		}
		objects = append(objects, o)
	}
	return objects
}

// setPortrait has o show a rectangle of a tileset. Where their sizes differ, their pivots meet.
func (r *reader) setPortrait(o *model.Object, n *source.Node, mode string, pivot geom.Vec2) {
	if definition(n, "tilesetUid", "tileset", r.tilesets).Get("embedAtlas") != nil {
		return // an icon, for the editor alone
	}
	crop := rectangleOf(n)
	own, size := model.XY(crop.Width, crop.Height), o.Size
	if own.X <= 0 || own.Y <= 0 || size.X == 0 || size.Y == 0 {
		return
	}
	switch mode {
	case "Stretch":
	case "FitInside":
		size = model.Fit(own, size)
	case "FullSizeUncropped":
		size = own
	case "FullSizeCropped":
		size = own.Min(size)
		crop.Width, crop.Height = int32(size.X), int32(size.Y)
	case "Cover":
		part := model.Fit(size, own)
		corner := own.Sub(part).Mul(pivot.Add(model.XY[float32](0.5, 0.5)))
		crop = gpu.Crop{X: crop.X + int32(corner.X), Y: crop.Y + int32(corner.Y), Width: int32(part.X), Height: int32(part.Y)}
	default:
		if size != own {
			n.Warn("the tile of entity %q is stretched, instead of being drawn as %q", o.Class, mode)
		}
	}
	o.Portrait = &model.Portrait{
		Tileset: r.tileset, Cell: tile.Cell(r.idOf(n, variant{of: r.sheetOf(n, "tilesetUid"), crop: crop})), Size: size,
		Anchor: pivot.Mul(model.XY(1-o.Size.X/size.X, 1-o.Size.Y/size.Y)),
	}
}

func rectangleOf(n *source.Node) gpu.Crop {
	if n.Get("srcRect") != nil { // as before LDtk 1.0
		r := n.Floats("srcRect", 4)
		return gpu.Crop{X: int32(r[0]), Y: int32(r[1]), Width: int32(r[2]), Height: int32(r[3])}
	}
	return gpu.Crop{X: int32(pixels(n, "x")), Y: int32(pixels(n, "y")), Width: int32(pixels(n, "w")), Height: int32(pixels(n, "h"))}
}

func (r *reader) readFields(n *source.Node, cells lattice) (properties []model.Property) {
	for _, field := range n.List("fieldInstances") {
		if r.Items(field.Place(), 1) {
			kind := strings.TrimSuffix(strings.TrimPrefix(field.Text("__type", ""), "Array<"), ">")
			value := r.fieldJSON(field.Get("__value"), kind, cells)
			properties = append(properties, model.Property{Place: field.Place(), Name: field.Text("__identifier", ""), JSON: value})
		}
	}
	return properties
}

// fieldJSON returns a field's value as JSON.
func (r *reader) fieldJSON(n *source.Node, kind string, cells lattice) string {
	switch {
	case n == nil || n.Kind == source.Null:
		return "null"
	case n.Kind == source.Numbers:
		return "[" + n.Value + "]"
	case n.Kind == source.Literal:
		return n.Value
	case n.Kind == source.Array:
		items := make([]string, len(n.Items))
		for i, item := range n.Items {
			items[i] = r.fieldJSON(item, kind, cells)
		}
		return "[" + strings.Join(items, ",") + "]"
	case kind == "Point":
		p := cells.corner.Add(model.XY(n.Float("cx", 0)+0.5, n.Float("cy", 0)+0.5).Scale(cells.side))
		return fmt.Sprintf(`{"x":%v,"y":%v}`, p.X, p.Y)
	case kind == "Tile":
		crop := rectangleOf(n)
		return fmt.Sprintf(`[%d,%d,%d,%d]`, crop.X, crop.Y, crop.Width, crop.Height)
	case kind == "EntityRef":
		return model.Quote(n.Text("entityIid", ""))
	case kind == "FilePath":
		return model.Quote(r.root.Resolve(n.Value))
	}
	return model.Quote(n.Value)
}
