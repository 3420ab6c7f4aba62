package app

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"example.com/throng/app/internal/project"
	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// ErrNotProject is the cause when a file's content is neither a project nor a scene.
var ErrNotProject = errors.New("not a project or a scene file")

// FileInfo describes a project or a scene file.
type FileInfo struct {
	Kind     string   // "project" or "scene"
	Scenes   []string // of a project
	First    string   // of a project
	Systems  []string // that a project asks for, or that a scene lists
	Entities int      // in the scene, or in all the project's scenes; children count
}

// Inspect checks a project or a scene file as [App.LoadProject] would, in an app of its own. A scene
// gets its systems and layers from the nearest project.json in its folder or above, if there is one.
func Inspect(files fs.FS, name string, constructors Constructors) (FileInfo, error) {
	a, err := New(Config{Files: files})
	if err != nil {
		return FileInfo{}, err
	}
	defer a.Close()
	info, err := a.inspect(typed.Clean(name), constructors)
	if err != nil {
		return FileInfo{}, fmt.Errorf("app: %w", err)
	}
	return info, nil
}

func (a *App) inspect(name string, constructors Constructors) (FileInfo, error) {
	if project.IsOtherKind(a.files, name) {
		return FileInfo{}, message.Errorf("%s: %w; those begin with {", name, ErrNotProject)
	}
	root, err := project.Open(a.files, name)
	if err != nil {
		return FileInfo{}, err
	}
	switch project.KindOf(root) {
	case project.KindProject:
		return a.inspectProject(name, constructors)
	case project.KindScene:
		return a.inspectScene(name, root, constructors)
	}
	return FileInfo{}, message.Errorf(`%s: %w; those have "scenes" or "entities"`, name, ErrNotProject)
}

func (a *App) inspectProject(name string, constructors Constructors) (FileInfo, error) {
	p, err := a.readProject(name, constructors)
	if err != nil {
		return FileInfo{}, err
	}
	info := FileInfo{Kind: project.KindProject, Scenes: p.Scenes, First: p.First}
	for _, s := range p.Systems {
		info.Systems = append(info.Systems, s.Name)
	}
	for _, scene := range a.director.scenes {
		info.Entities += scene.Len()
	}
	return info, nil
}

func (a *App) inspectScene(name string, root *typed.Value, constructors Constructors) (FileInfo, error) {
	p, err := a.projectAbove(name)
	if err != nil {
		return FileInfo{}, err
	}
	words, err := a.prepare(p, constructors)
	if err != nil {
		return FileInfo{}, err
	}
	scene, err := project.ReadScene(root.File(), words)
	if err != nil {
		return FileInfo{}, err
	}
	return FileInfo{Kind: project.KindScene, Systems: scene.Systems, Entities: scene.Len()}, nil
}

func (a *App) projectAbove(name string) (*project.Project, error) {
	for name != path.Dir(name) {
		name = path.Dir(name)
		file := path.Join(name, "project.json")
		if _, err := fs.Stat(a.files, file); err == nil {
			return a.openProject(file)
		}
	}
	return &project.Project{}, nil
}
