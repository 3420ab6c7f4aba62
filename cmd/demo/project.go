package main

import (
	"errors"

	"example.com/throng/cmd/demo/internal/scene"
)

func projectScene(*string) (scene.Scene, error) {
	return scene.Scene{}, errors.New("project files are not built yet")
}
