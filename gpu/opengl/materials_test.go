//go:build cgo

package opengl_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func (s *scene) effect(material string, effect gpu.Effect) arche.Value {
	effect.Material = s.Name(material)
	return arche.With(effect)
}

// shader writes a file that holds a shader of one expression.
func (s *scene) shader(path, color string) {
	s.files[path] = &fstest.MapFile{Data: []byte(returning(color))}
}

// returning is a shader of one expression.
func returning(color string) string { return "vec4 shade(Fragment f) {\n\treturn " + color + ";\n}" }

func TestFlashColoursOnlyTheSpritesThatAskInOneDrawCall(t *testing.T) {
	inScene(t, func(s *scene) {
		art := gpu.Sprite{Image: s.image("R_h")}
		s.spawn(art, sim.At(1.5, 0.5), s.effect(gpu.Flash, gpu.Effect{Color: green, Values: [4]float32{1}}))
		s.spawn(art, sim.At(1.5, 1.5))
		s.spawn(art, sim.At(1.5, 2.5), s.effect(gpu.Flash, gpu.Effect{Values: [4]float32{0.5}}))
		s.spawn(art, sim.At(1.5, 3.5), s.effect(gpu.Flash, gpu.Effect{}))
		m := s.shoot()
		m.wantArt(0, 0, "G. R.g")
		m.wantColor(2, 0, 0, 128, 0)
		m.wantColor(0, 2, 255, 128, 128)
		m.wantArt(0, 3, "R.g")
		if calls := arche.Resource[gpu.Stats](s.World).DrawCalls; calls != 1 {
			t.Errorf("%d draw calls", calls)
		}
	})
}

func TestAnOutlineGoesBeyondTheImageAndNotIntoItsNeighbours(t *testing.T) {
	inScene(t, func(s *scene) {
		s.image("WWW WWW WWW")
		e := s.spawn(gpu.Sprite{Image: s.image("RR R_")}, sim.At(3, 3), s.effect(gpu.Outline, gpu.Effect{Color: green, Margin: 1}))
		s.image("BBB BBB BBB")
		s.shoot().wantArt(0, 0, "...... ..GG.. .GRRG. .GRG.. ..G... ......")
		arche.Edit[gpu.Effect](s.World, e).Margin = 2
		s.shoot().wantArt(0, 0, "..GG.. .GGGG. GGRRGG GGRGG. .GGG.. ..G...")
		arche.Edit[gpu.Effect](s.World, e).Margin = 0
		s.shoot().wantArt(1, 1, ".... .RR. .R.. ....")
	})
}

func TestAPaletteSwapsColoursByRowAndFollowsItsImage(t *testing.T) {
	inScene(t, func(s *scene) {
		table := "RG BW Y_"
		s.image(table)
		palette := &gpu.Palette{Colors: gpu.Texture(table)}
		must(t, gpu.AddMaterial(s.pipeline(), "teams", gpu.PaletteSwap, palette))
		for row := range 3 {
			s.spawn(gpu.Sprite{Image: s.image("RGW_")}, sim.At(2, float32(row)+0.5), s.effect("teams", gpu.Effect{Values: [4]float32{float32(row)}}))
		}
		s.shoot().wantArt(0, 0, "RGW. BWW. Y.W.")

		must(t, s.atlas.AddImage(table, drawing("RG GR BB")))
		s.shoot().wantArt(0, 0, "RGW. GRW. BBW.")
		palette.Colors = gpu.Texture(s.Text(s.image("W R G")))
		s.shoot().wantArt(0, 0, "RGW. RGR. RGG.")
	})
}

func TestMaterialsAlternateWithoutChangingTheOrder(t *testing.T) {
	inScene(t, func(s *scene) {
		s.shader("green", "vec4(0, 1, 0, 1)")
		s.shader("blue", "vec4(0, 0, 1, 1)")
		for i, material := range []string{"green", "", "blue", "green", ""} {
			s.block(gpu.Rect{X: float32(i), Width: 5 - float32(i), Height: 1}, red, gpu.Alpha, s.effect(material, gpu.Effect{}))
		}
		s.shoot().wantArt(0, 0, "GRBGR.")
		s.shader("white", "vec4(1)")
		s.passes(gpu.Pass{World: gpu.AllLayers(), Material: "white"})
		s.shoot().wantArt(0, 0, "GWBGW.")
	})
}

