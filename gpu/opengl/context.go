//go:build cgo

package opengl

import (
	"errors"
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
)

const upgradeAdvice = "update the graphics driver, or set LIBGL_ALWAYS_SOFTWARE=1 to draw in software with Mesa"

// load finds the OpenGL functions, and checks that the current context can run them.
func load() error {
	if err := gl.Init(); err != nil {
		return fmt.Errorf("opengl: the driver lacks %w, which is part of OpenGL 4.1; %s", err, upgradeAdvice)
	}
	version := gl.GetString(gl.VERSION)
	if version == nil {
		return errors.New("opengl: no context is current on this thread; open a window first, and call from its thread")
	}
	return checkVersion(gl.GoStr(version))
}

func checkVersion(version string) error {
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil || major*100+minor < 401 {
		return fmt.Errorf("opengl: drawing needs OpenGL 4.1, but the driver offers %q; %s", version, upgradeAdvice)
	}
	return nil
}

const errorKinds = 5 // in OpenGL 4.1

// check turns a pending OpenGL error into a Go one. It can stall the driver, so steady frames do
// without it.
func check(doing string) error {
	code := gl.GetError()
	// A driver can hold one error of each kind, and the others follow from a lack of memory.
	for range errorKinds {
		if gl.GetError() == gl.OUT_OF_MEMORY {
			code = gl.OUT_OF_MEMORY
		}
	}
	switch code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return fmt.Errorf("opengl: out of video memory while %s; use fewer or smaller images", doing)
	default:
		return fmt.Errorf("opengl: error %#x while %s; %s", code, doing, upgradeAdvice)
	}
}

func generate(gen func(int32, *uint32)) (name uint32) {
	gen(1, &name)
	return name
}
