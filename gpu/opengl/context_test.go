//go:build cgo

package opengl

import (
	"strings"
	"testing"
)

func TestAnOldOpenGLIsRefusedWithAWayOut(t *testing.T) {
	for _, version := range []string{"4.1 Metal - 88", "4.5 (Core Profile) Mesa 22.3.6", "4.6.0 NVIDIA 550.54"} {
		if err := checkVersion(version); err != nil {
			t.Error(err)
		}
	}
	for _, version := range []string{"2.1 Mesa", "3.3.0", "4.0", "OpenGL ES 3.2", ""} {
		if err := checkVersion(version); err == nil || !strings.Contains(err.Error(), version) || !strings.Contains(err.Error(), "update") {
			t.Errorf("%q gives the error %v", version, err)
		}
	}
}
