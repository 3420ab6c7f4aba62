package atlas

import (
	"image"
	"io/fs"
	"slices"
	"strings"

	"example.com/throng/gpu/internal/typeset"
	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
	"example.com/throng/internal/watch"
)

// White is the name of the built-in image of one white pixel, which tint and
// scale turn into any rectangle.
const White = "white"

// Atlas holds assets by name. Lookups may load files, so it is not safe for
// concurrent use. Repeating a lookup, even a failed one, allocates nothing.
type Atlas struct {
	files    fs.FS
	pages    []page
	space    space
	mipmaps  bool
	maxBytes int64
	version  int

	assets  map[string]*asset
	regions map[string]answer[Region]
	clips   map[string]answer[*Clip]
	fonts   map[string]answer[*Font]

	embedded    *Font
	glyphTexels int // that all fonts have taken
	fallbacks   []string
	setter      typeset.Setter
	chain       []*Font         // the font being set, and the fallbacks
	typefaces   []*typeset.Font // of chain
}

// An answer is the remembered result of a lookup.
type answer[T any] struct {
	value T
	err   error
}

func remember[T any](answers map[string]answer[T], name string, find func(string) (T, error)) (T, error) {
	known, ok := answers[name]
	if !ok {
		known.value, known.err = find(name)
		answers[name] = known
	}
	return known.value, known.err
}

// An asset is what a file or an Add method gave: one of these.
type asset struct {
	image *Region
	sheet *sheet
	clip  *Clip
	font  *Font
	err   error

	slots []slot       // that its texels lie in
	files *watch.Files // that it was loaded from, if any
}

// New returns an atlas that loads paths from files, which may be nil if all
// assets are added by name.
func New(files fs.FS) *Atlas {
	a := &Atlas{
		files:    files,
		maxBytes: maxAtlasBytes,
		assets:   map[string]*asset{},
		regions:  map[string]answer[Region]{},
		clips:    map[string]answer[*Clip]{},
		fonts:    map[string]answer[*Font]{},
	}
	a.space = space{image.Pt(firstPageSize, firstPageSize), []pageSpace{{used: skyline{{}}}}, map[image.Point][]slot{}}
	white, _ := a.reserve(image.Pt(1, 1), nil) // an empty page has room
	a.paint(white, image.White, image.Point{})
	a.assets[White] = &asset{image: &white}
	return a
}

// Version changes whenever a name may have gained a new meaning. Whoever keeps
// the results of lookups drops them then.
func (a *Atlas) Version() int { return a.version }

// AddImage copies img into the atlas under name, in place of any asset of that
// name. An image of the same size keeps the old one's region.
func (a *Atlas) AddImage(name string, img image.Image) error {
	bounds := img.Bounds()
	if old := a.assets[typed.Clean(name)]; old != nil && old.image != nil && old.image.Size == bounds.Size() {
		a.paint(*old.image, img, bounds.Min)
		old.files = nil
		return nil
	}
	return a.add(name, func(string) (*asset, error) { return a.packImage(img) })
}

// add stores what build makes, which is given the name in its clean form.
func (a *Atlas) add(name string, build func(key string) (*asset, error)) error {
	if name == "" || strings.Contains(name, "#") {
		return message.Errorf("atlas: cannot add %q: a name must not be empty or hold a #", name)
	}
	key := typed.Clean(name)
	built, err := a.instead(a.assets[key], func() (*asset, error) { return build(key) })
	if err != nil {
		return message.Errorf("atlas: %s: %w", name, err)
	}
	a.store(key, built)
	return nil
}

// store puts an asset in the place of any other of its name.
func (a *Atlas) store(key string, fresh *asset) {
	a.assets[key] = fresh
	a.version++
	clear(a.regions)
	clear(a.clips)
	clear(a.fonts)
}

// Region returns where the named image or frame is. A sheet or a clip stands
// for its first frame.
func (a *Atlas) Region(name string) (Region, error) {
	if known, ok := a.regions[name]; ok {
		return known.value, known.err
	}
	// What is at hand is not remembered, or showing a frame for the first time could grow the map.
	file, _, _ := strings.Cut(name, "#")
	if loaded := a.assets[file]; loaded != nil && loaded.clip == nil {
		if region, err := a.findRegion(name); err == nil {
			return region, nil
		}
	}
	return remember(a.regions, name, a.findRegion)
}

func (a *Atlas) findRegion(name string) (Region, error) {
	file, part := a.split(name)
	found := a.asset(file)
	switch {
	case found.err != nil:
		return Region{}, found.err
	case found.sheet != nil:
		return found.sheet.region(part)
	case found.image != nil && part == "":
		return *found.image, nil
	case found.clip != nil && part == "":
		// Clips may name each other as frames. This is the answer if they go in a circle.
		a.regions[name] = answer[Region]{err: message.Errorf("atlas: %s: the clip is its own first frame", name)}
		return a.Region(found.clip.Frames[0].Image)
	case part != "":
		return Region{}, message.Errorf("atlas: %s: %s is not a sheet, so it has no part %q", name, file, part)
	}
	return Region{}, message.Errorf("atlas: %s: this is a font, not an image", name)
}

// Clip returns the named clip, for reading. A sheet stands for all its frames.
func (a *Atlas) Clip(name string) (*Clip, error) {
	return remember(a.clips, name, a.findClip)
}

func (a *Atlas) findClip(name string) (*Clip, error) {
	file, part := a.split(name)
	found := a.asset(file)
	switch {
	case found.err != nil:
		return nil, found.err
	case found.sheet != nil:
		return found.sheet.clip(part)
	case found.clip != nil && part == "":
		return found.clip, nil
	}
	return nil, message.Errorf("atlas: %s: %s is not a sheet, so it has no clips", name, file)
}

// Clip is a sequence of images.
type Clip struct {
	Frames   []Frame
	Duration float32 // in seconds, of each frame that has none of its own
}

// Frame is one image of a clip.
type Frame struct {
	Image    string  // a name for Atlas.Region
	Duration float32 // in seconds; 0 means the clip's
}

// AddClip stores a copy of clip under name, in place of any asset of that name.
// Its images are looked up when they are shown.
func (a *Atlas) AddClip(name string, clip Clip) error {
	return a.add(name, func(string) (*asset, error) {
		if len(clip.Frames) == 0 {
			return nil, errNoFrames
		}
		clip.Frames = slices.Clone(clip.Frames)
		return &asset{clip: &clip}, nil
	})
}
