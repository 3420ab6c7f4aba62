package main

import (
	"strings"

	"example.com/throng/cmd/demo/internal/city"
	"example.com/throng/cmd/demo/internal/dungeon"
	"example.com/throng/cmd/demo/internal/gallery"
	"example.com/throng/cmd/demo/internal/horde"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/cmd/demo/internal/stress"
)

func allScenes() []scene.Scene {
	return []scene.Scene{
		stress.Scene(),
		dungeon.Scene(),
		gallery.Scene(),
		city.Scene(),
		horde.Scene(),
	}
}

func sceneNamed(name string) (scene.Scene, bool) {
	for _, s := range allScenes() {
		if s.Name == name {
			return s, true
		}
	}
	return scene.Scene{}, false
}

func sceneNames() string {
	var names []string
	for _, s := range allScenes() {
		names = append(names, s.Name)
	}
	return strings.Join(names, ", ")
}
