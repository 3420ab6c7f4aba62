// Package shaders holds the GLSL programs that draw a gpu.Quad, plainly or with a material, and the
// materials that come with the engine. Only a backend needs it.
package shaders

import _ "embed" // for the sources below

var (
	//go:embed quad.vert
	vertex string
	//go:embed quad.frag
	fragment string
)

// Quad returns the sources of the program. It draws one instance of a four-vertex triangle strip
// for each quad, and needs the blend function (ONE, SRC1_COLOR).
func Quad() (vertexSource, fragmentSource string) { return vertex, fragment }
