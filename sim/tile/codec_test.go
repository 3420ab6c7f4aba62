package tile_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim/tile"
)

// sampleMap is what testdata/version1.map holds. It has a block for each width of index.
func sampleMap(t testing.TB) tile.Map {
	spec := testSpec()
	spec.Kinds = append(spec.Kinds, tile.Kind{Boxes: slices.Repeat(tile.Solid().Boxes, 2), Trigger: true, Layer: 31})
	m, err := tile.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	for i, distinct := range []int{1, 3, 16, 256} {
		cells := make([]tile.Cell, tile.BlockSize*tile.BlockSize)
		for j := range cells {
			cells[j] = tile.Cell(1+j%distinct) | tile.Cell(j%distinct%16)<<28
		}
		m.Write(i%3, image.Rect(0, 0, tile.BlockSize, tile.BlockSize).Add(image.Pt(160*i-320, -16*i)), cells)
	}
	m.Set(0, image.Pt(-tile.Reach, -tile.Reach), tile.MaxID)
	m.Set(2, image.Pt(tile.Reach-1, tile.Reach-1), wall|tile.FlipX)
	return m
}

// layeredMap is what testdata/version2.map holds: a flower on each of two layers, which is a wall on one.
func layeredMap(t testing.TB) tile.Map {
	spec := testSpec()
	spec.Layers[1].Kinds = []tile.Kind{flower: tile.Solid()}
	m, err := tile.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	m.Write(0, image.Rect(0, 0, 4, 1), []tile.Cell{flower, 0, mud, 0})
	m.Write(1, image.Rect(0, 0, 4, 1), []tile.Cell{0, flower, 0, mud})
	return m
}

func TestALayersOwnKindsReplaceTheSpecsAndOpenFromFormat2(t *testing.T) {
	var stored tile.Map
	if err := stored.UnmarshalBinary(fixture(t, 2)); err != nil {
		t.Fatal(err)
	}
	for _, m := range []tile.Map{layeredMap(t), reloaded(t, layeredMap(t)), stored} {
		var costs [4]uint8
		m.Costs(image.Rect(0, 0, 4, 1), costs[:])
		if want := [4]uint8{1, tile.Impassable, 4, 1}; costs != want {
			t.Errorf("the costs are %v, want %v", costs, want)
		}
		if len(m.Kind(0, flower).Boxes) != 0 || len(m.Kind(1, flower).Boxes) != 1 || m.Kind(2, mud).Cost != 0 || m.Kind(3, mud).Cost != 0 {
			t.Errorf("the wrong kinds come from %+v", m.Spec())
		}
		if m.ImmutableDigest() != stored.ImmutableDigest() {
			t.Error("the digest is not that of the stored map")
		}
	}
}

