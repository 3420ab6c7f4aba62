package gpu

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/throng/internal/raw"
	"example.com/throng/sim/geom"
)

// A Texture is a uniform that names an image or a target. The shader has it as a sampler2D.
type Texture string

const (
	maxUniformBytes = 16 << 10 // the most that every driver takes
	maxTextures     = 8        // of the 16 units that every driver has
	vec4Bytes       = 16
)

// A glslType is a type of uniform, with its size and alignment in the layout std140.
type glslType struct {
	name        string
	size, align int
}

var glslTypes = map[reflect.Type]glslType{
	reflect.TypeFor[float32]():    {"float", 4, 4},
	reflect.TypeFor[int32]():      {"int", 4, 4},
	reflect.TypeFor[bool]():       {"bool", 4, 4},
	reflect.TypeFor[geom.Vec2]():  {"vec2", 8, 8},
	reflect.TypeFor[geom.Vec3]():  {"vec3", 12, 16},
	reflect.TypeFor[Color]():      {"vec4", 16, 16},
	reflect.TypeFor[Rect]():       {"vec4", 16, 16},
	reflect.TypeFor[mgl32.Vec4](): {"vec4", 16, 16},
	reflect.TypeFor[mgl32.Mat4](): {"mat4", 64, 16},
}

// uniforms ties the fields of a game's struct to a shader's block and samplers.
type uniforms struct {
	declared strings.Builder // the block's declarations
	members  []member
	size     int // of the block so far
	block    []byte
	samplers []string
	textures []*Texture
}

// A member is one value of the block, and where it comes from: one of the three.
type member struct {
	at    int
	plain []byte
	color *Color
	flag  *bool
}

// bind takes the exported fields of an addressable struct.
func (u *uniforms) bind(fields reflect.Value) error {
	if fields.Kind() != reflect.Struct {
		return fmt.Errorf("its uniforms are a %v; give it a pointer to a struct", fields.Type())
	}
	for i := range fields.NumField() {
		if field := fields.Type().Field(i); field.IsExported() {
			if err := u.bindField(field.Name, fields.Field(i)); err != nil {
				return fmt.Errorf("the uniform %s %w", field.Name, err)
			}
		}
	}
	u.block = make([]byte, aligned(u.size, vec4Bytes))
	return nil
}

func (u *uniforms) bindField(name string, value reflect.Value) error {
	if texture, ok := reflect.TypeAssert[*Texture](value.Addr()); ok {
		if len(u.textures) == maxTextures {
			return fmt.Errorf("is one more than the limit of %d textures", maxTextures)
		}
		u.samplers = append(u.samplers, name)
		u.textures = append(u.textures, texture)
		return nil
	}
	t, single := glslTypes[value.Type()]
	count := 1
	if !single && value.Kind() == reflect.Array && value.Len() > 0 {
		t, count = glslTypes[value.Type().Elem()], value.Len()
		t.size, t.align = aligned(t.size, vec4Bytes), vec4Bytes
		name = fmt.Sprintf("%s[%d]", name, count)
	}
	if t.name == "" {
		return fmt.Errorf("is a %v; use gpu.Texture, or float32, int32, bool, geom.Vec2, geom.Vec3, gpu.Color, gpu.Rect, "+
			"mgl32.Vec4, mgl32.Mat4 or an array of one of those", value.Type())
	}
	at := aligned(u.size, t.align)
	if count > (maxUniformBytes-at)/t.size {
		return fmt.Errorf("goes past the limit of %d KiB; put large tables in a texture", maxUniformBytes>>10)
	}
	u.size = at + count*t.size
	fmt.Fprintf(&u.declared, " %s %s;", t.name, name)
	for i := range count {
		element := value
		if !single {
			element = value.Index(i)
		}
		u.members = append(u.members, memberOf(element, at+i*t.size))
	}
	return nil
}

func memberOf(value reflect.Value, at int) member {
	switch pointer := value.Addr().Interface().(type) {
	case *Color:
		return member{at: at, color: pointer}
	case *bool:
		return member{at: at, flag: pointer}
	}
	return member{at: at, plain: raw.Slice[byte](raw.Of(value.Addr()), int(value.Type().Size()))}
}

func aligned(n, to int) int { return (n + to - 1) / to * to }

// declarations returns one line of GLSL.
func (u *uniforms) declarations() string {
	var code strings.Builder
	if u.size > 0 {
		fmt.Fprintf(&code, "layout(std140) uniform throng_Uniforms {%s };", u.declared.String())
	}
	for _, name := range u.samplers {
		fmt.Fprintf(&code, " uniform sampler2D %s;", name)
	}
	return code.String()
}

// pack brings the block up to date with the struct.
func (u *uniforms) pack() {
	for _, v := range u.members {
		switch to := u.block[v.at:]; {
		case v.color != nil:
			r, g, b, a := v.color.RGBA()
			for i, channel := range [...]uint32{r, g, b, a} {
				binary.NativeEndian.PutUint32(to[4*i:], math.Float32bits(float32(channel)/math.MaxUint16))
			}
		case v.flag == nil:
			copy(to, v.plain)
		case *v.flag:
			binary.NativeEndian.PutUint32(to, 1)
		default:
			binary.NativeEndian.PutUint32(to, 0)
		}
	}
}
