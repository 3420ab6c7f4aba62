package arche_test

import (
	"encoding/binary"
	"errors"
	"flag"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/throng/arche"
)

var writeFixture = flag.Bool("write-fixture", false, "write the fixture of a new save format version")

func saved(t testing.TB, w *arche.World) *arche.Save {
	t.Helper()
	save, err := w.Save("label")
	must(t, err)
	return save
}

// resealed gives changed bytes a matching length and checksum, as only a faulty writer would.
func resealed(data []byte) []byte {
	data = slices.Clone(data)
	binary.LittleEndian.PutUint64(data[12:], uint64(len(data)-24))
	binary.LittleEndian.PutUint32(data[len(data)-4:], crc32.ChecksumIEEE(data[:len(data)-4]))
	return data
}

func TestLoadedWorldHasTheSameHashAndFuture(t *testing.T) {
	path := filepath.Join(t.TempDir(), "world.save")
	original := busyWorld(t, 1, 3000)
	steps(original, 100)
	must(t, saved(t, original).WriteFile(path))

	save, err := arche.ReadSave(path)
	must(t, err)
	want(t, "summary", []any{save.Note(), save.Tick(), save.Entities()}, []any{"label", 100, original.Len()})
	loaded := newWorld(t, 3)
	loaded.Name("so that names are numbered differently")
	addBusySystems(t, loaded)
	loaded.Spawn(arche.With(mass{}))
	must(t, loaded.Load(save))
	wantSame(t, original, loaded)
	steps(original, 600)
	steps(loaded, 600)
	wantSame(t, original, loaded)
	want(t, "next id", loaded.Spawn(), original.Spawn())
}

// The fixture must never be rewritten: it stands for the saves that users have.
func TestVersion1FixtureOpensWhole(t *testing.T) {
	const path = "testdata/version1.save"
	original := busyWorld(t, 1, 40)
	steps(original, 21)
	if *writeFixture {
		must(t, saved(t, original).WriteFile(path))
	}
	save, err := arche.ReadSave(path)
	must(t, err)
	written := saved(t, original).Bytes()
	want(t, "the checksum that the first release wrote", binary.LittleEndian.Uint32(written[len(written)-4:]), 0x95ee5938)
	loaded := busyWorld(t, 2, 0)
	must(t, loaded.Load(save))
	wantSame(t, original, loaded)
	steps(original, 20)
	steps(loaded, 20)
	wantSame(t, original, loaded)
}

type (
	heroV1 struct {
		Health int16
		Gone   []struct{ A, B string }
		Name   string
		Bag    []itemV1
		Speed  float32
	}
	itemV1 struct{ ID, Count uint8 }
	heroV2 struct {
		Speed  float64
		Bag    []itemV2
		Mana   int
		Name   string
		Health int64
	}
	itemV2 struct {
		Count  uint32
		Cursed bool
	}
	heroNarrow  struct{ Health uint8 }
	heroRetyped struct{ Name int }
)

func (heroV1) TypeName() string      { return "hero" }
func (heroV2) TypeName() string      { return "hero" }
func (heroNarrow) TypeName() string  { return "hero" }
func (heroRetyped) TypeName() string { return "hero" }
func (h *heroV2) Defaults()          { h.Mana = 50 }

func heroSave(t *testing.T) (*arche.Save, arche.Entity) {
	w := newWorld(t, 1)
	hero := heroV1{-7, []struct{ A, B string }{{"a", "b"}}, "hero", []itemV1{{1, 2}, {3, 4}}, 1.5}
	w.Spawn(arche.With(heroV1{}))
	e := w.Spawn(arche.With(hero))
	*arche.Resource[heroV1](w) = hero
	return saved(t, w), e
}

func TestSaveOpensAfterFieldsAreAddedRemovedAndReordered(t *testing.T) {
	save, e := heroSave(t)
	w := newWorld(t, 1)
	w.Register(arche.TypeOf[heroV2]())
	must(t, w.Load(save))
	expected := heroV2{1.5, []itemV2{{2, false}, {4, false}}, 50, "hero", -7}
	want(t, "component", *arche.Edit[heroV2](w, e), expected)
	want(t, "resource", *arche.Resource[heroV2](w), expected)
}

