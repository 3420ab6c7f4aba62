package level

import (
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"example.com/throng/app/internal/decode"
	"example.com/throng/app/level/internal/model"
	"example.com/throng/arche"
	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// A prefab knows what each property name may set.
type prefab struct {
	entity  arche.Entity
	targets map[string][]target // by folded name
	names   []string            // for suggestions
}

// A target is a component, or one of its fields.
type target struct {
	component arche.Type
	field     []int // nil for the whole component
	key, name string
}

// fold drops what the editors' naming styles differ in, so that max_speed finds MaxSpeed.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("_- ", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

func newPrefab(w *arche.World, e arche.Entity) *prefab {
	p := &prefab{entity: e, targets: map[string][]target{}}
	var components []target
	for t := range w.Types {
		if !w.Has(e, t) {
			continue
		}
		_, _ = t.Make(func(v reflect.Value) error {
			if settable(v) {
				components = append(components, target{component: t, key: v.Type().Name(), name: v.Type().Name()})
				p.addFields(t, v.Type())
			}
			return nil
		})
	}
	for _, component := range components {
		if len(p.targets[fold(component.name)]) == 0 { // a field of that name comes first
			p.add(component.name, component)
		}
	}
	return p
}

// settable leaves out the components that copies don't get, and those with nothing public to them.
func settable(v reflect.Value) bool {
	if traited, ok := v.Addr().Interface().(arche.Traited); ok {
		if traits := traited.Traits(); traits&arche.NoClone != 0 || traits&arche.External == arche.External {
			return false
		}
	}
	return v.Kind() != reflect.Struct || slices.ContainsFunc(reflect.VisibleFields(v.Type()), reflect.StructField.IsExported)
}

func (p *prefab) addFields(component arche.Type, t reflect.Type) {
	if t.Kind() != reflect.Struct {
		return
	}
	for _, f := range reflect.VisibleFields(t) {
		if f.IsExported() {
			field := target{component, f.Index, f.Name, t.Name() + "." + f.Name}
			p.add(f.Name, field)
			p.add(field.name, field)
		}
	}
}

func (p *prefab) add(name string, t target) {
	p.targets[fold(name)] = append(p.targets[fold(name)], t)
	p.names = append(p.names, name)
}

// bindPrefabs finds each object's prefab, and the errors that setting its properties would give.
func (p *plan) bindPrefabs(w *arche.World) error {
	for i := 0; i < len(p.objects) && p.Err == nil; i++ {
		o := &p.objects[i]
		o.prefab = p.prefabOf(w, o)
		if o.prefab != nil {
			p.values(w, o.prefab.entity, o, nil)
		}
	}
	return p.Err
}

func (p *plan) prefabOf(w *arche.World, o *plannedObject) *prefab {
	class := o.Class
	switch {
	case class != "":
	case o.layer == nil:
		class = "Level"
	case o.layer.HoldsObjects:
		class = firstIn(p.config.Prefabs, o.layer.Class, o.layer.Name)
	}
	e, known := p.config.Prefabs[class]
	switch {
	case !known && o.Class != "" && p.config.Prefabs != nil:
		p.Warn(o.Place, "no prefab has the class %q%s", class, typed.Suggest(class, slices.Collect(maps.Keys(p.config.Prefabs))))
		return nil
	case class == "" || e.IsZero():
		return nil
	case !w.Alive(e):
		p.Fail(o.Place, "the prefab of the class %q has been despawned", class)
		return nil
	}
	if p.prefabs[e] == nil {
		p.prefabs[e] = newPrefab(w, e)
	}
	return p.prefabs[e]
}

// A setting is a property and what it sets.
type setting struct {
	target
	model.Property
}

func (p *plan) settingsOf(o *plannedObject) (settings []setting) {
	for _, property := range o.Properties {
		switch targets := o.prefab.targets[fold(property.Name)]; len(targets) {
		case 0:
			p.Warn(property.Place, "property %q is left out: the prefab of %s has no such field%s",
				property.Name, message.Quote(cmp.Or(o.Class, o.Name)), typed.Suggest(property.Name, o.prefab.names))
		case 1:
			settings = append(settings, setting{targets[0], property})
		default:
			p.Fail(property.Place, "%v: property %q could be %q or %q; name it one of those", o, property.Name, targets[0].name, targets[1].name)
		}
	}
	return settings
}

// values returns those of e's components that an object's properties change. References are to spawned,
// which is nil when bindPrefabs is only checking.
func (p *plan) values(w *arche.World, e arche.Entity, o *plannedObject, spawned []arche.Entity) (values []arche.Value) {
	settings := p.settingsOf(o)
	for i, first := range settings {
		if slices.ContainsFunc(settings[:i], func(s setting) bool { return s.component == first.component }) {
			continue
		}
		value, _ := w.Remake(e, first.component, func(v reflect.Value) error {
			for _, s := range settings[i:] {
				if s.component == first.component {
					p.set(p.decoder(w, o, &s.Property, spawned), v, o, &s)
				}
			}
			if err := validate(v); err != nil {
				p.Fail(o.Place, "%v: %w", o, err)
			}
			return nil
		})
		values = append(values, value)
	}
	return values
}

func (p *plan) set(d *decode.Decoder, v reflect.Value, o *plannedObject, s *setting) {
	var err error
	if s.field != nil {
		v, err = v.FieldByIndexErr(s.field)
	}
	if err == nil {
		err = fill(d, v, s.key, s.JSON)
	}
	if err != nil {
		p.Fail(s.Place, "%v: property %q: %w", o, s.Name, err)
	}
}

// validate has the decoder check a whole component, whose fields were set one by one.
func validate(v reflect.Value) error {
	if _, isText := v.Addr().Interface().(encoding.TextUnmarshaler); isText || v.Kind() != reflect.Struct {
		return nil
	}
	return fill(&decode.Decoder{}, v, "", "{}")
}

func (p *plan) decoder(w *arche.World, o *plannedObject, property *model.Property, spawned []arche.Entity) *decode.Decoder {
	return &decode.Decoder{Name: w.Name, Layers: p.config.CollisionLayers, Entity: func(v *typed.Value) (arche.Entity, error) {
		id := v.Literal()
		if v.Kind != typed.Number && v.Kind != typed.String {
			return arche.Entity{}, errors.New("it should refer to an object")
		}
		i, found := p.objectOf[objectID{o.scope, id}]
		if !found {
			p.Warn(property.Place, "property %q of %v is left empty: the object %q that it refers to is not loaded", property.Name, o, id)
		}
		if !found || spawned == nil {
			return arche.Entity{}, nil
		}
		return spawned[i], nil
	}}
}

// fill sets out from JSON. Text that doesn't suit is tried as JSON itself, since a new property in Tiled
// is text until its type is changed, and neither editor has one for a vector.
func fill(d *decode.Decoder, out reflect.Value, key, text string) error {
	err := fillFrom(d, out, key, text)
	var inner string
	if err != nil && json.Unmarshal([]byte(text), &inner) == nil && json.Valid([]byte(inner)) && fillFrom(d, out, key, inner) == nil {
		return nil
	}
	return err
}

var position = regexp.MustCompile(`^\S*:\d+:\d+: `)

func fillFrom(d *decode.Decoder, out reflect.Value, key, text string) error {
	v, err := typed.Parse("value", []byte(text))
	if err == nil {
		v.Key = key
		err = d.Fill(out, v)
	}
	if err == nil {
		return nil
	}
	// The decoder speaks of a scene file.
	cause := position.ReplaceAllString(err.Error(), "")
	return errors.New(strings.Replace(cause, `under "layers" in the project file`, "in Config.CollisionLayers", 1))
}
