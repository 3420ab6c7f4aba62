// Package cells finds the boxes of tile maps' cells, for the collision stages and for queries.
package cells

import (
	"image"
	"math/bits"

	"example.com/throng/arche"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// A Map is a tile map where it lies in the world, with an index of the cells that have boxes. The
// index may hold more than those, depending on what the map was before, but no answer does.
type Map struct {
	Entity arche.Entity
	Layers uint32 // the collision layers of its kinds
	OneWay bool   // some kind is one-way
	placement

	tiles      tile.Map
	cellLayers []cellLayer
	number     int // its place among the maps
	marks      marks

	// Along X and Y: the cells to a unit of the world, and how many cells rounding may get wrong.
	density, slack [2]float64
}

// A cellLayer is a layer of cells that is not decor.
type cellLayer struct {
	index int
	kinds []tile.Kind
}

type placement struct {
	grid     tile.Grid
	velocity geom.Vec3
	moves    bool
}

// A Piece is one box of one cell.
type Piece struct {
	geom.Box
	Name            arche.Entity // see [model.CellName]
	Layer           uint8
	OneWay, Trigger bool
}

// Collider returns the piece as the stages see it: a silent wall, or a silent trigger.
func (p *Piece) Collider() model.Collider {
	c := model.Collider{Shape: shape.Shape{Box: p.Box}, Entity: p.Name, Layer: p.Layer, Silent: true, Solid: ^uint32(0)}
	if p.Trigger {
		c.Solid, c.Trigger = c.Trigger, c.Solid
	}
	c.OneWay = p.OneWay && !p.Trigger
	return c
}

// Inside returns the point of a piece's box that is nearest to p and belongs to its cell. The right and
// bottom edges are the next cells', so it keeps a hair away from those.
func Inside(box *geom.Box, p geom.Vec3) geom.Vec3 {
	inset := float32(shape.Tolerance(box) * 0.25)
	return p.Min(box.Max.Sub(geom.XY(inset, inset))).Max(box.Min)
}

// setTiles brings the index up to date, and tells changed of each block that it had to look at.
func (m *Map) setTiles(tiles tile.Map, changed func(area geom.Box)) {
	old := m.tiles
	m.tiles = tiles
	m.readSpec(old)
	area := m.marks.area
	for layer, at := range tiles.Changes(old) {
		if collides(tiles, layer) {
			area = area.Union(blockArea(at))
		}
	}
	outgrown := m.marks.cover(area)
	for layer, at := range tiles.Changes(old) {
		if collides(tiles, layer) || collides(old, layer) {
			m.markBlock(at)
			changed(m.boxOf(blockArea(at)))
		}
	}
	if outgrown && old != (tile.Map{}) {
		for layer, at := range tiles.Changes(tile.Map{}) {
			if collides(tiles, layer) {
				m.markBlock(at)
			}
		}
	}
}

func collides(tiles tile.Map, layer int) bool {
	layers := tiles.Spec().Layers
	return layer < len(layers) && !layers[layer].Decor
}

func (m *Map) readSpec(old tile.Map) {
	spec, was := m.tiles.Spec(), old.Spec()
	if len(spec.Layers) > 0 && len(was.Layers) > 0 && &spec.Layers[0] == &was.Layers[0] {
		return // a change of cells keeps the spec, which may have very many kinds
	}
	clear(m.cellLayers)
	m.cellLayers, m.Layers, m.OneWay = m.cellLayers[:0], 0, false
	specKindsUsed := false
	for i, layer := range spec.Layers {
		switch {
		case layer.Decor:
		case len(layer.Kinds) > 0:
			m.cellLayers = append(m.cellLayers, cellLayer{i, layer.Kinds})
			m.readKinds(layer.Kinds)
		default:
			m.cellLayers = append(m.cellLayers, cellLayer{i, spec.Kinds})
			specKindsUsed = true
		}
	}
	if specKindsUsed {
		m.readKinds(spec.Kinds)
	}
}

func (m *Map) readKinds(kinds []tile.Kind) {
	for i := range kinds {
		if k := &kinds[i]; len(k.Boxes) > 0 {
			m.Layers |= 1 << k.Layer
			m.OneWay = m.OneWay || k.OneWay
		}
	}
}

func blockArea(at image.Point) image.Rectangle {
	return image.Rect(0, 0, tile.BlockSize, tile.BlockSize).Add(at.Mul(tile.BlockSize))
}

func (m *Map) markBlock(at image.Point) {
	var rows [tile.BlockSize]uint16
	for _, layer := range m.cellLayers {
		block := m.tiles.Block(layer.index, at)
		for y := 0; block != nil && y < len(rows); y++ {
			for x, cell := range block.Row(y) {
				if layer.kindOf(cell) != nil {
					rows[y] |= 1 << x
				}
			}
		}
	}
	m.marks.setBlock(at, &rows)
}

// kindOf returns nil for a cell that has no box.
func (l cellLayer) kindOf(cell tile.Cell) *tile.Kind {
	if id := cell.ID(); id < len(l.kinds) && len(l.kinds[id].Boxes) > 0 {
		return &l.kinds[id]
	}
	return nil
}

func (m *Map) boxOf(area image.Rectangle) geom.Box {
	return geom.Box{Min: m.grid.Box(area.Min).Min, Max: m.grid.Box(area.Max).Min}
}

// bounds holds every piece.
func (m *Map) bounds() geom.Box { return m.boxOf(m.marks.area) }

func (m *Map) measure() {
	bounds, size := m.bounds(), m.grid.CellSize
	margin := float64(max(shape.Tolerance(&bounds), float32(shape.Largest(m.grid.Origin)*shape.Rounding)))
	m.density = [2]float64{1 / float64(size.X), 1 / float64(size.Y)}
	m.slack = [2]float64{margin / float64(size.X), margin / float64(size.Y)}
}

// span returns the cells from low to high on an axis, and perhaps a neighbour, within first and end.
func (m *Map) span(axis int, origin, low, high float32, first, end int) (from, to int) {
	a := float64((float64(low)-float64(origin))*m.density[axis]) - m.slack[axis] - float64(first)
	b := float64((float64(high)-float64(origin))*m.density[axis]) + m.slack[axis] - float64(first)
	size := float64(end - first)
	if !(a < size && b >= 0) {
		return 0, 0
	}
	from, to = first, end
	if a > 0 {
		from += int(a)
	}
	if b < size {
		to = first + int(b) + 1
	}
	return from, to
}

// cellsUnder returns the cells whose pieces may overlap or touch box.
func (m *Map) cellsUnder(box *geom.Box) image.Rectangle {
	origin, area := &m.grid.Origin, &m.marks.area
	left, right := m.span(0, origin.X, box.Min.X, box.Max.X, area.Min.X, area.Max.X)
	top, bottom := m.span(1, origin.Y, box.Min.Y, box.Max.Y, area.Min.Y, area.Max.Y)
	if left >= right || box.Min.Z > origin.Z || box.Max.Z < origin.Z {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: image.Pt(left, top), Max: image.Pt(right, bottom)}
}

// SurelyClear is a quick test that no piece touches box. It says no for a box that is too large to
// test quickly.
func (m *Map) SurelyClear(box *geom.Box) bool {
	const mostRows, mostColumns = 8, 4 * wordBits
	area := m.cellsUnder(box)
	if area.Dy() > mostRows || area.Dx() > mostColumns {
		return false
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x = (x | (wordBits - 1)) + 1 {
			if m.marks.from(x, y, area.Max.X-x) != 0 {
				return false
			}
		}
	}
	return true
}

// Each visits the pieces that overlap or touch box, in the order of their names, until visit returns
// false. It reports whether it got to the end.
func (m *Map) Each(box *geom.Box, visit func(Piece) bool) bool {
	area := m.cellsUnder(box)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x = (x | (wordBits - 1)) + 1 {
			for found := m.marks.from(x, y, area.Max.X-x); found != 0; found &= found - 1 {
				if !m.eachOfCell(image.Pt(x+bits.TrailingZeros64(found), y), box, visit) {
					return false
				}
			}
		}
	}
	return true
}

