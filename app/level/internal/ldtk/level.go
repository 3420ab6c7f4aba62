package ldtk

import (
	"image"
	"slices"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/internal/message"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

const maxGridSize = 16384 // pixels: the side of the largest image

func (r *reader) readLevel(n *source.Node, at image.Point) *model.Map {
	area := image.Rectangle{at, at.Add(sizeOf(n))}
	if n.Text("externalRelPath", "") != "" && n.Get("layerInstances") == nil {
		n = r.Follow(n, "externalRelPath", "level")
	}
	n.Need("the level", "layerInstances")
	side := r.root.Int("defaultGridSize", 16, 1, maxGridSize)
	corner := model.XY(at.X, at.Y)
	m := &model.Map{
		Thing: model.Thing{Place: n.Place(), Name: n.Text("identifier", "")},
		Area:  area, Extent: area, Tilesets: len(r.tilesets),
	}
	m.Background, m.HasBackground = colorOf(n, "__bgColor")
	if n.Get("__bgPos") != nil && n.Text("bgRelPath", "") != "" {
		m.Layers = append(m.Layers, r.readBackdrop(n, corner))
	}
	for _, layer := range slices.Backward(n.List("layerInstances")) {
		if r.Items(layer.Place(), 1) {
			m.Layers = append(m.Layers, r.readLayer(layer, area))
		}
	}
	m.Properties = r.readFields(n, lattice{corner, float32(side)})
	m.CellSize, m.Cells = image.Pt(side, side), area.Size().Add(image.Pt(side-1, side-1)).Div(side)
	return m
}

func (r *reader) readBackdrop(level *source.Node, corner geom.Vec2) *model.Layer {
	pose, name := level.Get("__bgPos"), r.path(level, "bgRelPath")
	crop, scale, offset := pose.Floats("cropRect", 4), pose.Floats("scale", 2), pose.Floats("topLeftPx", 2)
	r.Image(level.Get("bgRelPath").Place(), name)
	sheet := model.Sheet{Path: name}
	sheet.Tile = gpu.Crop{X: int32(crop[0]), Y: int32(crop[1]), Width: int32(crop[2]), Height: int32(crop[3])}
	size := model.XY(crop[2], crop[3]).Mul(model.XY(scale[0], scale[1]))
	if level.Text("bgPos", "") == "Repeat" {
		pose.Warn("the background image of level %q is drawn once, and not repeated", level.Text("identifier", ""))
	}
	thing := model.Thing{Place: pose.Place(), Name: "background"}
	return &model.Layer{Thing: thing, IsImage: true, Objects: []*model.Object{{
		Thing: thing, Shape: model.Point, Center: corner.Add(model.XY(offset[0], offset[1])), Opacity: 1,
		Portrait: &model.Portrait{Tileset: r.tileset, Cell: tile.Cell(r.tileset.Append(pose, sheet)), Size: size, Anchor: model.XY[float32](-0.5, -0.5)},
	}}}
}

// A lattice is where a layer's cells lie in the world.
type lattice struct {
	corner geom.Vec2
	side   float32
}

func (r *reader) readLayer(n *source.Node, level image.Rectangle) *model.Layer {
	n.Need("a layer", "__identifier", "__type", "__gridSize", "__cWid", "__cHei")
	def := definition(n, "layerDefUid", "layer", r.layers)
	l := &model.Layer{
		Thing:  model.Thing{Place: n.Place(), Name: n.Text("__identifier", "")},
		Hidden: !n.Bool("visible", true), Tint: gpu.Color{}.Fade(n.Float("__opacity", 1)),
	}
	corner, side := model.XY(level.Min.X, level.Min.Y), n.Int("__gridSize", 1, 1, maxGridSize)
	board := model.Board{
		Origin:   corner.Add(model.XY(n.Float("__pxTotalOffsetX", 0), n.Float("__pxTotalOffsetY", 0))),
		CellSize: model.XY(side, side), Scale: 1, Tileset: r.tileset,
	}
	const (
		intGrid  = 1
		entities = 3
	)
	kind := n.Choice("__type", "Tiles", "IntGrid", "AutoLayer", "Entities")
	l.Parallax = tilemap.Parallax{Drift: model.XY(def.Float("parallaxFactorX", 0), def.Float("parallaxFactorY", 0)), Origin: corner}
	switch {
	case !def.Bool("parallaxScaling", true):
		l.Parallax.Origin = corner.Add(model.XY(level.Dx(), level.Dy()).Scale(0.5))
	case l.Parallax.Drift.X != 0 && kind == entities:
		n.Warn("the entities of layer %q are not scaled by its parallax", l.Name)
	default:
		const smallest = 0.01 // as in the editor
		board.Scale = max(1-l.Parallax.Drift.X, smallest)
	}
	if kind == entities {
		l.HoldsObjects, l.Objects = true, r.readEntities(n, lattice{board.Origin, float32(side)})
		return l
	}
	area := image.Rect(0, 0, n.Int("__cWid", 0, 0, tile.Reach), n.Int("__cHei", 0, 0, tile.Reach))
	if kind == intGrid {
		l.Planes = append(l.Planes, r.readValues(n, def, board, area))
	}
	l.Planes = append(l.Planes, r.readTiles(n, def, &board, area)...)
	return l
}

// readValues reads an IntGrid. Its values are its tile ids, so it has a board of its own.
func (r *reader) readValues(n, def *source.Node, board model.Board, area image.Rectangle) model.Plane {
	board.Tileset = r.valuesOf(def)
	plane := model.Plane{Board: &board, Unseen: n.Get("__tilesetDefUid") != nil}
	what := "layer " + message.Quote(n.Text("__identifier", ""))
	if n.Get("intGridCsv") == nil {
		n.Fail("%s has no \"intGridCsv\"; open the project in LDtk 0.8 or later, and save it again", what)
	}
	if !r.Cells(n.Place(), model.Blocks(area).Size()) {
		return plane
	}
	p := model.Patch{Area: area, Cells: n.Get("intGridCsv").Cells(what, area.Dx()*area.Dy())}
	for i, value := range p.Cells {
		if value != 0 && (value > tilemap.MaxID || board.Tileset.Tiles[int(value)] == nil) {
			at := p.Place(i)
			n.Get("intGridCsv").Fail("%s, column %d, row %d: the layer defines no value %d", what, at.X, at.Y, value)
			break
		}
	}
	plane.Patches = []model.Patch{p}
	return plane
}
