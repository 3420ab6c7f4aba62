package arche_test

import (
	"strings"
	"testing"
	"time"

	"example.com/throng/arche"
)

// listening returns a world, and the warnings that it has given, one to a line.
func listening(t testing.TB, systems ...arche.System) (*arche.World, *strings.Builder) {
	var heard strings.Builder
	w := arche.NewWorld(arche.Config{Workers: 1, Warn: func(err error) { heard.WriteString(err.Error() + "\n") }})
	t.Cleanup(w.Close)
	must(t, w.AddSystems(systems...))
	return w, &heard
}

func wantWarning(t testing.TB, heard *strings.Builder, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(heard.String(), word) {
			t.Fatalf("got the warnings %q, want one that says %q", heard, word)
		}
	}
}

type purse struct {
	time.Time
	Gold int
}

func TestEmbeddedBinaryMethodsDoNotHideOtherFields(t *testing.T) {
	w, full := newWorld(t, 1), purse{time.Unix(1000, 0).UTC(), 500}
	w.Register(arche.TypeOf[purse]())
	e := w.Spawn(arche.With(full))
	var snapshot arche.Snapshot
	must(t, w.Snapshot(&snapshot))
	save, hash := saved(t, w), w.Hash()
	for how, bringBack := range map[string]func(){
		"restored": func() { w.Restore(&snapshot) },
		"loaded":   func() { must(t, w.Load(save)) },
		"cloned":   func() { w.Restore(&snapshot); *arche.Edit[purse](w, e) = *arche.Edit[purse](w, w.Clone(e)) },
	} {
		arche.Edit[purse](w, e).Gold = 1
		want(t, "the hash sees the gold", w.Hash() != hash, true)
		bringBack()
		got := arche.Edit[purse](w, e)
		want(t, how, []int64{got.Unix(), int64(got.Gold)}, []int64{1000, 500})
	}
}

// onlyTime is stored as version 1 first stored a purse: through the embedded methods alone.
type onlyTime struct{ time.Time }

func (onlyTime) TypeName() string { return "arche_test.purse" }

func TestSaveMadeThroughEmbeddedMethodsStillOpens(t *testing.T) {
	old, w := newWorld(t, 1), newWorld(t, 1)
	old.Register(arche.TypeOf[onlyTime]())
	e := old.Spawn(arche.With(onlyTime{time.Unix(1000, 0)}))
	w.Register(arche.TypeOf[purse]())
	must(t, w.Load(saved(t, old)))
	want(t, "time", arche.Edit[purse](w, e).Unix(), 1000)
}

type (
	glowing struct {
		glow
		HP int
	}
	glowingOnPurpose struct {
		glow
		HP int
	}
	decoration struct{}
	decorated  struct {
		decoration
		HP int
	}
)

func (glowingOnPurpose) Traits() arche.Traits { return arche.Presentation }
func (decoration) Traits() arche.Traits       { return arche.Presentation }

func TestEmbeddedTraitsDoNotHideOtherFields(t *testing.T) {
	hashed := func(a, b arche.Value) (differ bool, warnings string) {
		first, heard := listening(t)
		second, _ := listening(t)
		first.Spawn(a)
		second.Spawn(b)
		return first.Hash() != second.Hash(), heard.String()
	}
	differ, warnings := hashed(arche.With(glowing{HP: 1}), arche.With(glowing{HP: 2}))
	want(t, "hashed, with the way out", []bool{differ, strings.Contains(warnings, "Traits method of its own")}, []bool{true, true})

	differ, warnings = hashed(arche.With(glowingOnPurpose{HP: 1}), arche.With(glowingOnPurpose{HP: 2}))
	want(t, "with a method of its own", differ || warnings != "", false)
	differ, warnings = hashed(arche.With(decorated{HP: 1}), arche.With(decorated{HP: 2}))
	want(t, "with an empty type that lends its traits", differ || warnings != "", false)
}

type (
	counting struct{ N int }
	counted  struct {
		counting
		More int
	}
)

func (counting) Install(w *arche.World) { arche.Resource[num](w).N++ }

func TestEmbeddedInstallRunsOnce(t *testing.T) {
	w := newWorld(t, 1)
	w.Register(arche.TypeOf[counted](), arche.TypeOf[counting]())
	want(t, "installs", arche.Resource[num](w).N, 1)
}
