package arche

import (
	"fmt"
	"reflect"
	"slices"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/promoted"
)

// These warn, in a debug build, of what is allowed but is rarely meant.

// warnOfTypeMistakes looks at a type that the world has just met.
func warnOfTypeMistakes(w *World, c *storage.Component) {
	t := c.Type.Go()
	if slices.Contains([]reflect.Type{reflect.TypeFor[Value](), reflect.TypeFor[[]Value](), reflect.TypeFor[Type]()}, t) {
		w.Warn(fmt.Errorf("arche: %v is used as a component; pass it on as it is, without arche.With", t))
	}
	for _, other := range w.store.Types.ByID {
		for _, pair := range [][2]reflect.Type{{t, other.Type.Go()}, {other.Type.Go(), t}} {
			if pointer, value := pair[0], pair[1]; pointer.Kind() == reflect.Pointer && pointer.Elem() == value {
				w.Warn(fmt.Errorf("arche: %v and %v are two components, and a query for one misses the other; "+
					"write With(value), not With(&value)", value, pointer))
			}
		}
	}
	// Embedding an empty type of the struct's own package is a deliberate way to take its traits. One
	// from another package is more likely meant as a tag.
	owner := promoted.Owner(t, traitsMethod)
	if (c.Presentation || c.NoClone) && owner.Size() == 0 && t.Size() > 0 && owner.PkgPath() != t.PkgPath() {
		w.Warn(fmt.Errorf("arche: all of %v takes the traits of the %v that it embeds; if that is meant, give it a Traits method of its own", t, owner))
	}
}

// warnOfPresentation looks at a tick system that could carry what it reads of the picture into the
// simulation. Input and assets are External, and are there for ticks to read.
func (s *Scope) warnOfPresentation() {
	if s.perFrame() {
		return
	}
	var component, resource, written *storage.Component
	decorates := false
	for _, c := range s.world.store.Types.ByName {
		for as := range roles {
			switch writes := s.writes.Has(as.of(c)); {
			case writes && !c.Presentation:
				written = c
			case writes:
				decorates = decorates || as == asComponent
			case !s.reads.Has(as.of(c)) || !c.Presentation || c.External:
			case as == asComponent:
				component = c
			default:
				resource = c
			}
		}
	}
	read := resource
	if read == nil && !decorates { // one that sets how entities look has good reason to read that too
		read = component
	}
	if read != nil && written != nil {
		s.Warn(fmt.Errorf("arche: system %q runs in ticks, reads %s, which is presentation, and writes %s, which is simulation; "+
			"its results may then depend on when frames fall, so take what a frame learns from input.State", s.system.Name, read.Name, written.Name))
	}
}

// Visiting a table costs a system about as much as some tens of rows. So the overhead shows once a
// world has over manyTables tables that average under thinRows rows.
const (
	manyTables = 1000
	thinRows   = 16
)

func warnOfThinTables(w *World) {
	if tables := w.store.Occupied(); tables > manyTables && w.Len() < thinRows*tables {
		w.Warn(fmt.Errorf("arche: over %d tables hold under %d entities each on average, which is slow; each set of components "+
			"and each shared value is a table, so keep what varies in a field; World.Stats lists them", manyTables, thinRows))
	}
}
