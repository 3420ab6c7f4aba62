package atlas

import (
	"image"
	"slices"
	"strings"

	"example.com/throng/internal/typed"
)

// exported reads the JSON of Aseprite and TexturePacker, which share a layout,
// with a texture for each image. Their versions add keys freely, so unknown ones
// are passed over.
func (r *sheetReader) exported(root *typed.Value, textures []*typed.Value) *plan {
	p := &plan{}
	numbers := map[string]int{}
	for i, texture := range textures {
		for _, v := range r.frames(r.need(texture, "frames"), len(p.cuts)) {
			c := r.frame(v)
			c.image = i
			if _, repeated := numbers[c.name]; !repeated {
				numbers[c.name] = len(p.cuts)
			}
			p.cuts = append(p.cuts, c)
		}
	}
	var tags []tag
	for _, v := range r.items(root.Get("meta").Get("frameTags"), typed.Array) {
		tags = append(tags, r.tag(v))
	}
	if r.err == nil {
		p.clips = clipsOf(tags, p.cuts)
	}
	for _, v := range r.items(root.Get("animations"), typed.Object) {
		p.clips = append(p.clips, r.animation(v, numbers))
	}
	return p
}

// frames returns those of a hash or an array, in a sheet that has some already.
func (r *sheetReader) frames(v *typed.Value, before int) []*typed.Value {
	if v == nil {
		return nil
	}
	if v.Kind != typed.Object {
		r.fail(v.Expect(typed.Array))
	}
	if n := before + len(v.Items); n > maxFrames {
		r.fail(v.Errorf("%d frames exceed the limit of %d; split the sheet", n, maxFrames))
	}
	if r.err != nil {
		return nil
	}
	return v.Items
}

func (r *sheetReader) frame(v *typed.Value) cut {
	c := cut{
		name:     v.Key,
		rotated:  get(r, v.Get("rotated"), (*typed.Value).Bool),
		duration: r.seconds(v.Get("duration"), 1000),
	}
	if c.name == "" {
		c.name = get(r, v.Get("filename"), (*typed.Value).Text)
	}
	frame := r.need(v, "frame")
	at, upright := r.point(frame, "x", "y", 0), r.point(frame, "w", "h", 0)
	c.rect = image.Rectangle{at, at.Add(upright)}
	if c.rotated { // w and h are those of the frame before it was turned
		c.rect.Max = at.Add(image.Pt(upright.Y, upright.X))
	}
	c.offset, c.size = r.point(v.Get("spriteSourceSize"), "x", "y", -maxImageSide), upright
	if size := v.Get("sourceSize"); size != nil {
		c.size = r.point(size, "w", "h", 0)
	}
	return c
}

func (r *sheetReader) point(v *typed.Value, x, y string, low int) image.Point {
	return image.Pt(r.int(r.need(v, x), low, maxImageSide), r.int(r.need(v, y), low, maxImageSide))
}

func (r *sheetReader) tag(v *typed.Value) tag {
	t := tag{name: get(r, r.need(v, "name"), (*typed.Value).Text), value: v}
	t.from = r.int(r.need(v, "from"), 0, maxFrames-1)
	t.to = r.int(r.need(v, "to"), t.from, maxFrames-1)
	t.direction = strings.ToLower(get(r, v.Get("direction"), (*typed.Value).Text))
	known := []string{"forward", "reverse", "pingpong", "pingpong_reverse"}
	if t.direction != "" && !slices.Contains(known, t.direction) {
		r.fail(v.Get("direction").Errorf("the direction %q is none of: %s%s", t.direction, strings.Join(known, ", "), typed.Suggest(t.direction, known)))
	}
	r.countClipFrames(v, t.to-t.from+1)
	return t
}

// animation reads one of TexturePacker's clips: a list of frame names.
func (r *sheetReader) animation(v *typed.Value, numbers map[string]int) run {
	clip := run{name: v.Key}
	items := r.items(v, typed.Array)
	r.countClipFrames(v, len(items))
	for _, item := range items {
		name := get(r, item, (*typed.Value).Text)
		i, ok := numbers[name]
		if r.err != nil {
			break
		} else if !ok {
			r.fail(item.Errorf("clip %q uses frame %q, which this sheet does not have", v.Key, name))
		}
		clip.frames = append(clip.frames, i)
	}
	return clip
}
