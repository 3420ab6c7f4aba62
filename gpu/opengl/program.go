//go:build cgo

package opengl

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/throng/shaders"
)

// program is the linked quad shader and the locations of its uniforms.
type program struct {
	mipmaps                     bool // set before it is linked
	name                        uint32
	projection, viewport, texel int32
}

// build compiles and links the program, and leaves it in use.
func (p *program) build() error {
	vertex, fragment := shaders.Quad()
	if log, ok := p.link(vertex, fragment, ""); !ok {
		return fmt.Errorf("opengl: the driver refused the shaders (%s); %s", oneLine(log), upgradeAdvice)
	}
	return nil
}

// link leaves the program in use, or else returns what the driver has to say. Its uniforms' names
// start with prefix.
func (p *program) link(vertexSource, fragmentSource, prefix string) (log string, ok bool) {
	if p.mipmaps {
		vertexSource, fragmentSource = shaders.WithMipmaps(vertexSource), shaders.WithMipmaps(fragmentSource)
	}
	vertex := compile(gl.VERTEX_SHADER, vertexSource)
	defer gl.DeleteShader(vertex)
	fragment := compile(gl.FRAGMENT_SHADER, fragmentSource)
	defer gl.DeleteShader(fragment)

	p.name = gl.CreateProgram()
	gl.AttachShader(p.name, vertex)
	gl.AttachShader(p.name, fragment)
	gl.LinkProgram(p.name)
	var linked int32
	gl.GetProgramiv(p.name, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		defer gl.DeleteProgram(p.name)
		return infoLog(vertex, gl.GetShaderInfoLog) + infoLog(fragment, gl.GetShaderInfoLog) + infoLog(p.name, gl.GetProgramInfoLog), false
	}
	gl.UseProgram(p.name)
	p.projection = p.uniform(prefix + "projection")
	p.viewport = p.uniform(prefix + "viewport")
	p.texel = p.uniform(prefix + "texel")
	return "", true
}

func (p *program) uniform(name string) int32 {
	return gl.GetUniformLocation(p.name, gl.Str(name+"\x00"))
}

// compile returns a shader. If it is faulty, that shows when it is linked.
func compile(kind uint32, source string) uint32 {
	text, free := gl.Strs(source + "\x00")
	defer free()
	shader := gl.CreateShader(kind)
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	return shader
}

// infoLog returns what the driver has to say of an object.
func infoLog(name uint32, get func(name uint32, size int32, length *int32, log *uint8)) string {
	var length int32
	log := make([]byte, 16<<10)
	get(name, int32(len(log)), &length, &log[0])
	return string(log[:length]) + "\n"
}

func oneLine(log string) string { return strings.Join(strings.Fields(log), " ") }