func fixture(t testing.TB, format int) []byte {
	data, err := os.ReadFile(fmt.Sprintf("testdata/version%d.map", format))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAMapOfFormat1OpensWhole(t *testing.T) {
	const golden = 0xb4f7d89ec43435f0
	var m tile.Map
	if err := m.UnmarshalBinary(fixture(t, 1)); err != nil {
		t.Fatal(err)
	}
	if changes := changesOf(m, sampleMap(t)); changes != nil || m.ImmutableDigest() != golden {
		t.Errorf("the blocks %v differ, and the digest is %#x", changes, m.ImmutableDigest())
	}
}

func TestADamagedMapIsRefusedWithTheCauseAndChangesNothing(t *testing.T) {
	data, was := fixture(t, 1), newMap(t)
	refuse := func(data []byte, words string) {
		t.Helper()
		m := was
		if err := m.UnmarshalBinary(data); err == nil || !strings.Contains(err.Error(), words) || m != was {
			t.Errorf("%d bytes gave %v, want %q", len(data), err, words)
		}
	}
	for n := 1; n < len(data); n++ {
		refuse(data[:n], "damaged")
	}
	refuse(append([]byte{3}, data[1:]...), "format 3")
	refuse(append(slices.Clone(data), 0, 0), "2 bytes follow its end")
	refuse(append(slices.Clone(data[:9]), 0xff, 0xff, 0xff, 0x7f), "the number of layers is 268435455")
	refuse(slices.Concat(data[:1], make([]byte, 8), data[9:]), "the cell size is 0 by 0")
}

func FuzzUnmarshalBinary(f *testing.F) {
	small := newMap(f)
	small.Set(1, image.Pt(3, -4), ledge|tile.Transpose)
	data, _ := small.AppendBinary(nil)
	f.Add(data)
	f.Add(fixture(f, 1))
	f.Add(fixture(f, 2))
	f.Fuzz(func(t *testing.T, data []byte) {
		var m tile.Map
		if m.UnmarshalBinary(data) != nil {
			return
		}
		if again := reloaded(t, m); changesOf(again, m) != nil || again.ImmutableDigest() != m.ImmutableDigest() {
			t.Fatal("the map changes when it is saved again")
		}
		m.Costs(image.Rect(-8, -8, 8, 8), make([]uint8, 256))
	})
}

// fullMap has a tile in each cell of a square.
func fullMap(t testing.TB, side int) tile.Map {
	m, cells := newMap(t), make([]tile.Cell, side*side)
	for i := range cells {
		cells[i] = tile.Cell(1 + i*i/7%flower)
	}
	m.Write(0, image.Rect(0, 0, side, side), cells)
	return m
}

func TestAWorldHashesRestoresAndSavesAChangedCell(t *testing.T) {
	w, loaded := arche.NewWorld(arche.Config{}), arche.NewWorld(arche.Config{})
	defer w.Close()
	defer loaded.Close()
	w.Register(arche.TypeOf[tile.Map]())
	loaded.Register(arche.TypeOf[tile.Map]())
	first := fullMap(t, 64)
	level := w.Spawn(arche.With(first))
	var snapshot arche.Snapshot
	if err := w.Snapshot(&snapshot); err != nil {
		t.Fatal(err)
	}
	before := w.Hash()
	arche.Edit[tile.Map](w, level).Set(1, image.Pt(40, 20), bridge)
	save, err := w.Save("")
	if err == nil {
		err = loaded.Load(save)
	}
	if err != nil || w.Hash() == before || loaded.Hash() != w.Hash() {
		t.Fatalf("hashes: %x at first, %x changed, %x loaded; %v", before, w.Hash(), loaded.Hash(), err)
	}
	if m, _ := arche.Get[tile.Map](loaded, level); !slices.Equal(changesOf(m, first), []place{{1, image.Pt(2, 1)}}) || m.At(1, image.Pt(40, 20)) != bridge {
		t.Errorf("the loaded map differs in the blocks %v", changesOf(m, first))
	}
	w.Restore(&snapshot)
	if m, _ := arche.Get[tile.Map](w, level); m != first || w.Hash() != before {
		t.Error("the restored map is not the very one of the snapshot")
	}
	memtest.Steady(t, 3, func() {
		if w.Snapshot(&snapshot) != nil {
			t.Error("no snapshot")
		}
		w.Restore(&snapshot)
	})
}

func TestASaveEncodesOnlyTheBlocksThatChanged(t *testing.T) {
	m := fullMap(t, 256)
	first, _ := m.AppendBinary(nil)
	data, cell := make([]byte, 0, 2*len(first)), tile.Cell(0)
	change := func() {
		cell++
		m.Set(0, image.Pt(100, 100), cell)
	}
	alone := testing.AllocsPerRun(20, change)
	saved := testing.AllocsPerRun(20, func() {
		change()
		data, _ = m.AppendBinary(data[:0])
	})
	// Encoding a block allocates its bytes, and the map has 256 blocks.
	if saved-alone > 3 || bytes.Equal(data, first) || len(data) > 256*256*6/10 {
		t.Errorf("a save of %d bytes made %v allocations, beside the change's %v", len(data), saved-alone, alone)
	}
}