func TestEveryTypeOfUniformReachesTheShader(t *testing.T) {
	inScene(t, func(s *scene) {
		fields := &struct {
			A       float32
			B       geom.Vec2
			C       geom.Vec3
			D       int32
			E       bool
			private string
			F       [3]float32
			G       [2]gpu.Color
			H       gpu.Rect
			I       mgl32.Mat4
			J       mgl32.Vec4
			K       [2]bool
			Noise   gpu.Texture
			Paint   gpu.Texture
			None    gpu.Texture
		}{
			A: 1, B: xy(2, 3), C: geom.XYZ(4, 5, 6), D: -7, E: true, private: "unseen", F: [3]float32{8, 9, 10}, G: [2]gpu.Color{red, green.Fade(0)},
			H: gpu.Rect{X: 11, Height: 12}, I: mgl32.Translate3D(13, 0, 0), J: mgl32.Vec4{3: 14}, K: [2]bool{false, true},
			Noise: gpu.Texture(s.Text(s.image("RG BW"))), Paint: "paint",
		}
		checks := []string{
			"A == 1.0", "B == vec2(2, 3)", "C == vec3(4, 5, 6)", "D == -7", "E", "F[0] == 8.0 && F[2] == 10.0",
			"G[0] == vec4(1, 0, 0, 1) && G[1] == vec4(0)", "H == vec4(11, 0, 0, 12)", "(I * vec4(1)).x == 14.0", "J.w == 14.0", "!K[0] && K[1]",
			"texture(Noise, vec2(1.75, 0.25)) == vec4(0, 1, 0, 1)", "texture(Paint, f.uv) == vec4(0, 0, 1, 1)", "texture(None, f.uv) == vec4(0)",
		}
		s.target("paint", gpu.Target{Width: 1, Height: 1, Background: blue})
		s.shader("checks", "bool[]("+strings.Join(checks, ", ")+")[int(f.position.x)] ? vec4(1) : vec4(1, 0, 0, 1)")
		must(t, gpu.AddMaterial(s.pipeline(), "m", "checks", fields))
		s.block(gpu.Rect{Width: float32(len(checks)), Height: 1}, red, gpu.Alpha, s.effect("m", gpu.Effect{}))
		s.shoot().wantArt(0, 0, strings.Repeat("W", len(checks)))
		fields.A, fields.E = 0, false
		s.shoot().wantArt(0, 0, "RWWWRW")
	})
}

func TestAFragmentTellsWhereAndWhenItIs(t *testing.T) {
	inScene(t, func(s *scene) {
		s.spawn(gpu.Sprite{Image: s.image("RGBW RGBW"), Tint: gpu.RGB(255, 128, 0)}, sim.At(1000, 2000).Scaled(8, 8),
			s.effect("probe", gpu.Effect{Values: [4]float32{0.1, 0.2, 0.3, 0.4}, Color: blue.Fade(0.5)}))
		s.passes(gpu.Pass{View: &gpu.View{Center: xy(1000, 2016)}, Area: gpu.Rect{X: 0.5, Y: 0.25, Width: 0.5, Height: 0.5}, World: layers(0)})
		s.shader("probe", "f.color")
		s.Frame(0.25, 0)
		// The sprite covers 32×16 pixels round (96, 48), and this one is in its second texel.
		for value, want := range map[string][3]uint8{
			"f.color.rgb": {0, 128, 0}, "f.tint.rgb": {255, 128, 0}, "f.uv, 0": {84, 40, 0}, "f.size / 8.0, 0": {128, 64, 0},
			"(f.position - vec2(990, 1990)) / 8.0, 0": {143, 143, 0}, "f.screen, 0": {180, 85, 0}, "f.center, 0": {191, 96, 0},
			"f.area.xyw": {128, 64, 191}, "f.time, f.values.xw": {64, 26, 102}, "f.effect.gba": {0, 128, 128},
			"imageAt(vec2(0.6, 0.5)).rgb + imageAt(vec2(-0.01, 0.5)).rgb": {0, 0, 255},
		} {
			s.shader("probe", "vec4("+value+", 1)")
			must(t, gpu.AddMaterial(s.pipeline(), "probe", "probe", &struct{}{})) // which reads the file again
			if m := s.shoot(); !m.is(90, 42, want[0], want[1], want[2]) {
				t.Errorf("%s gives %v, want %v", value, m.RGBAAt(90, 42), want)
			}
		}
	})
}

