package tiled

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
)

func (r *reader) thing(n *source.Node) model.Thing {
	return model.Thing{Place: n.Place(), Class: n.Text("class", ""), Properties: r.propertiesOf(n)}
}

// propertiesOf returns a slice that others share.
func (r *reader) propertiesOf(n *source.Node) []model.Property {
	list := n.Get("properties")
	if known, ok := r.properties[list]; ok || list == nil {
		return known
	}
	if !r.Items(n.Place(), len(list.Items)) {
		return nil
	}
	var properties []model.Property
	if list.Kind == source.Object { // as before Tiled 1.2
		for _, p := range list.Items {
			properties = append(properties, model.Property{Place: p.Place(), Name: p.Key, JSON: untypedJSON(p)})
		}
	} else {
		for _, p := range wrappedItems(n, "properties", "property") {
			properties = append(properties, model.Property{Place: p.Place(), Name: p.Text("name", ""), JSON: propertyJSON(p)})
		}
	}
	r.properties[list] = properties
	return properties
}

// override returns own after those of base that have other names.
func (r *reader) override(at source.Place, base, own []model.Property) []model.Property {
	if len(base) == 0 || !r.Items(at, len(base)) {
		return own
	}
	if len(own) == 0 {
		return base
	}
	names := make(map[string]bool, len(own))
	for _, p := range own {
		names[p.Name] = true
	}
	return append(slices.DeleteFunc(slices.Clone(base), func(p model.Property) bool { return names[p.Name] }), own...)
}

// propertyJSON returns the value of a property, or of an item of a list, as JSON.
func propertyJSON(p *source.Node) string {
	kind := p.Text("type", "string")
	switch {
	case kind == "list":
		var items []string
		for _, item := range directItems(p, "value", "item") {
			items = append(items, propertyJSON(item))
		}
		return "[" + strings.Join(items, ",") + "]"
	case kind == "class" && p.IsXML():
		var members []string
		for _, member := range wrappedItems(p, "properties", "property") {
			members = append(members, model.Quote(member.Text("name", ""))+":"+propertyJSON(member))
		}
		return "{" + strings.Join(members, ",") + "}"
	case kind == "class":
		return untypedJSON(p.Get("value"))
	}
	text := p.Text("value", p.Value) // XML keeps text of several lines inside the element
	switch {
	case kind == "string":
		return model.Quote(text)
	case text == "", kind == "object" && text == "0":
		return "null"
	case kind == "color":
		return model.Quote(alphaLast(text))
	case kind == "file":
		return model.Quote(path.Clean(p.Path("value")))
	case kind == "bool":
		return strconv.FormatBool(p.Bool("value", false))
	case kind != "int" && kind != "float" && kind != "object":
		return model.Quote(text)
	case !json.Valid([]byte(text)) || !strings.ContainsAny(text[:1], "-0123456789"):
		p.Fail("property %q should be a number, not %q", p.Text("name", ""), text)
	}
	return text
}

var tiledColor = regexp.MustCompile(`^#[0-9a-f]{8}$`)

// untypedJSON returns a member of a class as JSON. JSON leaves their types to the project file, so a
// colour is known only by its form.
func untypedJSON(n *source.Node) string {
	if n == nil {
		return "null"
	}
	var parts []string
	switch n.Kind {
	case source.Null:
		return "null"
	case source.Literal:
		return n.Value
	case source.Numbers:
		return "[" + n.Value + "]"
	case source.Array:
		for _, item := range n.Items {
			parts = append(parts, propertyJSON(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case source.Object:
		for _, member := range n.Items {
			parts = append(parts, model.Quote(member.Key)+":"+untypedJSON(member))
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	if tiledColor.MatchString(n.Value) {
		return model.Quote(alphaLast(n.Value))
	}
	return model.Quote(n.Value)
}
