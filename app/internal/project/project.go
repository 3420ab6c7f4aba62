package project

import (
	"cmp"
	"errors"
	"io/fs"
	"path"

	"example.com/throng/internal/typed"
)

// Limits on a project's lists.
const (
	maxLayers = 32
	maxNames  = 4096 // of scenes, and of systems
)

// A Project is a project file.
type Project struct {
	Scenes  []string // their names, in the file's order
	First   string
	Layers  []string
	Systems []System

	folder string
	paths  []*typed.Value // of the scenes' files
}

// A System is one that the project asks for.
type System struct {
	Name     string
	Entry    *typed.Value // where it is asked for
	Settings *typed.Value // nil if there are none
}

// ReadProject checks the project in the file of the given name, but not yet its scenes.
func ReadProject(name string, root *typed.Value) (*Project, error) {
	if err := checkKeys(root, "first", "scenes", "layers", "systems"); err != nil {
		return nil, err
	}
	p := &Project{folder: path.Dir(name)}
	for _, read := range []func(*typed.Value) error{p.readScenes, p.readLayers, p.readSystems} {
		if err := read(root); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func limited(v *typed.Value, kind typed.Kind, limit int) ([]*typed.Value, error) {
	items, err := itemsOf(v, kind)
	if err == nil && len(items) > limit {
		return nil, v.Errorf("there are %d %s, and the limit is %d", len(items), v.Key, limit)
	}
	return items, err
}

func (p *Project) readScenes(root *typed.Value) (err error) {
	if p.paths, err = limited(root.Get("scenes"), typed.Object, maxNames); err != nil {
		return err
	}
	if len(p.paths) == 0 {
		return root.Errorf(`a project needs a scene; add "scenes": {"main": "main.json"}`)
	}
	for _, v := range p.paths {
		if err := cmp.Or(newName(v, "scene", v.Key, Find(p.Scenes, v.Key) >= 0), v.Expect(typed.String)); err != nil {
			return err
		}
		p.Scenes = append(p.Scenes, v.Key)
	}
	p.First = p.Scenes[0]
	if root.Get("first") != nil {
		p.First, err = choose(root.Get("first"), "scene", p.Scenes)
	}
	return err
}

func (p *Project) readLayers(root *typed.Value) error {
	layers, err := limited(root.Get("layers"), typed.Array, maxLayers)
	if err != nil {
		return err
	}
	for _, v := range layers {
		name, err := v.Text()
		if err := cmp.Or(err, newName(v, "layer", name, Find(p.Layers, name) >= 0)); err != nil {
			return err
		}
		p.Layers = append(p.Layers, name)
	}
	return nil
}

func (p *Project) readSystems(root *typed.Value) error {
	entries, err := limited(root.Get("systems"), typed.Array, maxNames)
	if err != nil {
		return err
	}
	var names []string
	for _, entry := range entries {
		v := entry
		if entry.Kind != typed.String {
			if err := entry.Only("name", "settings"); err != nil {
				return err
			}
			v = entry.Get("name")
			if v == nil {
				return entry.Errorf(`this system needs a "name"`)
			}
		}
		name, err := v.Text()
		if err := cmp.Or(err, newName(v, "system", name, Find(names, name) >= 0)); err != nil {
			return err
		}
		names = append(names, name)
		p.Systems = append(p.Systems, System{name, v, entry.Get("settings")})
	}
	return nil
}

// OpenScenes returns each scene's file, in the order of p.Scenes, after checking its syntax.
func (p *Project) OpenScenes(files fs.FS) ([]*typed.File, error) {
	texts, byName := make([]*typed.File, len(p.paths)), map[string]*typed.File{}
	for i, v := range p.paths {
		relative, _ := v.Path() // it is known to be text
		name := path.Join(p.folder, relative)
		if byName[name] == nil {
			root, err := Open(files, name)
			if errors.Is(err, fs.ErrNotExist) || !fs.ValidPath(name) {
				return nil, v.Errorf("scene %q: %w", v.Key, err)
			} else if err != nil {
				return nil, err
			}
			byName[name] = root.File()
		}
		texts[i] = byName[name]
	}
	return texts, nil
}