func TestAMaterialShadesAWholePassThroughATarget(t *testing.T) {
	inScene(t, func(s *scene) {
		s.spawn(gpu.Sprite{Image: s.image("RG BW")}, sim.At(1, 1))
		s.target("scene", gpu.Target{})
		s.shader("mirror", "imageAt(vec2(1.0 - f.uv.x, f.uv.y))")
		s.passes(gpu.Pass{Target: "scene", World: layers(0)}, gpu.Pass{Image: "scene", Material: "mirror"})
		s.shoot().wantArt(side-3, 0, ".GR .WB ...")
	})
}

func TestLightsFadeAddUpAndStopAtWalls(t *testing.T) {
	inScene(t, func(s *scene) {
		const ground, walls, lights = 0, 1, 2
		s.block(everything, gpu.Color{}, gpu.Alpha)
		s.block(gpu.Rect{X: 80, Y: 48, Width: 12, Height: 32}, gpu.Color{}, gpu.Alpha, onLayer(walls))
		s.block(everything, red, gpu.Alpha, onLayer(lights))
		s.block(gpu.Rect{X: 32, Y: 32, Width: 64, Height: 64}, green, gpu.Alpha, onLayer(lights))
		lighting := &gpu.Lighting{Ambient: gpu.RGB(0, 0, 100)}
		light := func(casting gpu.Layers) shot {
			passes, err := lighting.Passes(s.pipeline(), gpu.Pass{}, layers(lights), casting)
			must(t, err)
			s.passes(append([]gpu.Pass{{World: layers(ground, walls)}}, passes...)...)
			return s.shoot()
		}
		open := light(gpu.Layers{})
		open.wantColor(0, 0, 0, 0, 100)
		open.wantColor(47, 63, 140, 59, 100) // (1 − 16.5 ÷ radius)²
		open.wantColor(99, 63, 50, 0, 100)

		lighting.Ambient = gpu.RGB(0, 0, 50)
		shadowed := light(layers(walls))
		shadowed.wantColor(47, 63, 140, 59, 50)
		shadowed.wantColor(99, 63, 0, 0, 50)
		if wall := shadowed.RGBAAt(85, 63); wall.R != open.RGBAAt(85, 63).R {
			t.Errorf("the wall is %v, so it shades itself", wall)
		}
	})
}

func TestEachViewOfASplitScreenHasItsOwnLights(t *testing.T) {
	inScene(t, func(s *scene) {
		s.view.Background = gpu.Color{}
		s.block(gpu.Rect{X: -32, Y: -64, Width: side, Height: side}, red, gpu.Alpha, onLayer(1)) // at the left view's right edge
		lighting := &gpu.Lighting{Ambient: gpu.RGB(0, 0, 0)}
		for i := range 2 {
			half := gpu.Pass{View: &gpu.View{Center: xy(float32(i)*1000, 0)}, Area: gpu.Rect{X: float32(i) / 2, Width: 0.5, Height: 1}}
			passes, err := lighting.Passes(s.pipeline(), half, layers(1), layers(2))
			must(t, err)
			s.passes(append(s.pipeline().Passes, passes...)...)
		}
		if m := s.shoot(); m.RGBAAt(63, 64).R < 220 || m.RGBAAt(64, 64).R > 0 {
			t.Errorf("either side of the split is %v and %v", m.RGBAAt(63, 64), m.RGBAAt(64, 64))
		}
	})
}

