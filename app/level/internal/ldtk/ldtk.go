// Package ldtk reads the projects of the LDtk editor.
package ldtk

import (
	"image"
	"path"
	"strings"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/gpu"
)

// KindOf returns "project" or "level" for a file of LDtk's, and otherwise "". The root may be the start
// of a broken file.
func KindOf(root *source.Node) string {
	switch {
	case root.IsXML():
		return ""
	case root.Get("jsonVersion") == nil && root.Get("pxWid") != nil && root.Get("identifier") != nil:
		return "level"
	case root.Get("jsonVersion") != nil, root.Get("__header__") != nil:
		return "project"
	}
	return ""
}

// ProjectOf returns the project of a level's own file. LDtk keeps those in a folder of its name.
func ProjectOf(level string) string { return path.Dir(level) + ".ldtk" }

// A reader reads the levels of one project.
type reader struct {
	*source.Source
	root     *source.Node
	layers   map[int]*source.Node // definitions, by uid
	entities map[int]*source.Node
	tilesets map[int]*source.Node

	tileset  *model.Tileset // of all the project's tiles, as far as they are used
	sheets   map[int]*sheet
	variants map[variant]int
	values   map[*source.Node]*model.Tileset // of IntGrid layers, by definition
}

// Read returns a project's worlds.
func Read(s *source.Source, root *source.Node) (worlds []model.World) {
	root.Need("the project", "defs")
	defs := root.Get("defs")
	r := &reader{
		Source: s, root: root,
		layers: byUID(defs.List("layers")), entities: byUID(defs.List("entities")), tilesets: byUID(defs.List("tilesets")),
		tileset: &model.Tileset{Tiles: map[int]*model.Tile{}},
		sheets:  map[int]*sheet{}, variants: map[variant]int{}, values: map[*source.Node]*model.Tileset{},
	}
	for _, n := range root.List("worlds") {
		worlds = append(worlds, r.readWorld(n))
	}
	if len(worlds) == 0 {
		worlds = append(worlds, r.readWorld(root))
	}
	return worlds
}

const maxUID = 1<<31 - 1

func byUID(list []*source.Node) map[int]*source.Node {
	found := make(map[int]*source.Node, len(list))
	for _, n := range list {
		found[n.Int("uid", 0, 0, maxUID)] = n
	}
	return found
}

// definition returns what a member of n refers to, or fails.
func definition(n *source.Node, key, what string, among map[int]*source.Node) *source.Node {
	uid := n.Int(key, -1, -1, maxUID)
	if among[uid] == nil {
		n.Fail("the project defines no %s with the uid %d", what, uid)
	}
	return among[uid]
}

func (r *reader) readWorld(n *source.Node) model.World {
	w := model.World{Name: n.Text("identifier", "World")}
	layout := n.Text("worldLayout", "Free")
	var next image.Point // in a linear layout, levels say nothing of their places
	for _, level := range n.List("levels") {
		at := next
		switch size := sizeOf(level); layout {
		case "LinearHorizontal":
			next.X += size.X
		case "LinearVertical":
			next.Y += size.Y
		default:
			at = image.Pt(pixels(level, "worldX"), pixels(level, "worldY"))
		}
		if max(next.X, next.Y) > source.MaxNumber {
			level.Fail("the levels reach more than %d pixels from the origin", source.MaxNumber)
			break
		}
		read := func() *model.Map { return r.readLevel(level, at) }
		w.Maps = append(w.Maps, model.Entry{Name: level.Text("identifier", ""), Depth: pixels(level, "worldDepth"), Read: read})
	}
	return w
}

func pixels(n *source.Node, key string) int {
	return n.Int(key, 0, -source.MaxNumber, source.MaxNumber)
}

func sizeOf(level *source.Node) image.Point {
	level.Need("a level", "pxWid", "pxHei")
	return image.Pt(level.Int("pxWid", 0, 0, source.MaxNumber), level.Int("pxHei", 0, 0, source.MaxNumber))
}

// path returns the file that a member names. Even in a level's own file, paths start at the project.
func (r *reader) path(n *source.Node, key string) string { return r.root.Resolve(n.Text(key, "")) }

func colorOf(n *source.Node, key string) (c gpu.Color, given bool) {
	text := n.Text(key, "")
	if text == "" {
		return c, false
	}
	if err := c.UnmarshalText([]byte(text)); err != nil || !strings.HasPrefix(text, "#") {
		n.Get(key).Fail(`%q should be a colour, "#rrggbb", not %q`, key, text)
	}
	return c, true
}
