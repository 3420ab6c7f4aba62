package atlas

import (
	"image"
	"slices"
	"strings"

	"example.com/throng/internal/typed"
)

// exported reads the JSON of Aseprite and TexturePacker, which share a layout.
// Their versions add keys freely, so unknown ones are passed over.
func (r *sheetReader) exported(root *typed.Value) *plan {
	frames := root.Get("frames")
	if frames.Kind != typed.Object {
		r.fail(frames.Expect(typed.Array))
	}
	if len(frames.Items) > maxFrames {
		r.fail(frames.Errorf("%d frames exceed the limit of %d; split the sheet", len(frames.Items), maxFrames))
	}
	if r.err != nil {
		return nil
	}
	p := &plan{}
	numbers := map[string]int{}
	for i, v := range frames.Items {
		c := r.frame(v)
		if _, repeated := numbers[c.name]; !repeated {
			numbers[c.name] = i
		}
		p.cuts = append(p.cuts, c)
	}
	for _, v := range r.items(root.Get("meta").Get("frameTags"), typed.Array) {
		p.clips = append(p.clips, r.tag(v, len(p.cuts)))
	}
	for _, v := range r.items(root.Get("animations"), typed.Object) {
		p.clips = append(p.clips, r.animation(v, numbers))
	}
	return p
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

// tag reads one of Aseprite's clips: a range of frames and a direction.
func (r *sheetReader) tag(v *typed.Value, frames int) run {
	clip := run{name: get(r, r.need(v, "name"), (*typed.Value).Text)}
	from := r.int(r.need(v, "from"), 0, frames-1)
	to := r.int(r.need(v, "to"), from, frames-1)
	direction := strings.ToLower(get(r, v.Get("direction"), (*typed.Value).Text))
	known := []string{"forward", "reverse", "pingpong", "pingpong_reverse"}
	if direction != "" && !slices.Contains(known, direction) {
		r.fail(v.Get("direction").Errorf("the direction %q is none of: %s%s", direction, strings.Join(known, ", "), typed.Suggest(direction, known)))
	}
	if !r.countClipFrames(v, to-from+1) {
		return clip
	}
	for i := from; i <= to; i++ {
		clip.frames = append(clip.frames, i)
	}
	if strings.HasSuffix(direction, "reverse") {
		slices.Reverse(clip.frames)
	}
	if strings.HasPrefix(direction, "pingpong") { // the way back leaves out both ends
		for i := len(clip.frames) - 2; i > 0; i-- {
			clip.frames = append(clip.frames, clip.frames[i])
		}
	}
	return clip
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