func TestAFaultyShaderNamesItsFileAndLineAndTheGameGoesOn(t *testing.T) {
	inScene(t, func(s *scene) {
		files := s.files
		e := s.block(gpu.Rect{Width: 1, Height: 1}, red, gpu.Alpha, s.effect("", gpu.Effect{}))
		for name, c := range map[string]struct{ source, want string }{
			"fx/typo.glsl":  {"// one\r\n// two\r\n" + returning("f.colour"), "fx/typo.glsl:4: "},
			"50% #1.glsl":   {"\n\n\n\nvec4 shade(Fragment f) { return vec4(1) }", "50% #1.glsl:5: syntax error"},
			"version.glsl":  {"#version 330\n" + returning("f.color"), "version.glsl:1: "},
			"nothing.glsl":  {"float half(float x) { return x / 2.0; }", "nothing.glsl:1: "},
			"no shade.glsl": {"float twice(float x) { return x * 2.0; }", "needs a function vec4 shade(Fragment f)"},
			"empty.glsl":    {"\n", "empty.glsl: the shader is empty"},
			"image.glsl":    {"\x89PNG\r\n\x1a\n\x00\x00", "image.glsl: this is not text"},
			"huge.glsl":     {strings.Repeat(" ", 1<<20+1), "huge.glsl: the file is larger than the limit of 1 MiB"},
			"missing.glsl":  {"", "missing.glsl: file does not exist"},
		} {
			if c.source != "" {
				files[name] = &fstest.MapFile{Data: []byte(c.source)}
			}
			arche.Edit[gpu.Effect](s.World, e).Material = s.Name(name)
			s.expect = c.want
			s.shoot().wantArt(0, 0, "R.")
			s.wantWarned()
		}
	})
}

func TestAShaderReadsAlikeHoweverItWasSaved(t *testing.T) {
	inScene(t, func(s *scene) {
		files, text := s.files, "// grün, 緑\n#define GREEN vec4(0, 1, 0, 1)\n"+returning("GREEN")+" // no line end"
		wide := []byte{0xff, 0xfe}
		for _, unit := range utf16.Encode([]rune(text)) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		forms := []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), string(wide), "// gr\xfcn\n" + text}
		for i, form := range forms {
			name := string(rune('a'+i)) + ".glsl"
			files["fx/"+name] = &fstest.MapFile{Data: []byte(form)}
			s.block(gpu.Rect{X: float32(i), Width: 1, Height: 1}, red, gpu.Alpha, s.effect(`.\fx\`+name, gpu.Effect{}))
		}
		s.shoot().wantArt(0, 0, "GGGGG.")
	})
}

func TestAShaderReloadsIfAskedAndAHalfWrittenOneKeepsTheOld(t *testing.T) {
	inScene(t, func(s *scene) {
		files, saved := s.files, time.Unix(1, 0)
		save := func(source string) shot {
			saved = saved.Add(time.Second)
			files["a.glsl"] = &fstest.MapFile{Data: []byte(source), ModTime: saved}
			for range 3 {
				s.Frame(1, 0)
			}
			return s.shoot()
		}
		s.block(gpu.Rect{Width: 1, Height: 1}, red, gpu.Alpha, s.effect("a.glsl", gpu.Effect{}))
		save(returning("vec4(0, 1, 0, 1)")).wantArt(0, 0, "G")
		save(returning("vec4(1)")).wantArt(0, 0, "G")

		must(t, s.AddSystems(gpu.ReloadSystem()))
		whole := returning("vec4(0, 0, 1, 1)")
		save(whole).wantArt(0, 0, "B")
		level := objects()
		s.expect = `"a.glsl" keeps its last shader: a.glsl:`
		save(whole[:30]).wantArt(0, 0, "B")
		s.wantWarned()
		save(returning("vec4(1, 1, 0, 1)")).wantArt(0, 0, "Y")
		if objects() != level {
			t.Errorf("%d objects became %d", level, objects())
		}
	})
}

func TestAPassThatShowsItsOwnTargetWarnsAndDrawsTheRest(t *testing.T) {
	inScene(t, func(s *scene) {
		s.target("mirror", gpu.Target{Keep: true})
		s.block(gpu.Rect{Width: 1, Height: 1}, red, gpu.Alpha)
		s.spawn(gpu.Sprite{Image: s.Name("mirror")}, sim.At(side/2+1, side/2))
		s.passes(gpu.Pass{Target: "mirror", World: layers(0)}, gpu.Pass{Image: "mirror"})
		s.expect = `"mirror" also shows it`
		s.shoot()
		s.shoot().wantArt(0, 0, "R..")
		s.wantWarned()
	})
}
