// Package shaders holds the GLSL programs that draw a gpu.Quad, plainly or with a material. Only a
// backend needs it.
package shaders

import (
	_ "embed" // for the sources below
	"strings"
)

var (
	//go:embed quad.vert
	vertex string
	//go:embed quad.frag
	fragment string
)

// Quad returns the sources of the program. It draws one instance of a four-vertex triangle strip
// for each quad, and needs the blend function (ONE, SRC1_COLOR).
func Quad() (vertexSource, fragmentSource string) { return vertex, fragment }

// MipLevels is how many times a program from [WithMipmaps] needs the atlas's pages halved.
const MipLevels = 6

// WithMipmaps returns a source from [Quad] or [Material], changed to average the images that are drawn
// below their size. Each texel of a level must be the mean of the four under it.
func WithMipmaps(source string) string {
	return strings.Replace(source, "\n", "\n#define "+prefix+"MIPMAPS\n", 1)
}
