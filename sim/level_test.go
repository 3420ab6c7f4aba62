package sim

import (
	"testing"

	"example.com/throng/arche"
)

// The work is counted in changes of level, each of which moves an entity to another table.
func TestDeepTreesCostInProportionToTheirSize(t *testing.T) {
	link := func(w *arche.World, child, parent arche.Entity) arche.Entity {
		if err := Attach(w, child, parent, KeepLocal); err != nil {
			t.Fatal(err)
		}
		return child
	}
	spawn := func(w *arche.World) arche.Entity { return w.Spawn(arche.With(At(1, 0))) }
	fromTheTop := func(w *arche.World, n int) (top, bottom arche.Entity) {
		top = spawn(w)
		for bottom = top; n > 1; n-- {
			bottom = link(w, spawn(w), bottom)
		}
		return top, bottom
	}
	fromTheBottom := func(piece int) func(*arche.World, int) {
		return func(w *arche.World, n int) {
			for rest := spawn(w); n > 0; n -= piece {
				top, bottom := fromTheTop(w, piece)
				link(w, rest, bottom)
				rest = top
			}
		}
	}
	for name, work := range map[string]func(w *arche.World, n int){
		"cloned":                    func(w *arche.World, n int) { top, _ := fromTheTop(w, n); CloneTree(w, top) },
		"from the bottom":           fromTheBottom(1),
		"from the bottom in pieces": fromTheBottom(5),
		"from the top in tall pieces": func(w *arche.World, n int) {
			for end := spawn(w); n > 0; n -= 50 {
				top, bottom := fromTheTop(w, 50)
				link(w, top, end)
				end = bottom
			}
		},
		"taken apart from the top": func(w *arche.World, n int) {
			for top, _ := fromTheTop(w, n); !top.IsZero(); top = firstChild(w, top) {
				Detach(w, top, KeepLocal)
			}
		},
	} {
		moves := func(n int) (count int) {
			w := arche.NewWorld(arche.Config{Workers: 1})
			defer w.Close()
			arche.OnAdd[level](w, func(*arche.World, arche.Entity) { count++ })
			work(w, n)
			return count
		}
		if few, many := moves(100), moves(1000); many > 15*few {
			t.Errorf("%s: %d moves for 100 links and %d for 1,000", name, few, many)
		}
	}
}
