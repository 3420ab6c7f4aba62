package app

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"example.com/throng/app/internal/decode"
	"example.com/throng/app/internal/project"
	"example.com/throng/arche"
	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// Constructors make the systems that a project file may ask for, by name. Each system takes the name
// that it is registered under, and its After and Before may name any other in the file.
type Constructors map[string]func(settings Settings) (arche.System, error)

// Settings are what a project file gives one system.
type Settings struct {
	text    *typed.Value
	decoder decode.Decoder
	decoded *bool
}

// Decode sets the value that into points to, usually a struct, as a component is set from a scene
// file. What the settings leave out keeps its value, so set the defaults first.
func (s Settings) Decode(into any) error {
	out := reflect.ValueOf(into)
	if out.Kind() != reflect.Pointer || out.IsNil() {
		panic(fmt.Sprintf("app: Settings.Decode was given a %T; give it a pointer to the settings", into))
	}
	if s.text == nil {
		return nil
	}
	*s.decoded = true
	return s.decoder.Fill(out.Elem(), s.text)
}

// A pendingSystem is a system that has been made but is not yet in the world.
type pendingSystem struct {
	arche.System
	entry *typed.Value
}

func (n *pendingSystem) answersTo(name string) bool {
	return name == n.Name || name == n.Set && name != ""
}

// loadSystems adds the project's systems one at a time, so that one's failure costs only itself.
func (d *director) loadSystems(p *project.Project, constructors Constructors) {
	var queue []pendingSystem
	var failed []string
	fail := func(name string, entry *typed.Value, err error) {
		d.world.Warn(fmt.Errorf("app: %w", entry.Errorf("system %q is left out: %w", name, err)))
		failed = append(failed, name)
	}
	for _, wanted := range p.Systems {
		if project.Find(d.loaded, wanted.Name) >= 0 {
			continue
		}
		system, err := d.construct(wanted, constructors, p.Layers)
		if err != nil {
			fail(wanted.Name, wanted.Entry, err)
			continue
		}
		queue = append(queue, pendingSystem{system, wanted.Entry})
	}
	for i := range queue {
		n := &queue[i]
		n.After = d.resolveOrder(n, n.After, queue[i+1:], failed, func(later *pendingSystem) *[]string { return &later.Before })
		n.Before = d.resolveOrder(n, n.Before, queue[i+1:], failed, func(later *pendingSystem) *[]string { return &later.After })
		if err := d.world.AddSystems(n.System); err != nil {
			fail(n.Name, n.entry, err)
			failed = append(failed, n.Set)
			continue
		}
		d.loaded = append(d.loaded, n.Name)
	}
}

func (d *director) construct(wanted project.System, constructors Constructors, layers []string) (arche.System, error) {
	names := slices.Sorted(maps.Keys(constructors))
	i := project.Find(names, wanted.Name)
	if i < 0 || constructors[names[i]] == nil {
		return arche.System{}, message.Errorf("no constructor is registered under that name%s", typed.Suggest(wanted.Name, names))
	}
	settings := Settings{text: wanted.Settings, decoded: new(bool)}
	settings.decoder = decode.Decoder{Name: d.world.Name, Layers: layers, Entity: func(v *typed.Value) (arche.Entity, error) {
		return arche.Entity{}, v.Errorf("settings can't refer to an entity; use a component or a resource in the scene")
	}}
	system, err := constructors[names[i]](settings)
	if err == nil && !*settings.decoded {
		err = settings.Decode(&struct{}{}) // a system that takes no settings must not be given any
	}
	system.Name, system.Disabled = names[i], true // until a scene lists it
	return system, err
}

// resolveOrder returns those of n's After or Before names that the world can take now. A dependency on
// a system that is added later is moved to that system's opposite list. One on a system that failed is
// dropped, as one on a disabled system would be.
func (d *director) resolveOrder(n *pendingSystem, names []string, later []pendingSystem, failed []string, opposite func(*pendingSystem) *[]string) []string {
	present := systemNames(d.world)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		deferred := project.Find(failed, name) >= 0
		for i := range later {
			if later[i].answersTo(name) {
				list := opposite(&later[i])
				*list, deferred = append(slices.Clip(*list), n.Name), true
			}
		}
		return deferred && !slices.Contains(present, name)
	})
}
