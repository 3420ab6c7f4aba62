package atlas

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"path"
	"strings"

	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// readSheet decodes a JSON sheet and its images.
func readSheet(files fs.FS, name string, data []byte) (content, error) {
	root, err := typed.Parse(name, data)
	if err != nil {
		return content{}, err
	}
	var (
		r    sheetReader
		c    content
		grid Grid
	)
	names := []*typed.Value{cmp.Or(root.Get("meta").Get("image"), root.Get("image"))}
	switch {
	case root.Get("frames") != nil:
		c.plan = r.exported(root, []*typed.Value{root})
	case root.Get("grid") != nil:
		grid = r.grid(root)
	case root.Get("textures") != nil: // TexturePacker's form for Phaser 3
		textures := r.items(root.Get("textures"), typed.Array)
		c.plan, names = r.exported(root, textures), nil
		for _, texture := range textures {
			names = append(names, texture.Get("image"))
		}
	default:
		return c, message.Errorf(`%s: JSON with no "frames" or "grid" is %w`, name, ErrNotAsset)
	}
	images, sizes := r.images(files, name, names, c.plan != nil)
	if r.err != nil {
		return c, r.err
	}
	c.images = images
	if c.plan == nil {
		c.plan, err = grid.plan(sizes[0])
	} else {
		err = c.plan.check(sizes)
	}
	return c, inFile(name, err)
}

// images decodes the images that a sheet names. Where it names none, that is the
// PNG of its own name. So it is where an export's one image is not there, as
// happens when someone renames the pair.
func (r *sheetReader) images(files fs.FS, sheet string, names []*typed.Value, exported bool) (images []image.Image, sizes []image.Point) {
	own, pixels := strings.TrimSuffix(path.Base(sheet), path.Ext(sheet))+".png", 0
	for _, v := range names {
		name := cmp.Or(get(r, v, (*typed.Value).Path), own)
		if pixels > maxSheetPixels-maxImagePixels {
			r.fail(message.Errorf("%s: its images before %s have %d pixels, and leave it no room; split the sheet", sheet, name, pixels))
		}
		if r.err != nil {
			break
		}
		img, err := readSheetImage(files, sheet, name)
		if errors.Is(err, fs.ErrNotExist) && exported && len(names) == 1 && name != own {
			if renamed, ownErr := readSheetImage(files, sheet, own); !errors.Is(ownErr, fs.ErrNotExist) {
				img, err = renamed, ownErr
			}
		}
		if err != nil {
			r.fail(message.Errorf("%s: its image %w", sheet, err))
			break
		}
		size := img.Bounds().Size()
		images, sizes, pixels = append(images, img), append(sizes, size), pixels+size.X*size.Y
	}
	return images, sizes
}

func readSheetImage(files fs.FS, sheet, name string) (image.Image, error) {
	// Exporters write the path on the artist's disk, which means nothing here.
	beside := path.Join(path.Dir(sheet), path.Base(name))
	named := path.Join(path.Dir(sheet), name)
	if path.IsAbs(name) || strings.Contains(name, ":") {
		named = beside
	}
	data, err := typed.ReadFile(files, named, imageLimit)
	if err != nil && named != beside {
		if moved, movedErr := typed.ReadFile(files, beside, imageLimit); movedErr == nil {
			data, named, err = moved, beside, nil
		}
	}
	if err != nil {
		return nil, err
	}
	format, _ := imageFormatOf(data)
	img, err := format.decode(data)
	return img, inFile(named, err)
}

func imageLimit(head []byte) (int64, error) {
	if _, ok := imageFormatOf(head); !ok {
		return 0, errors.New("it is not a PNG, JPEG or GIF")
	}
	return maxFileBytes, nil
}

// A sheetReader keeps the first error, so that reading need not stop to check
// each value. An absent value reads as zero.
type sheetReader struct {
	err        error
	clipFrames int
}

func (r *sheetReader) fail(err error) { r.err = cmp.Or(r.err, err) }

func get[T any](r *sheetReader, v *typed.Value, as func(*typed.Value) (T, error)) (value T) {
	if v != nil && r.err == nil {
		value, r.err = as(v)
	}
	return value
}

// need returns a member that must be there.
func (r *sheetReader) need(object *typed.Value, key string) *typed.Value {
	if object == nil || r.err != nil {
		return nil
	}
	v := object.Get(key)
	r.fail(object.Expect(typed.Object))
	if v == nil {
		r.fail(object.Errorf("%q is missing", key))
	}
	return v
}

func (r *sheetReader) items(v *typed.Value, kind typed.Kind) []*typed.Value {
	return get(r, v, func(v *typed.Value) ([]*typed.Value, error) { return v.Items, v.Expect(kind) })
}

func (r *sheetReader) int(v *typed.Value, low, high int) int {
	return int(get(r, v, func(v *typed.Value) (int64, error) { return v.Int(int64(low), int64(high)) }))
}

// seconds reads a duration that is given in units of 1/perSecond.
func (r *sheetReader) seconds(v *typed.Value, perSecond float64) float32 {
	const day = 24 * 60 * 60
	seconds := get(r, v, (*typed.Value).Float) / perSecond
	if seconds < 0 || seconds > day {
		r.fail(v.Errorf("a frame lasts from no time to a day, not %g seconds", seconds))
	}
	return float32(seconds)
}

// countClipFrames reports whether the sheet may have n more frames in clips.
func (r *sheetReader) countClipFrames(at *typed.Value, n int) bool {
	r.clipFrames += n
	if r.clipFrames > maxClipFrames && r.err == nil {
		r.err = at.Errorf("the clips have more than %d frames in all; split the sheet", maxClipFrames)
	}
	return r.err == nil
}

// grid reads the format that people type, in which an unknown key is a mistake.
func (r *sheetReader) grid(root *typed.Value) Grid {
	v := root.Get("grid")
	r.fail(root.Only("image", "grid", "clips"))
	r.fail(v.Only("width", "height", "margin", "spacing", "duration"))
	g := Grid{
		Width:    r.int(r.need(v, "width"), 1, maxImageSide),
		Height:   r.int(r.need(v, "height"), 1, maxImageSide),
		Margin:   r.int(v.Get("margin"), 0, maxImageSide),
		Spacing:  r.int(v.Get("spacing"), 0, maxImageSide),
		Duration: r.seconds(v.Get("duration"), 1),
		Clips:    map[string]GridClip{},
	}
	for _, c := range r.items(root.Get("clips"), typed.Object) {
		if _, repeated := g.Clips[c.Key]; repeated {
			r.fail(c.Errorf("clip %q is given twice; rename one", c.Key))
		}
		r.fail(c.Only("frames", "duration"))
		clip := GridClip{Duration: r.seconds(c.Get("duration"), 1)}
		frames := r.items(r.need(c, "frames"), typed.Array)
		if !r.countClipFrames(c, len(frames)) {
			break
		}
		for _, frame := range frames {
			clip.Frames = append(clip.Frames, r.int(frame, 0, maxFrames-1))
		}
		g.Clips[c.Key] = clip
	}
	return g
}
