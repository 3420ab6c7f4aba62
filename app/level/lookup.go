package level

import (
	"fmt"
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
	known = slices.DeleteFunc(known, func(name string) bool { return name == "" })
	slices.Sort(known)
	known = slices.Compact(known)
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
