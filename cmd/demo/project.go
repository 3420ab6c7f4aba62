package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/project"
	"example.com/throng/cmd/demo/internal/scene"
)

// projectScene runs the project at a path: its folder, or the project file itself. It makes the path
// absolute, so that a save can find the project from anywhere.
func projectScene(path *string) (scene.Scene, error) {
	full, err := filepath.Abs(*path)
	if err != nil {
		return scene.Scene{}, err
	}
	info, err := os.Stat(full)
	if errors.Is(err, fs.ErrNotExist) {
		return scene.Scene{}, errors.New("there is no such folder; try examples/project")
	} else if err != nil {
		return scene.Scene{}, err
	}
	folder, file := full, "project.json"
	if !info.IsDir() {
		folder, file = filepath.Split(full)
	} else if _, err := os.Stat(filepath.Join(folder, file)); errors.Is(err, fs.ErrNotExist) {
		return scene.Scene{}, errors.New("the folder has no project.json")
	}
	*path = full
	return scene.Scene{
		Name:  filepath.Base(folder),
		Files: os.DirFS(folder),
		Install: func(a *app.App, _ scene.Options) error {
			// Scenes can then use these even if the system that goes with them fails to load.
			a.World.Register(arche.TypeOf[project.SceneKey](), arche.TypeOf[project.Steered]())
			return a.LoadProject(file, project.Constructors())
		},
	}, nil
}

func inspectProject(path string) (facts, error) {
	files, name := rooted(path)
	info, err := app.Inspect(files, name, project.Constructors())
	found := facts{"kind": info.Kind, "systems": append([]string{}, info.Systems...), "entities": info.Entities}
	if info.Scenes != nil {
		found["scenes"], found["first"] = info.Scenes, info.First
	}
	return found, err
}
