//go:build cgo

package opengl_test

import (
	"log"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/opengl"
)

// With an OpenGL 4.1 context of your own current on this thread, a world can draw into it.
func ExampleNew() {
	backend, err := opengl.New()
	if err != nil {
		log.Fatal(err)
	}
	defer backend.Close()
	backend.Resize(1280, 720, 1280, 720)

	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	if err := w.AddSystems(gpu.Systems(gpu.Config{Backend: backend})...); err != nil {
		log.Print(err)
		return
	}
	w.Frame(0, 0) // and then swap the buffers
}
