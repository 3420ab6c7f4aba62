package level

import (
	"maps"
	"reflect"
	"slices"

	"example.com/throng/app/internal/decode"
	"example.com/throng/app/level/internal/model"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// kindsKey is all that a list of kinds depends on. The many levels of an LDtk project have few of them.
type kindsKey struct {
	tileset     *tileset
	layerKind   string
	cellSize    geom.Vec2
	orientation tilemap.Orientation
}

// specOf gives a layer kinds of its own only if Config.Kinds sets it apart from others on its board.
func (p *plan) specOf(b *board) tile.Spec {
	common := b.kindNames[0]
	if slices.ContainsFunc(b.kindNames, func(name string) bool { return name != common }) {
		common = ""
	}
	for i, name := range b.kindNames {
		if name != common {
			b.layers[i].Kinds = p.kindsOf(b, name)
		}
	}
	return tile.Spec{CellSize: b.CellSize, Layers: b.layers, Kinds: p.kindsOf(b, common)}
}

// kindsOf returns what each tile id does on a layer whose key in Config.Kinds is layerKind.
func (p *plan) kindsOf(b *board, layerKind string) []tile.Kind {
	key := kindsKey{b.tileset, layerKind, b.CellSize, b.Grid.Orientation}
	kinds, known := p.kinds[key]
	if !known {
		kinds = p.computeKinds(b, layerKind)
		p.kinds[key] = kinds
	}
	if !p.Spend(b.place, int64(len(kinds))*idBytes) { // each map has its own copy
		return nil
	}
	return kinds
}

func (p *plan) computeKinds(b *board, layerKind string) []tile.Kind {
	var kinds []tile.Kind
	if layerKind != "" {
		kinds = slices.Repeat([]tile.Kind{p.config.Kinds[layerKind]}, b.tileset.Next())
		kinds[0] = tile.Kind{}
	}
	p.Spend(b.place, int64(len(b.tileset.Tiles))*idBytes)
	for _, id := range slices.Sorted(maps.Keys(b.tileset.Tiles)) {
		if sheet, _ := b.tileset.Find(id); sheet == nil || p.Err != nil {
			continue
		}
		k := p.kindOf(b, layerKind, id)
		if id >= len(kinds) {
			if len(k.Boxes) == 0 && k.Cost == 0 {
				continue
			}
			kinds = append(kinds, make([]tile.Kind, id+1-len(kinds))...)
		}
		kinds[id] = k
	}
	if b.Grid.Orientation != tilemap.Orthogonal {
		p.dropBoxes(b, kinds)
	}
	return kinds
}

// dropBoxes leaves a wall as one that paths go round, since cells that are no rectangles can't collide.
func (p *plan) dropBoxes(b *board, kinds []tile.Kind) {
	for i := range kinds {
		k := &kinds[i]
		if len(k.Boxes) == 0 {
			continue
		}
		p.Warn(b.place, "the tiles of a map that is %v don't collide; only orthogonal ones do", b.Grid.Orientation)
		if !k.OneWay && !k.Trigger {
			k.Cost = tile.Impassable
		}
		k.Boxes = nil
	}
}

func (p *plan) kindOf(b *board, layerKind string, id int) tile.Kind {
	t := b.tileset.Tiles[id]
	var k tile.Kind
	if name := firstIn(p.config.Kinds, slices.Concat([]string{t.Class}, t.Aliases, []string{layerKind})...); name != "" {
		k = p.config.Kinds[name]
	}
	p.Spend(t.Place, int64(len(t.Shapes)+len(t.Properties)+len(t.Aliases))*idBytes)
	if boxes := p.boxesOf(b, id); len(boxes) > 0 {
		k.Boxes = boxes
	}
	solid := len(k.Boxes) > 0
	p.setKind(t, &k, &solid)
	if !solid {
		k.Boxes = nil
	} else if len(k.Boxes) == 0 {
		k.Boxes = tile.Solid().Boxes
	}
	return k
}

// setKind only warns of a bad value, since a game may mean something else by a word such as "cost".
func (p *plan) setKind(t *model.Tile, k *tile.Kind, solid *bool) {
	const collisionLayers = 32
	fields := map[string]reflect.Value{
		"solid": reflect.ValueOf(solid), "oneway": reflect.ValueOf(&k.OneWay), "trigger": reflect.ValueOf(&k.Trigger),
		"layer": reflect.ValueOf(&k.Layer), "cost": reflect.ValueOf(&k.Cost),
	}
	for _, property := range t.Properties {
		field, known := fields[fold(property.Name)]
		if !known {
			continue
		}
		before, wasSolid := *k, *solid
		if err := fill(&decode.Decoder{Layers: p.config.CollisionLayers}, field.Elem(), property.Name, property.JSON); err != nil {
			p.Warn(property.Place, "property %q of tile %q is left out: %w", property.Name, t.Name, err)
			*k, *solid = before, wasSolid
		} else if k.Layer >= collisionLayers && k.Layer != before.Layer {
			p.Warn(property.Place, "property %q of tile %q is left out: a collision layer is from 0 to 31", property.Name, t.Name)
			*k = before
		}
	}
}

// boxesOf turns a tile's collision shapes into parts of its cell.
func (p *plan) boxesOf(b *board, id int) (boxes []tile.Box) {
	const overshoot = 1 // pixels that a shape drawn by hand may stick out unremarked
	t := b.tileset.Tiles[id]
	sheet, crop := b.tileset.Find(id)
	size, scale := model.XY(crop.Width, crop.Height), model.XY(1, 1)
	if sheet.Size != (geom.Vec2{}) && size.X > 0 && size.Y > 0 {
		size, scale = sheet.Size, ratio(sheet.Size, size)
	}
	corner := sheet.Offset.Add(geom.Vec2{Y: b.CellSize.Y - size.Y})
	for _, shape := range t.Shapes {
		low, high, exact := boundsOf(shape)
		low, high = low.Mul(scale).Add(corner), high.Mul(scale).Add(corner)
		box := tile.Box{Min: ratio(low.Max(geom.Vec2{}), b.CellSize), Max: ratio(high.Min(b.CellSize), b.CellSize)}
		out := high.Sub(b.CellSize).Max(low.Scale(-1))
		switch {
		case isMarker(shape):
			continue
		case b.Grid.Orientation != tilemap.Orthogonal:
			return tile.Solid().Boxes // for dropBoxes
		case !(box.Min.X < box.Max.X && box.Min.Y < box.Max.Y):
			p.Warn(shape.Place, "a %v of tile %q does not collide, since it covers none of its cell", shape.Shape, t.Name)
			continue
		case len(boxes) == tile.MaxBoxes:
			p.Warn(shape.Place, "only the first %d shapes of tile %q collide", tile.MaxBoxes, t.Name)
			return boxes
		case !exact:
			p.Warn(shape.Place, "the %s of tile %q collides as the box around it", outlineOf(shape), t.Name)
		case max(out.X, out.Y) > overshoot:
			p.Warn(shape.Place, "a shape of tile %q collides only within its cell", t.Name)
		}
		boxes = append(boxes, box)
	}
	return boxes
}
