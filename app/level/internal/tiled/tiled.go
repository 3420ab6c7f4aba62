// Package tiled reads the maps and worlds of the Tiled editor, as XML or JSON. The two hold the same
// under nearly the same names, so one reader does for both.
package tiled

import (
	"image"
	"path"
	"slices"
	"strings"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/gpu"
)

// KindOf returns "map", "world", "tileset" or "template" for a file of Tiled's, and otherwise "".
// The root may be the start of a broken file.
func KindOf(root *source.Node) string {
	kinds := []string{"map", "world", "tileset", "template"}
	has := func(key string) bool { return root.Get(key) != nil }
	switch {
	case root.IsXML() && root.Key != "world" && slices.Contains(kinds, root.Key):
		return root.Key
	case root.IsXML():
		return ""
	case has("type") && slices.Contains(kinds, root.Get("type").Value):
		return root.Get("type").Value
	case slices.ContainsFunc([]string{"orientation", "infinite", "compressionlevel"}, has):
		return "map"
	case has("tilecount"):
		return "tileset"
	case has("maps"), has("patterns"):
		return "world"
	}
	return ""
}

// A reader reads the maps of one level. What they share is read once.
type reader struct {
	*source.Source
	tilesets   map[*source.Node]*tileset
	properties map[*source.Node][]model.Property
	inflater   inflater
}

func newReader(s *source.Source) *reader {
	return &reader{Source: s, tilesets: map[*source.Node]*tileset{}, properties: map[*source.Node][]model.Property{}}
}

// Read returns a world, or a map as a world of one.
func Read(s *source.Source, root *source.Node) model.World {
	r, name := newReader(s), stem(root.Place().File)
	if KindOf(root) == "world" {
		return model.World{Name: name, Maps: r.readWorld(root)}
	}
	read := func() *model.Map { return r.readMap(root, image.Point{}) }
	return model.World{Name: name, Maps: []model.Entry{{Name: name, Read: read}}}
}

// CheckPart reads a tileset or a template on its own, and returns how many tiles it has or draws on.
func CheckPart(s *source.Source, root *source.Node) (tiles int) {
	m := &mapReader{reader: newReader(s), tileset: &model.Tileset{Tiles: map[int]*model.Tile{}}, firsts: map[*tileset]int{}}
	if KindOf(root) == "tileset" {
		m.include(root, m.readTileset(root), 1, maxID+1)
	} else {
		root.Need("the template", "object")
		m.readObject(m.templatesOf(root.Get("object"), root))
	}
	for _, sheet := range m.tileset.Sheets {
		tiles += int(sheet.Count)
	}
	return tiles
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// wrappedItems returns the items of a list: a member of JSON, or an element that wraps its items in XML.
func wrappedItems(n *source.Node, key, tag string) []*source.Node {
	if n.IsXML() {
		return n.Get(key).Children(tag)
	}
	return n.List(key)
}

// directItems is wrappedItems for the lists that XML does not wrap.
func directItems(n *source.Node, key, tag string) []*source.Node {
	if n.IsXML() {
		return n.Children(tag)
	}
	return n.List(key)
}

// classOf knows that most things spell their class "type", except as Tiled 1.9 saved them.
func classOf(n *source.Node) string { return n.Text("class", n.Text("type", "")) }

// colorOf reads a member, and reports whether there is one.
func colorOf(n *source.Node, key string) (c gpu.Color, given bool) {
	text := n.Text(key, "")
	if text == "" {
		return c, false
	}
	if err := c.UnmarshalText([]byte(alphaLast(text))); err != nil {
		n.Get(key).Fail(`%q should be a colour, "#rrggbb" or "#aarrggbb", not %q`, key, text)
	}
	return c, true
}

// alphaLast respells Tiled's #aarrggbb as the engine's #rrggbbaa.
func alphaLast(color string) string {
	digits := strings.TrimPrefix(color, "#")
	if len(digits) == len("aarrggbb") {
		digits = digits[2:] + digits[:2]
	}
	return "#" + digits
}
