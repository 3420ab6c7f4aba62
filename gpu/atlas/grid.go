package atlas

import (
	"fmt"
	"image"
	"maps"
	"slices"
)

// Grid cuts an image into equal frames, numbered from 0 along each row.
type Grid struct {
	Width, Height int     // of a frame, in pixels
	Margin        int     // left of and above the first frame
	Spacing       int     // between frames
	Duration      float32 // of a frame, in seconds; 0 means 0.1
	Clips         map[string]GridClip
}

// GridClip is a clip made of a grid's frames.
type GridClip struct {
	Frames   []int
	Duration float32 // of a frame, in seconds; 0 means the grid's
}

// AddSheet cuts img by a grid and stores it under name, in place of any asset
// of that name. Its frames are then "name#0", "name#1" and so on, and a clip
// called walk is "name#walk".
func (a *Atlas) AddSheet(name string, img image.Image, grid Grid) error {
	return a.add(name, func(key string) (*asset, error) {
		p, err := grid.plan(img.Bounds().Size())
		if err != nil {
			return nil, err
		}
		return a.packSheet(key, []image.Image{img}, p)
	})
}

func (g Grid) plan(size image.Point) (*plan, error) {
	if g.Width <= 0 || g.Height <= 0 || g.Margin < 0 || g.Spacing < 0 {
		return nil, fmt.Errorf("a grid needs a positive width and height, and no negative margin or spacing; it has %d×%d, %d and %d",
			g.Width, g.Height, g.Margin, g.Spacing)
	}
	frame := image.Pt(g.Width, g.Height)
	step := frame.Add(image.Pt(g.Spacing, g.Spacing))
	columns, rows := (size.X-g.Margin+g.Spacing)/step.X, (size.Y-g.Margin+g.Spacing)/step.Y
	if columns <= 0 || rows <= 0 {
		return nil, fmt.Errorf("no %d×%d frame fits in the %d×%d image", g.Width, g.Height, size.X, size.Y)
	}
	if columns*rows > maxFrames {
		return nil, fmt.Errorf("%d frames exceed the limit of %d; split the sheet", columns*rows, maxFrames)
	}
	p := &plan{duration: g.Duration}
	for i := range columns * rows {
		at := image.Pt(g.Margin+i%columns*step.X, g.Margin+i/columns*step.Y)
		p.cuts = append(p.cuts, cut{rect: image.Rectangle{at, at.Add(frame)}, size: frame})
	}
	for _, name := range slices.Sorted(maps.Keys(g.Clips)) {
		p.clips = append(p.clips, run{name: name, frames: slices.Clone(g.Clips[name].Frames), duration: g.Clips[name].Duration})
	}
	return p, p.check([]image.Point{size})
}
