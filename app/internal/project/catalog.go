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
		name := v.Type().Name()
		if t.Name() == v.Type().String() { // a type with its own TypeName is meant to be used, even if unexported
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
	named := c.named(c.short[i])
	if len(named) > 1 {
		return arche.Type{}, member.Errorf("%q could be %q or %q; write one of those", member.Key, named[0].Name(), named[1].Name())
	}
	return named[0], nil
}

// named returns the types that a short name can mean. The engine's newer ones give way to any other, so
// that adding one never makes an older scene ambiguous.
func (c *Catalog) named(short string) (named []arche.Type) {
	for i := range c.short {
		if Find(c.short[i:i+1], short) == 0 {
			named = append(named, c.types[i])
		}
	}
	if len(named) > 1 {
		if older := slices.DeleteFunc(slices.Clone(named), isNewer); len(older) > 0 {
			return older
		}
	}
	return named
}

// firstTypes are those that the engine had when version 1 of scenes came out. The list never grows.
var firstTypes = strings.Fields(`app.Owner app.SceneChange app.Scenes arche.Disabled arche.Group
	audio.Listener audio.Master audio.Play audio.Source audio.Stats
	collide.Bounds collide.Collider collide.Contacts collide.Enter collide.Exit collide.Responses collide.Stay
	gpu.Anchor gpu.Animation gpu.Camera gpu.Crop gpu.Finished gpu.Order gpu.Screen gpu.Sprite gpu.Stats gpu.View
	input.Bindings input.Latch input.State interp.DrawnStatus interp.Flags interp.History interp.Pose interp.Settings interp.Status
	sim.Follower sim.Gravity sim.Path sim.RigidBody sim.Spin sim.Teleport sim.Transform sim.Velocity
	ui.Box ui.Button ui.Checkbox ui.Label ui.Panel ui.Profiler ui.Progress ui.Slider ui.Theme`)

func isNewer(t arche.Type) bool { return isBuiltIn(t) && !slices.Contains(firstTypes, t.Name()) }

func isBuiltIn(t arche.Type) (builtIn bool) {
	module := strings.TrimSuffix(reflect.TypeFor[sim.Parent]().PkgPath(), "sim")
	_, _ = t.Make(func(v reflect.Value) error {
		within, found := strings.CutPrefix(v.Type().PkgPath(), module)
		folder, _, _ := strings.Cut(within, "/")
		builtIn = found && slices.Contains([]string{"arche", "sim", "interp", "gpu", "audio", "app"}, folder)
		return nil
	})
	return builtIn
}
