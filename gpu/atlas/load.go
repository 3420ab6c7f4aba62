package atlas

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	"example.com/throng/gpu/internal/typeset"
	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
	"example.com/throng/internal/watch"
)

// ErrNotAsset is wrapped by the error for a file whose content is of no kind that
// this package reads.
var ErrNotAsset = errors.New("not a PNG, JPEG or GIF image, a JSON sprite sheet, or a TTF or OTF font")

// Info tells what a file holds.
type Info struct {
	Kind          string   // "image", "sheet" or "font"
	Width, Height int      // of an image, or of a sheet's first
	Frames        int      // of a sheet
	Clips         []string // of a sheet that can be played, in its order
	Glyphs        int      // of a font
}

// Inspect reads and checks a whole file, and a sheet's image too, without
// packing it. The content decides its kind, not the name.
func Inspect(files fs.FS, path string) (Info, error) {
	c, err := read(files, typed.Clean(path))
	if err != nil {
		return Info{}, fmt.Errorf("atlas: %w", err)
	}
	if c.font != nil {
		return Info{Kind: "font", Glyphs: c.font.Glyphs}, nil
	}
	info := Info{Kind: "image", Width: c.images[0].Bounds().Dx(), Height: c.images[0].Bounds().Dy()}
	if c.plan != nil {
		info.Kind, info.Frames, info.Clips = "sheet", len(c.plan.cuts), []string{}
		for _, r := range c.plan.clips {
			if r.err == nil {
				info.Clips = append(info.Clips, r.name)
			}
		}
	}
	return info, nil
}

// Load makes sure that name can be used, as an image, a clip or a font. Calling
// it at start-up moves the reading of a file, and any error, out of the game.
func (a *Atlas) Load(name string) error {
	if file, _ := a.split(name); file == name {
		return a.asset(name).err
	}
	_, err := a.Region(name)
	return err
}

// split divides a name into a file and a part of it. A path may hold a # too,
// so it takes the shortest file that loads, or else the shortest with an extension.
func (a *Atlas) split(name string) (file, part string) {
	const mostTried = 8
	end := -1
	for range mostTried {
		piece, rest, more := strings.Cut(name[end+1:], "#")
		first := end < 0
		end += 1 + len(piece)
		if a.asset(name[:end]).err == nil {
			return name[:end], rest
		}
		if first || path.Ext(file) == "" && path.Ext(piece) != "" {
			file, part = name[:end], rest
		}
		if !more {
			break
		}
	}
	return file, part
}

// asset returns what was added under name, or else loads that path, once.
func (a *Atlas) asset(name string) *asset {
	if known := a.assets[name]; known != nil {
		return known
	}
	if name == "" {
		return &asset{err: errors.New("atlas: the asset's name is empty")}
	}
	key := typed.Clean(name)
	if a.assets[key] == nil {
		a.assets[key] = a.load(key)
	}
	return a.assets[key]
}

func (a *Atlas) load(path string) *asset {
	files := watch.New(a.files)
	loaded, err := a.instead(a.assets[path], func() (*asset, error) { return a.loadFrom(files.FS(), path) })
	if err != nil {
		loaded = &asset{err: fmt.Errorf("atlas: %w", err)}
	}
	loaded.files = files
	return loaded
}

func (a *Atlas) loadFrom(files fs.FS, path string) (*asset, error) {
	c, err := read(files, path)
	if err != nil {
		return nil, err
	}
	var loaded *asset
	switch {
	case c.font != nil:
		loaded = &asset{font: newFont(a, path, c.font)}
	case c.plan != nil:
		loaded, err = a.packSheet(path, c.images, c.plan)
	default:
		loaded, err = a.packImage(c.images[0])
	}
	return loaded, inFile(path, err)
}

// content is a decoded file: a font, an image, or images with a plan.
type content struct {
	font   *typeset.Font
	images []image.Image
	plan   *plan
}

// read decodes a file. Its errors start with the path.
func read(files fs.FS, path string) (content, error) {
	data, err := typed.ReadFile(files, path, limitOf)
	if err != nil {
		return content{}, err
	}
	var c content
	switch format, isImage := imageFormatOf(data); {
	case isImage:
		c.images = make([]image.Image, 1)
		c.images[0], err = format.decode(data)
	case typeset.IsFont(data):
		c.font, err = typeset.Parse(data)
	default:
		return readSheet(files, path, data)
	}
	return c, inFile(path, err)
}

// limitOf returns the most bytes that a file which starts with head may have.
func limitOf(head []byte) (int64, error) {
	switch _, isImage := imageFormatOf(head); {
	case isImage, typeset.IsFont(head):
		return maxFileBytes, nil
	case typed.IsObject(head):
		return typed.MaxBytes, nil
	case len(head) == 0:
		return 0, fmt.Errorf("the file is empty, so it is %w", ErrNotAsset)
	}
	return 0, ErrNotAsset
}

func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return message.Errorf("%s: %w", path, err)
}
