package arche_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/throng/arche"
)

type (
	num   struct{ N int64 }
	mass  struct{ Kg float32 }
	tag   struct{}
	team  struct{ ID uint8 }
	glow  struct{ Level int }
	notes struct {
		Title string
		Lines []int32
	}
	ping  struct{ N int64 }
	tally struct{ Seen []int64 }
)

func (team) Traits() arche.Traits { return arche.Shared }
func (glow) Traits() arche.Traits { return arche.Presentation }

func newWorld(t testing.TB, workers int, systems ...arche.System) *arche.World {
	t.Helper()
	w := arche.NewWorld(arche.Config{Workers: workers, Seed: 1, Warn: func(error) {}})
	t.Cleanup(w.Close)
	must(t, w.AddSystems(systems...))
	return w
}

// once makes a system whose job asks for nothing.
func once(name string, job func()) arche.System {
	return arche.System{Name: name, Setup: func(*arche.Scope) arche.Job { return func(*arche.Chunk) { job() } }}
}

// spawnNumbered spawns n entities whose nums count up from 0.
func spawnNumbered(w *arche.World, n int, values ...arche.Value) []arche.Entity {
	entities := append([]arche.Entity(nil), w.SpawnBatch(n, append(values, arche.With(num{}))...)...)
	for i, e := range entities {
		arche.Edit[num](w, e).N = int64(i)
	}
	return entities
}

func with[T any](w *arche.World) *arche.Query {
	q := w.Query()
	arche.Require[T](q)
	return q
}

func steps(w *arche.World, n int) {
	for range n {
		w.Step()
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// want compares values by how they print, which covers slices and structs alike.
func want[T any](t testing.TB, what string, got, expected T) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(expected) {
		t.Fatalf("%s: got %v, want %v", what, got, expected)
	}
}

func wantError(t testing.TB, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Fatalf("got the error %v, want one that says %q", err, word)
		}
	}
}

func wantPanic(t testing.TB, f func(), words ...string) {
	t.Helper()
	defer func() {
		t.Helper()
		wantError(t, fmt.Errorf("%v", recover()), words...)
	}()
	f()
}