func (m *Map) eachOfCell(at image.Point, box *geom.Box, visit func(Piece) bool) bool {
	whole := m.grid.Box(at)
	for _, layer := range m.cellLayers {
		cell := m.tiles.At(layer.index, at)
		kind := layer.kindOf(cell)
		if kind == nil {
			continue
		}
		for i, part := range kind.Boxes {
			part = part.Flipped(cell)
			placed := geom.Box{Min: m.within(&whole, part.Min), Max: m.within(&whole, part.Max)}
			if placed.Overlaps(*box) && !visit(Piece{placed, m.nameOf(at, layer.index, i), kind.Layer, kind.OneWay, kind.Trigger}) {
				return false
			}
		}
	}
	return true
}

// within returns a point of a cell. One on its edge is exactly on its neighbour's.
func (m *Map) within(cell *geom.Box, p geom.Vec2) geom.Vec3 {
	along := func(from, to, size, share float32) float32 {
		if share == 1 {
			return to
		}
		return min(from+float32(share*size), to)
	}
	size := m.grid.CellSize
	return geom.XYZ(along(cell.Min.X, cell.Max.X, size.X, p.X), along(cell.Min.Y, cell.Max.Y, size.Y, p.Y), cell.Min.Z)
}

func (m *Map) nameOf(at image.Point, layer, box int) arche.Entity {
	return model.CellName(m.number, uint16(at.Y+tile.Reach), (uint32(at.X+tile.Reach)*tile.MaxLayers+uint32(layer))*tile.MaxBoxes+uint32(box))
}
