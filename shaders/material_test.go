package shaders_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/internal/testenv"
	"example.com/throng/shaders"
)

// validate compiles and links a material in both dialects with the reference compiler.
func validate(t *testing.T, name, code string, mipmaps bool) {
	t.Helper()
	testenv.Program(t, "glslangValidator")
	for _, dialect := range []shaders.Dialect{shaders.Desktop, shaders.Web} {
		vertex, fragment := shaders.Material(dialect, code)
		if mipmaps {
			vertex, fragment = shaders.WithMipmaps(vertex), shaders.WithMipmaps(fragment)
		}
		command := exec.Command("glslangValidator", "-l", "a.vert", "a.frag")
		command.Dir = t.TempDir()
		for file, source := range map[string]string{"a.vert": vertex, "a.frag": fragment} {
			if err := os.WriteFile(filepath.Join(command.Dir, file), []byte(source), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if out, err := command.CombinedOutput(); err != nil || strings.Contains(string(out), "WARNING") {
			version, _, _ := strings.Cut(fragment, "\n")
			t.Errorf("%s, as %s: %v\n%s", name, version, err, out)
		}
	}
}

// A collector keeps the shaders that it is given.
type collector struct {
	gpu.Headless
	code map[string]string
}

func (c *collector) SetShader(_ gpu.ShaderID, shader gpu.Shader) error {
	c.code[shader.File] = shader.Code
	return nil
}

func TestShippedMaterialsAreValidInBothDialects(t *testing.T) {
	w, backend := arche.NewWorld(arche.Config{Warn: func(err error) { t.Error(err) }}), &collector{gpu.Headless{Width: 8, Height: 8}, map[string]string{}}
	defer w.Close()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	must(w.AddSystems(gpu.Systems(gpu.Config{Backend: backend})...))
	p := arche.Resource[gpu.Pipeline](w)
	must(gpu.AddMaterial(p, "teams", gpu.PaletteSwap, &gpu.Palette{}))
	p.Passes = []gpu.Pass{{Material: gpu.Flash}, {Material: gpu.Outline}, {Material: "teams"}}
	for _, walls := range []gpu.Layers{{}, gpu.AllLayers()} {
		passes, err := new(gpu.Lighting).Passes(p, gpu.Pass{}, gpu.AllLayers(), walls)
		must(err)
		p.Passes = append(p.Passes, passes...)
	}
	for i := range p.Passes {
		p.Passes[i].Image = atlas.White // a material is compiled when it first has something to draw
	}
	w.Frame(0, 0)

	files, _ := filepath.Glob("../gpu/materials/*.glsl")
	if len(files) == 0 || len(backend.code) != len(files) {
		t.Errorf("%d materials were used, of %v", len(backend.code), files)
	}
	validate(t, "no material", "", false)
	validate(t, "no material, with mipmaps", "", true)
	for name, code := range backend.code {
		validate(t, name, code, false)
	}
}

func TestAMaterialMayUseAnyNameThatTheEnginesOwnCodeDoes(t *testing.T) {
	_, fragment := shaders.Material(shaders.Desktop, "\n")
	code := regexp.MustCompile(`//.*|layout\(.*?\) |(?s)struct Fragment.*?};`).ReplaceAllString(fragment, "")
	// Names are declared at the start of a line, or in a list of constants.
	declared := regexp.MustCompile(`(?m)^[a-z][^={\n]*?(\w+)(?: =|;|\([^)=]*\) \{)|, (\w+) = \d|^#define (\w+)`).FindAllStringSubmatch(code, -1)
	if len(declared) < 30 {
		t.Fatalf("found only %d declarations", len(declared))
	}
	own := "vec4 shade(Fragment f) { return f.color; }\n"
	for _, match := range declared {
		name := match[1] + match[2] + match[3]
		if bare, hidden := strings.CutPrefix(name, "throng_"); hidden {
			own += "const int " + bare + " = 1;\n"
		} else if !slices.Contains([]string{"main", "imageAt"}, name) {
			t.Errorf("%s is global, and a material could clash with it", name)
		}
	}
	validate(t, "a material with the engine's names", own, true)
}
