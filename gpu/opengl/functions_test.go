package opengl

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The bindings compile calls that OpenGL 4.1 lacks, and Mesa runs them, so only macOS would notice.
// Before adding a function here, look up the version that brought it into the core profile.
var functionsByVersion = map[string]string{
	"Go helpers": "GoStr Init Str Strs",
	"1.0":        "Clear ClearColor Enable GetError GetIntegerv GetString PixelStorei ReadPixels TexImage2D TexParameteri Viewport",
	"1.1":        "BindTexture DeleteTextures GenTextures",
	"1.2":        "TexImage3D TexSubImage3D",
	"1.3":        "ActiveTexture",
	"1.4":        "BlendFuncSeparate",
	"1.5":        "BindBuffer BufferData DeleteBuffers GenBuffers UnmapBuffer",
	"2.0": `AttachShader CompileShader CreateProgram CreateShader DeleteProgram DeleteShader DisableVertexAttribArray
		EnableVertexAttribArray GetProgramInfoLog GetProgramiv GetShaderInfoLog GetUniformLocation
		LinkProgram ShaderSource Uniform1f Uniform1i Uniform2f Uniform4f UniformMatrix4fv UseProgram VertexAttribPointerWithOffset`,
	"3.0": `BindBufferBase BindFramebuffer BindRenderbuffer BindVertexArray BlitFramebuffer DeleteFramebuffers DeleteRenderbuffers
		DeleteVertexArrays FramebufferRenderbuffer FramebufferTexture2D FramebufferTextureLayer GenFramebuffers GenRenderbuffers GenVertexArrays
		MapBufferRange RenderbufferStorage VertexAttribIPointerWithOffset`,
	"3.1": "DrawArraysInstanced",
	"3.3": "VertexAttribDivisor",
}

func TestOnlyOpenGL41FunctionsAreUsed(t *testing.T) {
	used := functionsInUse(t)
	for version, list := range functionsByVersion {
		for name := range strings.FieldsSeq(list) {
			if !used[name] {
				t.Errorf("gl.%s (%s) is listed but not used", name, version)
			}
			delete(used, name)
		}
	}
	if len(used) > 0 {
		t.Errorf("not known to be in OpenGL 4.1: %v", slices.Sorted(maps.Keys(used)))
	}
}

func functionsInUse(t *testing.T) map[string]bool {
	used := map[string]bool{}
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			selector, ok := node.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			name := selector.Sel.Name
			if pkg, ok := selector.X.(*ast.Ident); ok && pkg.Name == "gl" && name != strings.ToUpper(name) {
				used[name] = true
			}
		}
	}
	return used
}
