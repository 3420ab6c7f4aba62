package shaders

import (
	_ "embed" // for the sources below
	"slices"
	"strings"
	"unicode"
)

var (
	//go:embed pass.vert
	passVertex string
	//go:embed pass.frag
	passFragment string
	//go:embed fragment.glsl
	materialInterface string
)

// A Dialect is a version of GLSL.
type Dialect int

// The dialects that every program is written in.
const (
	Desktop Dialect = iota // GLSL 4.10
	Web                    // GLSL ES 3.00, with dual-source blending
)

const (
	desktopHeader = "#version 410 core\n"
	webHeader     = "#version 300 es\n#extension GL_EXT_blend_func_extended : enable\n" +
		"precision highp float;\nprecision highp int;\nprecision highp sampler2D;\nprecision highp sampler2DArray;\n"
)

// prefix starts the names of a material program's uniforms and of all else that is not the material's
// own, so that a material can use any other name.
const prefix = "throng_"

// private lists the global names of the fragment shader.
var private = strings.Fields(`point bounds tint mode pages texel added kept PAGE LINEAR SHAPE ADDITIVE MULTIPLY
	filtered image band shape blend PASS MATERIAL spacePoint shown clipBox TARGET_PAGES fillAt fillSize quadPoint clipCenter
	ownValues ownColor ownMargin targetSize passArea seconds projection viewport
	spread mipBounds mipLevel averaged withinFill`)

// hide puts prefix before each private name.
func hide(source string) string {
	var hidden strings.Builder
	start := 0
	for i, r := range source {
		if r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			if slices.Contains(private, source[start:i]) {
				hidden.WriteString(prefix)
			}
			hidden.WriteString(source[start : i+1])
			start = i + 1
		}
	}
	return hidden.String() + source[start:]
}

// Material returns the sources of the program that draws a pass's quads with the code of a
// gpu.Shader, or with no material if that is empty. It draws as [Quad] does, but upside down, and a
// target needs the blend function (ONE, SRC1_ALPHA) for its opacity.
//
// The program's own uniforms have "throng_" before their names, so that the code may use any other.
func Material(dialect Dialect, code string) (vertexSource, fragmentSource string) {
	header, defines, declared := desktopHeader, "#define PASS\n", ""
	if dialect == Web {
		header = webHeader
	}
	if code != "" {
		defines, declared = defines+"#define MATERIAL\n", materialInterface
	}
	hidden := func(quad, pass string) string {
		_, quad, _ = strings.Cut(quad, "\n") // its version
		return hide(defines + quad + pass)
	}
	// The material comes last, so that its macros and its mistakes can't reach the rest.
	return header + hidden(vertex, passVertex), header + declared + hidden(fragment, passFragment) + code
}