func TestSaveThatWouldLoseDataIsRefused(t *testing.T) {
	save, _ := heroSave(t)
	for cause, types := range map[string][]arche.Type{
		"hero.Health: a saved value does not fit":    {arche.TypeOf[heroNarrow]()},
		"hero.Name: it was saved as a string":        {arche.TypeOf[heroRetyped]()},
		"holds hero, which this world does not know": nil,
	} {
		w := newWorld(t, 1)
		w.Register(types...)
		w.Spawn(arche.With(num{1}))
		before := w.Hash()
		wantError(t, w.Load(save), cause)
		want(t, "hash", w.Hash(), before)
	}
	fast := arche.NewWorld(arche.Config{TickRate: 120})
	defer fast.Close()
	wantError(t, fast.Load(save), "60 ticks a second")
}

func TestDamagedSaveIsRefusedWithTheCause(t *testing.T) {
	good := saved(t, busyWorld(t, 1, 40)).Bytes()
	changed := func(at int, to byte) []byte {
		data := slices.Clone(good)
		data[at] = to
		return data
	}
	path := filepath.Join(t.TempDir(), "bad.save")
	for _, c := range []struct {
		cause string
		data  []byte
	}{
		{"not a Throng save", nil},
		{"not a Throng save", []byte("hello, this is a text file")},
		{"truncated", good[:10]},
		{"truncated", good[:len(good)-1]},
		{"corrupted", changed(len(good)/2, ^good[len(good)/2])},
		{"newer format version 2", changed(8, 2)},
		{"oversized", changed(17, 1)},
		{"oversized", append(slices.Clone(good), 0)},
	} {
		must(t, os.WriteFile(path, c.data, 0o600))
		_, err := arche.ReadSave(path)
		wantError(t, err, "bad.save", c.cause)
		want(t, "ErrNotSave", errors.Is(err, arche.ErrNotSave), c.cause == "not a Throng save")
	}
}

func TestSaveCutShortAnywhereLeavesTheWorldUnchanged(t *testing.T) {
	source := busyWorld(t, 1, 20)
	steps(source, 3)
	good := saved(t, source).Bytes()
	w := busyWorld(t, 1, 10)
	before := w.Hash()
	for n := 24; n < len(good); n++ {
		save, err := arche.ParseSave(resealed(good[:n]))
		if err == nil && w.Load(save) == nil {
			t.Fatalf("%d of %d bytes loaded", n, len(good))
		}
		want(t, "hash", w.Hash(), before)
	}
}

type sparkle struct{ Level int }

func (sparkle) Traits() arche.Traits { return arche.Unsaved }

func TestPresentationIsSavedUnlessUnsaved(t *testing.T) {
	w := newWorld(t, 1)
	e := w.Spawn(arche.With(glow{3}), arche.With(sparkle{4}))
	must(t, w.Load(saved(t, w)))
	want(t, "glow", *arche.Edit[glow](w, e), glow{3})
	want(t, "sparkle", *arche.Edit[sparkle](w, e), sparkle{})
}

func TestNumbersSurviveASave(t *testing.T) {
	type extremes struct {
		I  [2]int
		U  uint64
		B  bool
		I8 int8
		C  complex64
		F  float64
	}
	w := newWorld(t, 1)
	value := extremes{[2]int{math.MinInt, math.MaxInt}, math.MaxUint64, true, -128, 1 + 2i, math.Inf(-1)}
	e := w.Spawn(arche.With(value))
	save := saved(t, w)
	*arche.Edit[extremes](w, e) = extremes{}
	must(t, w.Load(save))
	want(t, "value", *arche.Edit[extremes](w, e), value)
}

func FuzzLoad(f *testing.F) {
	source := busyWorld(f, 1, 6)
	steps(source, 2)
	f.Add(saved(f, source).Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) >= 24 {
			data = resealed(data) // or nothing would get past the checksum
		}
		save, err := arche.ParseSave(data)
		if err != nil {
			return
		}
		w := busyWorld(t, 1, 2)
		before := w.Hash()
		if w.Load(save) != nil {
			want(t, "hash after a refusal", w.Hash(), before)
			return
		}
		w.Step()
		after := w.Hash()
		must(t, w.Load(saved(t, w)))
		want(t, "hash after a second load", w.Hash(), after)
	})
}
