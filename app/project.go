package app

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/throng/app/internal/project"
	"example.com/throng/arche"
	"example.com/throng/internal/typed"
)

// allDefaults is the word in a scene's list of systems that stands for [Defaults].
const allDefaults = "defaults"

// LoadProject reads a project file from Config.Files, adds the systems that it asks for, checks all
// its scenes, and enters the first. A system that is not among constructors, or that fails, is a
// warning, and the rest still load. On an error the world's entities, and which systems run, are as
// they were.
//
// Scenes may use the types that any system has a handle for, and those given to World.Register
// beforehand. Call LoadProject before loading a save too. Calling it again rereads the files and
// restarts the project, but keeps the systems that are loaded, with their old settings.
func (a *App) LoadProject(path string, constructors Constructors) error {
	p, err := a.readProject(typed.Clean(path), constructors)
	if err == nil {
		err = a.director.apply(Switch(a.World.Name(p.First)))
	}
	if err != nil {
		return fmt.Errorf("app: %w", err)
	}
	return nil
}

// readProject gives the director the project's scenes, if they are all good.
func (a *App) readProject(path string, constructors Constructors) (*project.Project, error) {
	p, err := a.openProject(path)
	if err != nil {
		return nil, err
	}
	texts, err := p.OpenScenes(a.files)
	if err != nil {
		return nil, err
	}
	words, err := a.prepare(p, constructors)
	if err != nil {
		return nil, err
	}
	scenes := map[string]*project.Scene{}
	for i, text := range texts {
		scene, err := project.ReadScene(text, words)
		if err != nil {
			return nil, err
		}
		scene.Systems = a.expandSystems(scene.Systems)
		scenes[p.Scenes[i]] = scene
	}
	a.director.scenes = scenes
	return p, nil
}

func (a *App) openProject(path string) (*project.Project, error) {
	if a.files == nil {
		return nil, errors.New("there are no files to load a project from; set Config.Files")
	}
	root, err := project.Open(a.files, path)
	if err != nil {
		return nil, err
	}
	if root.Get("entities") != nil && project.KindOf(root) == project.KindScene {
		return nil, root.Errorf(`this is a scene; load the project that lists it under "scenes"`)
	}
	return project.ReadProject(path, root)
}

// prepare loads a project's systems, and returns what its scenes may refer to.
func (a *App) prepare(p *project.Project, constructors Constructors) (words project.Vocabulary, err error) {
	if a.director == nil {
		d, err := newDirector(a.World)
		if err != nil {
			return words, err
		}
		a.director = d
	}
	a.director.loadSystems(p, constructors)
	a.World.Register(arche.TypeOf[arche.Group]())
	words = project.Vocabulary{
		Types:   project.NewCatalog(a.World, arche.TypeOf[Scenes](), arche.TypeOf[Owner](), arche.TypeOf[SceneChange](), arche.TypeOf[arche.GameClock]()),
		Systems: append(systemNames(a.World), allDefaults),
		Unasked: slices.Collect(maps.Keys(constructors)),
		Layers:  p.Layers,
	}
	for _, s := range p.Systems { // those that failed have had their warning
		words.Systems = append(words.Systems, s.Name)
	}
	return words, nil
}

// expandSystems turns a scene's list of systems into names that the world knows. No list means the
// defaults and all of the project's.
func (a *App) expandSystems(listed []string) []string {
	if listed == nil {
		listed = append([]string{allDefaults}, a.director.loaded...)
	}
	if slices.Contains(listed, allDefaults) {
		listed = append(listed, Defaults()...)
	}
	known := systemNames(a.World)
	return slices.DeleteFunc(append(listed, sceneSystem), func(name string) bool { return !slices.Contains(known, name) })
}

// systemNames lists a world's systems and sets.
func systemNames(w *arche.World) (names []string) {
	for s := range w.Systems {
		names = append(names, s.Name)
		if s.Set != "" {
			names = append(names, s.Set)
		}
	}
	return names
}
