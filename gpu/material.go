package gpu

import (
	"embed"
	"errors"
	"io/fs"
	"reflect"
	"strings"

	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
	"example.com/throng/internal/watch"
)

// The shaders that come with the engine. The first two have no uniforms, so they are materials as
// they stand.
const (
	// Flash turns a sprite to its effect's Color, as far as Values[0] says, from 0 to 1.
	Flash = "flash"
	// Outline draws round a sprite in its effect's Color, as wide as its Margin.
	Outline = "outline"
	// PaletteSwap replaces a sprite's colours with those in row Values[0] of a [Palette].
	PaletteSwap = "palette"
)

//go:embed materials
var shippedShaders embed.FS

// Palette holds the uniforms of [PaletteSwap].
type Palette struct {
	// Colors has the art's own colours in its top row, and under each of them what it becomes.
	Colors Texture
}

// maxShaderBytes is far above any real shader. It refuses a wrong file before reading it.
const maxShaderBytes = 1 << 20

// A material is a shader with its uniforms.
type material struct {
	id       ShaderID
	shader   string // a name or a path
	uniforms *uniforms
	textures []TextureID // for uniforms.textures

	files    *watch.Files // that its source was read through, if any
	stale    bool         // its source must be read before it is used
	source   string       // as last read, whether or not that compiled
	compiled bool         // the renderer has some version of it
	frame    int          // in which its uniforms were last brought up to date
}

// AddMaterial makes a material of a shader and its uniforms, in place of any of that name. The shader is
// a path in the atlas's files, or one of the engine's, such as [PaletteSwap]. A shader with no uniforms
// needs no adding: its path or name is already that of a material.
//
// The shader sees each exported field of the struct under the same name, with the value that it has
// when a frame is drawn. A field is a [Texture], or else a float32, int32, bool, geom.Vec2, geom.Vec3,
// [Color], [Rect], mgl32.Vec4, mgl32.Mat4 or an array of one of those.
func AddMaterial[U any](p *Pipeline, name, shader string, fields *U) error {
	u, err := new(uniforms), errors.New("it needs a name, a shader and a pointer to its uniforms")
	if name != "" && shader != "" && fields != nil {
		err = u.bind(reflect.ValueOf(fields).Elem())
	}
	if err != nil {
		return message.Errorf("gpu: cannot add the material %q: %w", name, err)
	}
	m := p.material(name)
	*m = material{id: m.id, shader: shader, uniforms: u, textures: make([]TextureID, len(u.textures)), stale: true}
	return nil
}

// material returns what was added under a name, or else the shader of that name with no uniforms.
func (p *Pipeline) material(name string) *material {
	m := p.materials[name]
	if m == nil {
		if p.materials == nil {
			p.materials = map[string]*material{}
		}
		m = &material{id: ShaderID(len(p.materials) + 1), shader: name, uniforms: new(uniforms), stale: true}
		p.materials[name] = m
	}
	return m
}

// checkShaderFiles finds the materials whose files have changed.
func (p *Pipeline) checkShaderFiles() {
	for _, m := range p.materials {
		m.stale = m.stale || m.files != nil && m.files.Changed()
	}
}

// compile hands the renderer a material's shader if its text has changed. After a failure the last
// one that compiled stays in use.
func (m *material) compile(folder fs.FS, renderer Renderer) error {
	m.stale, m.files = false, watch.New(folder)
	source, err := readShader(m.shader, m.files.FS())
	if err != nil || source == m.source {
		return err
	}
	m.source = source
	code := m.uniforms.declarations() + "\n#line 1\n" + source + "\n"
	err = renderer.SetShader(m.id, Shader{File: m.shader, Code: code, Textures: m.uniforms.samplers})
	m.compiled = m.compiled || err == nil
	return err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// readShader returns the text of one of the engine's shaders, or else of a file. Its errors start with the name.
func readShader(name string, folder fs.FS) (string, error) {
	data, err := shippedShaders.ReadFile("materials/" + name + ".glsl")
	if err != nil {
		data, err = typed.ReadFile(folder, typed.Clean(name), func([]byte) (int64, error) { return maxShaderBytes, nil })
	}
	if err != nil {
		return "", err
	}
	text := typed.Text(data)
	switch {
	case strings.TrimSpace(text) == "":
		return "", message.Errorf("%s: the shader is empty; it needs a function vec4 shade(Fragment f)", name)
	case strings.Contains(text, "\x00"):
		return "", message.Errorf("%s: this is not text, so it is not a shader", name)
	}
	return lineEnds.Replace(text), nil
}
