// Package art draws the city's figures and vehicles, seen from above, into an atlas.
package art

import (
	"fmt"
	"image"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

// Glow names a white spot that fades to nothing at its rim.
const Glow = "city-glow"

// AddGlow adds [Glow] to an atlas.
func AddGlow(a *atlas.Atlas) error {
	const side = 64
	img := image.NewAlpha(image.Rect(0, 0, side, side))
	for i := range img.Pix {
		out := min(length(float64(i%side)+0.5-side/2, float64(i/side)+0.5-side/2)/(side/2), 1)
		light := 1 - out*out
		img.Pix[i] = uint8(255 * light * light * light)
	}
	return a.AddImage(Glow, img)
}

// A Model is something that can be drawn, in several coats and doing several things.
type Model struct {
	Name  string
	Size  geom.Vec2 // of a frame, in metres
	coats []uint32
	moves []move
}

// A move is a looping animation. draw paints the moment t of it, from 0 to 1, in a coat.
type move struct {
	name    string
	frames  int
	seconds float32
	draw    func(s sketch, c coat, t float64)
}

type coat struct {
	gpu.Color
	number int
}

// Coats returns how many colours the model comes in.
func (m Model) Coats() int { return len(m.coats) }

// Coat returns one of those colours.
func (m Model) Coat(number int) gpu.Color { return Hex(m.coats[number]) }

// Add draws a sheet for each of the model's coats.
func (m Model) Add(a *atlas.Atlas) error {
	grid := atlas.Grid{
		Width: int(m.Size.X*texelsPerMetre + 0.5), Height: int(m.Size.Y*texelsPerMetre + 0.5),
		Clips: map[string]atlas.GridClip{},
	}
	frames := 0
	for _, mv := range m.moves {
		clip := atlas.GridClip{Duration: mv.seconds / float32(mv.frames)}
		for range mv.frames {
			clip.Frames = append(clip.Frames, frames)
			frames++
		}
		grid.Clips[mv.name] = clip
	}
	for number := range m.coats {
		sheet := image.NewRGBA(image.Rect(0, 0, frames*grid.Width, grid.Height))
		for _, mv := range m.moves {
			for i, frame := range grid.Clips[mv.name].Frames {
				s := sketch{sheet: sheet, frame: image.Rect(frame*grid.Width, 0, (frame+1)*grid.Width, grid.Height)}
				mv.draw(s, coat{m.Coat(number), number}, float64(i)/float64(mv.frames))
			}
		}
		if err := a.AddSheet(m.sheet(number), sheet, grid); err != nil {
			return err
		}
	}
	return nil
}

func (m Model) sheet(coat int) string { return fmt.Sprintf("city-%s-%d", m.Name, coat) }

// A Clip is an animation, ready to be put in sprites.
type Clip struct {
	Frames []arche.Name
	Rate   float32 // frames a second
}

// Clip looks up a move of a model that has been added to the atlas.
func (m Model) Clip(a *atlas.Atlas, w *arche.World, coat int, move string) (Clip, error) {
	stored, err := a.Clip(m.sheet(coat) + "#" + move)
	if err != nil {
		return Clip{}, err
	}
	clip := Clip{Rate: 1 / max(stored.Duration, stored.Frames[0].Duration)}
	for _, frame := range stored.Frames {
		clip.Frames = append(clip.Frames, w.Name(frame.Image))
	}
	return clip, nil
}

// At returns the frame that shows after some seconds.
func (c *Clip) At(seconds float64) arche.Name {
	return c.Frames[uint32(int64(seconds*float64(c.Rate)))%uint32(len(c.Frames))]
}
