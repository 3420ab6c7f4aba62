package tile

import (
	"fmt"
	"image"
	"iter"
	"slices"
)

// Reach is how far a map can extend from its origin, in cells: each coordinate is from −Reach to Reach−1.
const Reach = treeSide / 2 * BlockSize

// Map is a component that holds layers of cells. Assigning one makes a copy that later changes leave
// alone, at the cost of a pointer, and two maps are == if one is such a copy of the other. The zero
// value has no layers.
type Map struct{ v *version }

// A version is a map between two changes.
type version struct {
	spec   *sealedSpec
	trees  []*tree // by layer
	digest uint64
}

// New returns a map with no tiles. It copies the spec.
func New(spec Spec) (Map, error) {
	if err := spec.check(); err != nil {
		return Map{}, fmt.Errorf("tile: %w", err)
	}
	return Map{newVersion(spec.seal())}, nil
}

func newVersion(spec *sealedSpec) *version {
	return &version{spec, make([]*tree, len(spec.Layers)), spec.digest}
}

// Spec returns what was given to [New]. Its slices must not be changed.
func (m Map) Spec() Spec {
	if m.v == nil {
		return Spec{}
	}
	return m.v.spec.Spec
}

// Kind returns what a tile does on a layer, which is nothing if that is decor or does not exist. Its
// boxes must not be changed.
func (m Map) Kind(layer int, c Cell) Kind {
	spec := m.Spec()
	if layer < 0 || layer >= len(spec.Layers) || spec.Layers[layer].Decor {
		return Kind{}
	}
	kinds := spec.Kinds
	if spec.Layers[layer].hasKinds() {
		kinds = spec.Layers[layer].Kinds
	}
	if c.ID() >= len(kinds) {
		return Kind{}
	}
	return kinds[c.ID()]
}

// Block returns one block of a layer, or nil if there is no tile in it. The point counts blocks, not
// cells, as those from [Map.Changes] do. It is for code that scans a large map and skips its empty parts.
func (m Map) Block(layer int, at image.Point) *Block {
	if !inTree(at) {
		return nil
	}
	return find(m.tree(layer), keyOf(at))
}

func (m Map) tree(layer int) *tree {
	if m.v == nil || uint(layer) >= uint(len(m.v.trees)) {
		return nil
	}
	return m.v.trees[layer]
}

// At returns a cell of a layer. Any that was never set is 0.
func (m Map) At(layer int, at image.Point) Cell {
	return m.Block(layer, image.Pt(at.X>>blockShift, at.Y>>blockShift)).at(at.X, at.Y)
}

// Read copies an area of a layer into cells, row by row. It panics unless they are of one size.
func (m Map) Read(layer int, area image.Rectangle, cells []Cell) {
	mustFit(area, len(cells))
	for at, part := range blocksIn(area) {
		b := m.Block(layer, at)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			row := b.Row(y)
			copy(rowOf(cells, area, part, y), row[part.Min.X&(BlockSize-1):])
		}
	}
}

// Set changes one cell. It copies the cell's block, so use [Map.Write] to change many.
func (m *Map) Set(layer int, at image.Point, c Cell) {
	m.Write(layer, image.Rectangle{at, at.Add(image.Pt(1, 1))}, []Cell{c})
}

// Write copies cells into an area of a layer, row by row. It panics unless they are of one size, the
// layer exists, and the area is within [Reach]. If no cell changes, the map stays == what it was.
func (m *Map) Write(layer int, area image.Rectangle, cells []Cell) {
	mustFit(area, len(cells))
	if layers := len(m.Spec().Layers); layer < 0 || layer >= layers {
		panic(fmt.Sprintf("tile: layer %d is written in a map that has %d; list it in the Spec given to tile.New", layer, layers))
	}
	if !area.In(image.Rect(-Reach, -Reach, Reach, Reach)) {
		panic(fmt.Sprintf("tile: the cells %v are out of reach; keep within %d of the origin", area, Reach))
	}
	old := m.v
	for at, part := range blocksIn(area) {
		contents, changed := m.Block(layer, at).contents(), false
		for y := part.Min.Y; y < part.Max.Y; y++ {
			to, from := contents[y&(BlockSize-1)][part.Min.X&(BlockSize-1):][:part.Dx()], rowOf(cells, area, part, y)
			changed = changed || !slices.Equal(to, from)
			copy(to, from)
		}
		if !changed {
			continue
		}
		if m.v == old {
			m.v = &version{old.spec, slices.Clone(old.trees), old.digest}
		}
		m.v.put(layer, at, newBlock(&contents))
	}
}

// put is only for a version that nothing else can see yet.
func (v *version) put(layer int, at image.Point, b *Block) {
	k := keyOf(at)
	v.digest += b.digestTerm(layer, at) - find(v.trees[layer], k).digestTerm(layer, at)
	v.trees[layer] = replace(v.trees[layer], k, b)
}

func mustFit(area image.Rectangle, n int) {
	if want := max(area.Dx(), 0) * max(area.Dy(), 0); n != want {
		panic(fmt.Sprintf("tile: the area %v has %d cells, but the slice has %d", area, want, n))
	}
}

// rowOf returns one row of a part of an area, from the values of all of it.
func rowOf[T any](values []T, area, part image.Rectangle, y int) []T {
	return values[(y-area.Min.Y)*area.Dx()+part.Min.X-area.Min.X:][:part.Dx()]
}

// Changes lists the layer and the place of each block whose cells differ from those in old. Its time
// grows with their number, and not with the map. To keep something such as a minimap up to date, keep
// a copy of the map and ask what has changed since.
//
// If the specs differ, as they do from the zero Map's, it lists every block that either has. The list
// and its order depend on the contents alone, so they are the same after a restore or a load.
func (m Map) Changes(old Map) iter.Seq2[int, image.Point] {
	return func(yield func(int, image.Point) bool) { m.changes(old, yield) }
}

func (m Map) changes(old Map, yield func(int, image.Point) bool) {
	if m == old {
		return
	}
	alike := m.v != nil && old.v != nil && m.v.spec.digest == old.v.spec.digest
	for layer := range max(len(m.Spec().Layers), len(old.Spec().Layers)) {
		var shared *tree
		if alike {
			shared = old.tree(layer)
		}
		visit := func(k key, now, was *Block) bool { return alike && now.equal(was) || yield(layer, k.place()) }
		if !compare(m.tree(layer), shared, visit) {
			return
		}
		gone := func(k key, _, _ *Block) bool { return find(m.tree(layer), k) != nil || yield(layer, k.place()) }
		if !alike && !compare(old.tree(layer), nil, gone) {
			return
		}
	}
}

// Bounds returns the smallest area that holds every tile. It visits every block, so keep the answer.
func (m Map) Bounds() (area image.Rectangle) {
	for layer, at := range m.Changes(Map{}) {
		if !areaOf(at).In(area) {
			area = area.Union(m.Block(layer, at).bounds(at))
		}
	}
	return area
}

// ImmutableDigest implements [arche.Immutable].
func (m Map) ImmutableDigest() uint64 {
	if m.v == nil {
		return 0
	}
	return m.v.digest
}
