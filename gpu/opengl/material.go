//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/throng/gpu"
	"example.com/throng/internal/message"
	"example.com/throng/shaders"
)

// uniformPrefix starts the names of the uniforms that [shaders.Material] declares.
const uniformPrefix = "throng_"

// A material is a program that draws passes.
type material struct {
	program
	shader                          gpu.Shader
	clip, targetSize, area, seconds int32

	block uint32 // the buffer of its uniforms
	frame int    // in which that was last filled
}

// SetShader compiles a shader. If that fails, any earlier one with the same ID stays.
func (b *Backend) SetShader(id gpu.ShaderID, shader gpu.Shader) error {
	defer gl.UseProgram(b.program.name)
	m := &material{program: program{mipmaps: b.program.mipmaps}, shader: shader}
	vertex, fragment := shaders.Material(shaders.Desktop, shader.Code)
	if log, ok := m.link(vertex, fragment, uniformPrefix); !ok {
		return compileError(shader.File, log)
	}
	own := func(name string) int32 { return m.uniform(uniformPrefix + name) }
	m.clip, m.targetSize, m.area, m.seconds = own("clipBox"), own("targetSize"), own("passArea"), own("seconds")
	gl.Uniform1i(own("shown"), shownUnit)
	for i, name := range shader.Textures {
		gl.Uniform1i(m.uniform(name), int32(materialUnit+i))
	}
	m.block = generate(gl.GenBuffers) // a program's only block reads binding 0 unless told otherwise
	if old := b.materials[id]; old != nil {
		old.free()
	}
	b.materials[id] = m
	return nil
}

func (m *material) free() {
	gl.DeleteProgram(m.name)
	gl.DeleteBuffers(1, &m.block)
}

// readComplaint reads a line as Mesa writes it, "0:12(5): error: …", as NVIDIA does, "0(12) : error
// C0000: …", and as Apple, AMD and Intel do, "ERROR: 0:12: …".
func readComplaint(text string) (line int, complaint string, ok bool) {
	place, complaint, _ := strings.Cut(strings.TrimPrefix(text, "ERROR: "), ": ")
	_, err := fmt.Sscanf(place, "%d%c%d", new(int), new(rune), &line)
	complaint = strings.TrimPrefix(strings.TrimPrefix(complaint, "error: "), "error ")
	return line, complaint, err == nil && !strings.HasPrefix(complaint, "warning")
}

// mostComplaints is how many are passed on. The later ones usually follow from the first.
const mostComplaints = 3

// compileError puts the user's file in the place of the driver's number for it.
func compileError(file, log string) error {
	var complaints []error
	for line := range strings.Lines(log) {
		if number, complaint, ok := readComplaint(strings.TrimSpace(line)); ok && len(complaints) < mostComplaints {
			complaints = append(complaints, message.Errorf("%s:%d: %s", file, number, complaint))
		}
	}
	if len(complaints) == 0 {
		return message.Errorf("%s: %s (a shader needs a function vec4 shade(Fragment f), and no main)", file, oneLine(log))
	}
	return errors.Join(complaints...)
}
