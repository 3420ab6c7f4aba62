package atlas

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"slices"
	"strconv"

	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// defaultDuration is how long a frame lasts, in seconds, where a sheet does not say.
const defaultDuration = 0.1

var errNoFrames = errors.New("it has no frames")

// A plan says how to cut an image, whatever format said it.
type plan struct {
	cuts     []cut
	clips    []run
	duration float32
}

// A cut is one frame of a plan.
type cut struct {
	name         string
	image        int             // which of the sheet's
	rect         image.Rectangle // in that image
	rotated      bool            // stored a quarter turn clockwise
	offset, size image.Point     // as in Region
	duration     float32
}

// A run is one clip of a plan.
type run struct {
	name     string
	frames   []int
	duration float32
	err      error // why it has no frames, if the rest of the sheet is of use all the same
}

// check returns an error unless the plan can be cut from images of the given sizes.
func (p *plan) check(sizes []image.Point) error {
	if len(p.cuts) == 0 {
		return errNoFrames
	}
	for i, c := range p.cuts {
		if size := sizes[c.image]; !c.rect.In(image.Rectangle{Max: size}) {
			return message.Errorf("frame %s, at %v, lies outside the %d×%d image; export the sheet and its image together",
				cmp.Or(c.name, strconv.Itoa(i)), c.rect, size.X, size.Y)
		}
	}
	for _, r := range p.clips {
		if len(r.frames) == 0 && r.err == nil {
			return message.Errorf("clip %q: %w", r.name, errNoFrames)
		}
		for _, i := range r.frames {
			if i < 0 || i >= len(p.cuts) {
				return message.Errorf("clip %q uses frame %d, but the frames are 0 to %d", r.name, i, len(p.cuts)-1)
			}
		}
	}
	return nil
}

// A sheet is a plan that has been packed.
type sheet struct {
	name    string
	regions []Region
	frames  map[string]int // by name and by number
	runs    map[string]run // "" is every frame
	all     []Frame
}

func (a *Atlas) packSheet(name string, images []image.Image, p *plan) (*asset, error) {
	packed, before := &asset{}, a.space.clone()
	regions, err := a.packCuts(images, p.cuts, packed)
	if err != nil {
		a.space = before
		return nil, err
	}
	s := &sheet{name: name, regions: regions, frames: map[string]int{}, runs: map[string]run{}}
	every := run{duration: cmp.Or(p.duration, defaultDuration)}
	for i, part := range s.nameFrames(p.cuts) {
		s.all = append(s.all, Frame{Image: name + "#" + part, Duration: p.cuts[i].duration})
		every.frames = append(every.frames, i)
	}
	for _, r := range slices.Backward(p.clips) { // of two with one name, the first wins
		r.duration = cmp.Or(r.duration, every.duration)
		s.runs[r.name] = r
	}
	s.runs[""] = every
	packed.sheet = s
	return packed, nil
}

// nameFrames fills s.frames, and returns for each frame a name that means it
// alone. Sheets may repeat names, or use numbers for them.
func (s *sheet) nameFrames(cuts []cut) []string {
	parts := make([]string, len(cuts))
	claim := func(part string, i int) {
		if _, taken := s.frames[part]; !taken && part != "" {
			s.frames[part] = i
			parts[i] = cmp.Or(parts[i], part)
		}
	}
	for i, c := range cuts {
		claim(c.name, i)
	}
	for i := range cuts {
		for part := strconv.Itoa(i); ; part += "'" {
			claim(part, i)
			if parts[i] != "" {
				break
			}
		}
	}
	return parts
}

// packCuts packs the tallest frames first, which wastes the least room, and
// frames that share their pixels only once. It paints none until all have room.
func (a *Atlas) packCuts(images []image.Image, cuts []cut, owner *asset) ([]Region, error) {
	type source struct {
		image   int
		rect    image.Rectangle
		rotated bool
	}
	var sources []source
	packed := map[source]Region{}
	var bytes int64
	for _, c := range cuts {
		s := source{c.image, c.rect, c.rotated}
		if _, seen := packed[s]; !seen {
			packed[s], sources = Region{}, append(sources, s)
			bytes += 4 * int64(s.rect.Dx()) * int64(s.rect.Dy())
		}
	}
	if bytes > a.maxBytes {
		return nil, fmt.Errorf("its frames need %d MiB, more than the atlas's limit of %d MiB", bytes>>20, a.maxBytes>>20)
	}
	slices.SortStableFunc(sources, func(s, t source) int { return t.rect.Dy() - s.rect.Dy() })
	for _, s := range sources {
		size := s.rect.Size()
		if s.rotated {
			size = image.Pt(size.Y, size.X)
		}
		region, err := a.reserve(size, owner)
		if err != nil {
			return nil, err
		}
		packed[s] = region
	}
	for _, s := range sources {
		src := images[s.image]
		rect := s.rect.Add(src.Bounds().Min)
		if s.rotated {
			src, rect = turnBack(src, rect), image.Rectangle{}
		}
		a.paint(packed[s], src, rect.Min)
	}
	regions := make([]Region, len(cuts))
	for i, c := range cuts {
		regions[i] = packed[source{c.image, c.rect, c.rotated}]
		regions[i].Offset, regions[i].Size = c.offset, c.size
	}
	return regions, nil
}

// turnBack returns a rectangle of img, turned a quarter anticlockwise.
func turnBack(img image.Image, rect image.Rectangle) *image.RGBA {
	w, h := rect.Dx(), rect.Dy()
	stored, upright := image.NewRGBA(image.Rect(0, 0, w, h)), image.NewRGBA(image.Rect(0, 0, h, w))
	draw.Draw(stored, stored.Rect, img, rect.Min, draw.Src)
	for y := range h {
		for x := range w {
			upright.SetRGBA(y, w-1-x, stored.RGBAAt(x, y))
		}
	}
	return upright
}

func (s *sheet) region(part string) (Region, error) {
	if i, ok := s.frames[part]; ok {
		return s.regions[i], nil
	}
	if r, ok := s.runs[part]; ok {
		if r.err != nil {
			return Region{}, r.err
		}
		return s.regions[r.frames[0]], nil
	}
	names := slices.AppendSeq(s.clipNames(), maps.Keys(s.frames))
	return Region{}, message.Errorf("atlas: %s has no frame or clip %q%s", s.name, part, typed.Suggest(part, names))
}

func (s *sheet) clip(part string) (*Clip, error) {
	r, ok := s.runs[part]
	if !ok {
		return nil, message.Errorf("atlas: %s has no clip %q%s", s.name, part, typed.Suggest(part, s.clipNames()))
	}
	if r.err != nil {
		return nil, r.err
	}
	clip := &Clip{Frames: make([]Frame, len(r.frames)), Duration: r.duration}
	for i, frame := range r.frames {
		clip.Frames[i] = s.all[frame]
	}
	return clip, nil
}

func (s *sheet) clipNames() []string {
	return slices.Sorted(maps.Keys(s.runs))[1:] // "" sorts first
}
