package level

import (
	"errors"
	"slices"
	"strings"

	"example.com/throng/app/level/internal/ldtk"
	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/app/level/internal/tiled"
	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// ErrNotLevel is the cause when a file's content is from neither editor.
var ErrNotLevel = errors.New("not a file of Tiled's or LDtk's")

// A document is a level's own file, before its maps are read.
type document struct {
	root         *source.Node
	editor, kind string
	worlds       []model.World
}

func open(s *source.Source, path string) (*document, error) {
	path = typed.Clean(path)
	root, err := s.Open(path)
	d := &document{root: root, editor: "ldtk", kind: ldtk.KindOf(root)}
	if d.kind == "" {
		d.editor, d.kind = "tiled", tiled.KindOf(root)
	}
	switch {
	case errors.Is(err, source.ErrNotMarkup), err == nil && d.kind == "":
		return nil, message.Errorf("%s: %w", path, ErrNotLevel)
	case root != nil && d.kind == "":
		return nil, message.Errorf("%w, or it is %w", err, ErrNotLevel)
	case err != nil:
		return nil, err
	}
	switch d.kind {
	case "map", "world":
		d.worlds = []model.World{tiled.Read(s, root)}
	case "project":
		d.worlds = ldtk.Read(s, root)
	case "level":
		d.worlds = readLoneLevel(s, root)
	}
	return d, s.Err
}

// readLoneLevel reads an LDtk level's own file, which means nothing without its project.
func readLoneLevel(s *source.Source, level *source.Node) []model.World {
	name := level.Text("identifier", "")
	project, err := s.Open(ldtk.ProjectOf(level.Place().File))
	if err != nil {
		level.Fail("level %q needs its project: %w", name, err)
		return nil
	}
	for _, w := range ldtk.Read(s, project) {
		if i := slices.IndexFunc(w.Maps, func(e model.Entry) bool { return e.Name == name }); i >= 0 {
			return []model.World{{Name: w.Name, Maps: w.Maps[i : i+1]}}
		}
	}
	level.Fail("its project, %s, has no level %q", project.Place().File, name)
	return nil
}

// choose returns the maps that Config.Maps asks for, in the file's order.
func (d *document) choose(names []string) (chosen []model.Entry) {
	if len(d.worlds) == 0 {
		d.root.Fail("this is a %s; load a map that uses it", d.kind)
		return nil
	}
	if len(names) == 0 {
		return d.defaultMaps()
	}
	var known []string
	for _, w := range d.worlds {
		known = append(known, w.Name)
		for _, e := range w.Maps {
			known = append(known, e.Name)
			if slices.Contains(names, e.Name) || slices.Contains(names, w.Name) {
				chosen = append(chosen, e)
			}
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			d.root.Fail("there is no map or world %q%s", name, typed.Suggest(name, known))
		}
	}
	return chosen
}

// defaultMaps returns maps that can share a space: those of one world and one depth.
func (d *document) defaultMaps() (chosen []model.Entry) {
	var others []string
	maps, depth := d.worlds[0].Maps, 0
	if len(maps) > 0 && !slices.ContainsFunc(maps, func(e model.Entry) bool { return e.Depth == 0 }) {
		depth = maps[0].Depth
	}
	for _, e := range maps {
		if e.Depth == depth {
			chosen = append(chosen, e)
		} else {
			others = append(others, e.Name)
		}
	}
	for _, w := range d.worlds[1:] {
		others = append(others, w.Name)
	}
	if len(others) > 0 {
		d.root.Warn("other worlds and depths are loaded only if Config.Maps names them: %s", strings.Join(others, ", "))
	}
	return chosen
}
