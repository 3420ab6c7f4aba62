package tilemap

import (
	"cmp"
	"image"
	"slices"
	"sort"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// A mapSource is the gpu.QuadSource of all maps. A run's key is the index of its first visible cell.
type mapSource struct {
	maps     []*shownMap // of this frame
	byEntity map[arche.Entity]*shownMap

	finder finder
	planes []plane
	ends   []int // of each plane's visible cells
}

// A shownMap is a map as one frame draws it.
type shownMap struct {
	entity          arche.Entity
	cells           tile.Map
	used            []image.Rectangle // by layer; it holds all the cells, and perhaps some that are gone
	look            Look
	palette         *palette
	position, scale geom.Vec2
	frame           int
}

func (s *mapSource) begin() {
	clear(s.maps)
	clear(s.planes)
	s.maps, s.planes, s.ends = s.maps[:0], s.planes[:0], s.ends[:0]
	s.finder.reset()
}

// add returns the entity's record, brought up to date with its cells.
func (s *mapSource) add(e arche.Entity, cells tile.Map, frame int) *shownMap {
	m := s.byEntity[e]
	if m == nil {
		m = &shownMap{entity: e}
		s.byEntity[e] = m
	}
	if layers := len(cells.Spec().Layers); len(m.used) != layers {
		m.used, m.cells = make([]image.Rectangle, layers), tile.Map{}
	}
	for layer, at := range cells.Changes(m.cells) {
		m.used[layer] = m.used[layer].Union(image.Rect(0, 0, tile.BlockSize, tile.BlockSize).Add(at.Mul(tile.BlockSize)))
	}
	m.cells, m.frame = cells, frame
	s.maps = append(s.maps, m)
	return m
}

// end forgets the maps that have gone, and puts the others in the order of their entities, as sprites are.
func (s *mapSource) end(frame int) {
	if len(s.byEntity) > len(s.maps) {
		for e, m := range s.byEntity {
			if m.frame != frame {
				delete(s.byEntity, e)
			}
		}
	}
	slices.SortFunc(s.maps, func(a, b *shownMap) int { return cmp.Compare(a.entity.Index(), b.entity.Index()) })
}

// Runs implements [gpu.QuadSource].
func (s *mapSource) Runs(runs []gpu.QuadRun, view gpu.Rect) []gpu.QuadRun {
	if !finite(view) {
		return runs
	}
	for _, m := range s.maps {
		for i := range m.used {
			var layer Layer
			if i < len(m.look.Layers) {
				layer = m.look.Layers[i]
			}
			if !layer.Hidden && layer.Tint.NRGBA().A > 0 {
				runs = s.layerRuns(runs, m, i, &layer, view)
			}
		}
	}
	return runs
}

func (s *mapSource) layerRuns(runs []gpu.QuadRun, m *shownMap, index int, layer *Layer, view gpu.Rect) []gpu.QuadRun {
	origin := m.position.Add(layer.Parallax.shift(view))
	if !origin.Finite() {
		return runs
	}
	p, first := plane{palette: m.palette, grid: m.look.Grid, tint: layer.Tint}, len(s.finder.visible)
	s.finder.find(m.cells, index, &p, m.used[index], p.place(origin, m.scale, m.cells.Spec().CellSize, view))
	end := len(s.finder.visible)
	if end == first {
		return runs
	}
	p.blend = blendBits(layer.Blend)
	s.planes = append(s.planes, p)
	s.ends = append(s.ends, end)
	if !layer.YSort {
		return append(runs, gpu.QuadRun{Key: first, Count: end - first, Layer: layer.Order})
	}
	for first < end {
		row := s.finder.visible[first:end]
		r := gpu.QuadRun{Key: first, Count: rowLength(row), Layer: layer.Order, YSort: true, Y: float32(p.y.at(row[0].y))}
		runs = append(runs, r)
		first += r.Count
	}
	return runs
}

// Fill implements [gpu.QuadSource].
func (s *mapSource) Fill(out []gpu.Quad, run gpu.QuadRun, first int) {
	s.planes[sort.SearchInts(s.ends, run.Key+1)].fill(out, s.finder.visible[run.Key+first:][:len(out)])
}
