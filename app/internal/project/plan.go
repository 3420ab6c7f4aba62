package project

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"example.com/throng/app/internal/decode"
	"example.com/throng/arche"
	"example.com/throng/internal/typed"
	"example.com/throng/sim"
)

// A plan is a parsed scene file.
type plan struct {
	systems   []string
	layers    []string
	resources []part
	entities  []entity       // parents before their children
	named     map[string]int // indexes in entities
}

type entity struct {
	parent     int // an index in plan.entities, or -1
	components []part
}

// A part is a component or a resource that has yet to be decoded.
type part struct {
	kind arche.Type
	text *typed.Value
}

func readPlan(file *typed.File, words Vocabulary) (*plan, error) {
	root, err := file.Parse()
	if err == nil {
		err = checkKeys(root, "systems", "resources", "entities")
	}
	s := &plan{layers: words.Layers, named: map[string]int{}}
	if err == nil {
		err = s.readSystems(root.Get("systems"), words)
	}
	if err == nil {
		s.resources, err = readParts(root.Get("resources"), "resource", words.Types)
	}
	if err == nil {
		err = s.readEntities(root.Get("entities"), -1, words.Types)
	}
	return s, err
}

func (s *plan) readSystems(list *typed.Value, words Vocabulary) error {
	items, err := itemsOf(list, typed.Array)
	if list == nil || err != nil {
		return err
	}
	s.systems = make([]string, len(items))
	for i, v := range items {
		if s.systems[i], err = choose(v, "system", words.Systems); err == nil {
			continue
		}
		if name, _ := v.Text(); Find(words.Unasked, name) >= 0 {
			return v.Errorf(`the system %q is not loaded; add it to "systems" in the project file`, name)
		}
		return err
	}
	return nil
}

func readParts(object *typed.Value, what string, types *Catalog) (parts []part, err error) {
	members, err := itemsOf(object, typed.Object)
	if err != nil {
		return nil, err
	}
	for _, member := range members {
		kind, err := types.find(member, what)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(parts, func(p part) bool { return p.kind == kind }) {
			return nil, member.Errorf("%s is given twice; remove one", kind.Name())
		}
		if member.Kind != typed.Null {
			parts = append(parts, part{kind, member})
		}
	}
	return parts, nil
}

func (s *plan) readEntities(list *typed.Value, parent int, types *Catalog) error {
	items, err := itemsOf(list, typed.Array)
	for i := 0; i < len(items) && err == nil; i++ {
		err = s.readEntity(items[i], parent, types)
	}
	return err
}

func (s *plan) readEntity(v *typed.Value, parent int, types *Catalog) error {
	if err := v.Only("name", "components", "children"); err != nil {
		for _, member := range v.Items {
			if _, unknown := types.find(member, ""); unknown == nil {
				return member.Errorf(`%q is a component; put it inside "components": {}`, member.Key)
			}
		}
		return err
	}
	if label := v.Get("name"); label != nil {
		name, err := label.Text()
		_, taken := s.named[name]
		if err := cmp.Or(err, newName(label, "entity", name, taken)); err != nil {
			return err
		}
		s.named[name] = len(s.entities)
	}
	components, err := readParts(v.Get("components"), "component", types)
	if err != nil {
		return err
	}
	s.entities = append(s.entities, entity{parent, components})
	return s.readEntities(v.Get("children"), len(s.entities)-1, types)
}

// validate decodes every part, to find the errors that spawn would.
func (s *plan) validate() error {
	d := s.decoder(func(string) arche.Name { return arche.Name{} }, make([]arche.Entity, len(s.entities)))
	_, err := makeValues(d, s.resources)
	for i := 0; i < len(s.entities) && err == nil; i++ {
		_, err = makeValues(d, s.entities[i].components)
	}
	return err
}

func (s *plan) decoder(intern func(string) arche.Name, spawned []arche.Entity) *decode.Decoder {
	return &decode.Decoder{Name: intern, Layers: s.layers, Entity: func(v *typed.Value) (arche.Entity, error) {
		name, err := v.Text()
		if err != nil {
			return arche.Entity{}, err
		}
		if i, ok := s.named[name]; ok {
			return spawned[i], nil
		}
		return arche.Entity{}, v.Errorf("no entity in this scene is named %q%s", name, typed.Suggest(name, slices.Collect(maps.Keys(s.named))))
	}}
}

func makeValues(d *decode.Decoder, parts []part) (values []arche.Value, err error) {
	values = make([]arche.Value, len(parts))
	for i := 0; i < len(parts) && err == nil; i++ {
		values[i], err = parts[i].kind.Make(func(out reflect.Value) error { return d.Fill(out, parts[i].text) })
	}
	return values, err
}

func (s *plan) spawn(w *arche.World, owner arche.Value) error {
	spawned := slices.Clone(w.SpawnBatch(len(s.entities), owner)) // first, so that any may refer to any
	d := s.decoder(w.Name, spawned)
	resources, err := makeValues(d, s.resources)
	if err != nil {
		return err
	}
	for _, resource := range resources {
		w.SetResource(resource)
	}
	for i, e := range s.entities {
		components, err := makeValues(d, e.components)
		if err != nil {
			return err
		}
		w.Add(spawned[i], components...)
		if e.parent >= 0 {
			// Only an observer that despawned one of the two could make this fail, and that is its choice.
			_ = sim.Attach(w, spawned[i], spawned[e.parent], sim.KeepLocal)
		}
	}
	return nil
}
