package level

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// Object returns the first object that has a name or, failing that, the first of that class. If there is
// none, the error lists the names and classes that there are.
func (l *Level) Object(name string) (Object, error) {
	i := slices.IndexFunc(l.Objects, func(o Object) bool { return o.Name == name })
	if i < 0 {
		i = slices.IndexFunc(l.Objects, func(o Object) bool { return o.Class == name })
	}
	if i >= 0 && name != "" {
		return l.Objects[i], nil
	}
	var known []string
	for _, o := range l.Objects {
		known = append(known, o.Name, o.Class)
	}
	return Object{}, l.missing("object or class", name, known)
}

// Layer returns the first layer that has a name. If there is none, the error lists those that there are.
func (l *Level) Layer(name string) (Layer, error) {
	var known []string
	for _, layer := range l.Layers {
		if layer.Name == name {
			return layer, nil
		}
		known = append(known, layer.Name)
	}
	return Layer{}, l.missing("layer", name, known)
}

func (l *Level) missing(what, name string, known []string) error {
	known = distinct(known)
	problem := message.Errorf("level: %s has no %s %q", l.path, what, name)
	return fmt.Errorf("%w (it has %s)%s", problem, listed(known), typed.Suggest(name, known))
}

// mostListed is how many names an error shows. A large level has thousands.
const mostListed = 30

func listed(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	var shown []string
	for _, name := range names[:min(len(names), mostListed)] {
		shown = append(shown, message.Quote(name))
	}
	if len(names) > mostListed {
		shown = append(shown, fmt.Sprintf("and %d more", len(names)-mostListed))
	}
	return strings.Join(shown, ", ")
}

// warnOfSlips warns of a name in the Config that the level lacks, if the level has one much like it. Any
// other may be meant for another level.
func (p *plan) warnOfSlips(d *document) {
	var layers, kinds []string
	for _, m := range p.maps {
		for _, l := range m.Layers {
			layers, kinds = append(layers, l.Name), append(kinds, l.Name, l.Class)
		}
	}
	for _, set := range p.tilesets {
		for _, t := range set.Tiles {
			kinds = append(append(kinds, t.Class), t.Aliases...)
		}
	}
	check := func(field string, names, known []string) {
		spare := slices.DeleteFunc(distinct(slices.Clone(known)), func(name string) bool { return slices.Contains(names, name) })
		for _, name := range names {
			if slices.Contains(known, name) {
				continue
			}
			if hint := typed.Suggest(name, spare); hint != "" {
				d.root.Warn("%q in Config.%s matches nothing%s", name, field, hint)
			}
		}
	}
	check("YSort", p.config.YSort, layers)
	check("Kinds", slices.Sorted(maps.Keys(p.config.Kinds)), kinds)
}

// distinct sorts names in place, and drops those that are empty or repeated.
func distinct(names []string) []string {
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	slices.Sort(names)
	return slices.Compact(names)
}
