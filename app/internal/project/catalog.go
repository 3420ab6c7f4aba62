package project

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"example.com/throng/arche"
	"example.com/throng/internal/typed"
	"example.com/throng/sim"
)

// A Catalog lists the types that a scene may use, by full name ("sim.Transform") and by short name.
type Catalog struct {
	types       []arche.Type
	full, short []string
}

// NewCatalog takes the world's exported types, except for those that the engine maintains itself:
// external ones, the hierarchy's own, and the ones given.
func NewCatalog(w *arche.World, maintained ...arche.Type) *Catalog {
	maintained = append(maintained, arche.TypeOf[sim.Parent](), arche.TypeOf[sim.Local]())
	var c Catalog
	for t := range w.Types {
		short := t.Name()[strings.LastIndexByte(t.Name(), '.')+1:]
		if !slices.Contains(maintained, t) && !isPrivate(t) {
			c.types, c.full, c.short = append(c.types, t), append(c.full, t.Name()), append(c.short, short)
		}
	}
	return &c
}

func isPrivate(t arche.Type) (private bool) {
	_, _ = t.Make(func(v reflect.Value) error {
		traited, ok := v.Addr().Interface().(arche.Traited)
		private = ok && traited.Traits()&arche.External == arche.External
		if name := v.Type().Name(); t.Name() == v.Type().String() { // one that names itself means to be used
			private = private || name == "" || !unicode.IsUpper([]rune(name)[0])
		}
		return nil
	})
	return private
}

// find returns the type that member's key names.
func (c *Catalog) find(member *typed.Value, what string) (arche.Type, error) {
	if i := Find(c.full, member.Key); i >= 0 {
		return c.types[i], nil
	}
	i := Find(c.short, member.Key)
	if i < 0 {
		names := c.short
		if strings.Contains(member.Key, ".") {
			names = c.full
		}
		return arche.Type{}, member.Errorf("unknown %s %q%s", what, member.Key, typed.Suggest(member.Key, names))
	}
	if next := Find(c.short[i+1:], c.short[i]); next >= 0 {
		return arche.Type{}, member.Errorf("%q could be %q or %q; write one of those", member.Key, c.full[i], c.full[i+1+next])
	}
	return c.types[i], nil
}
