package art

import (
	"errors"
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
)

// A drawing is one sheet of sprites.txt.
type drawing struct {
	name    string
	margin  int        // 1 to leave room for an outline
	rows    [][]string // each cut into frames
	clips   map[string]atlas.GridClip
	palette *[256]color.NRGBA
}

func parse(text string) (drawings []*drawing, err error) {
	var palette [256]color.NRGBA
	for i, line := range strings.Split(text, "\n") {
		switch words := strings.Fields(line); {
		case len(words) == 0 || words[0] == "//":
		case words[0] == "color" && len(words) == 3:
			var c gpu.Color
			err = c.UnmarshalText([]byte(words[2]))
			palette[words[1][0]] = c.NRGBA()
		case words[0] == "sheet" && len(words) > 1:
			d := &drawing{name: words[1], clips: map[string]atlas.GridClip{}, palette: &palette}
			if words[len(words)-1] != "bare" {
				d.margin = 1
			}
			drawings = append(drawings, d)
		case len(drawings) == 0:
			err = errors.New(`a picture starts with "sheet" and its name`)
		case words[0] == "clip" && len(words) > 3:
			err = drawings[len(drawings)-1].addClip(words[1], words[2], words[3:])
		default:
			err = drawings[len(drawings)-1].addRow(words)
		}
		if err != nil {
			return nil, fmt.Errorf("art: sprites.txt:%d: %w", i+1, err)
		}
	}
	return drawings, nil
}

func (d *drawing) addClip(name, duration string, frames []string) error {
	seconds, err := strconv.ParseFloat(duration, 32)
	clip := atlas.GridClip{Duration: float32(seconds), Frames: make([]int, len(frames))}
	for i := 0; i < len(frames) && err == nil; i++ {
		clip.Frames[i], err = strconv.Atoi(frames[i])
	}
	d.clips[name] = clip
	return err
}

func (d *drawing) addRow(frames []string) error {
	d.rows = append(d.rows, frames)
	for _, letters := range frames {
		if first := d.rows[0]; len(frames) != len(first) || len(letters) != len(first[0]) {
			return fmt.Errorf("each row of %s must have %d frames of %d letters, as its first has", d.name, len(first), len(first[0]))
		}
		for _, letter := range []byte(letters) {
			if letter != '.' && d.palette[letter].A == 0 {
				return fmt.Errorf(`%q has no colour; give it one with "color"`, letter)
			}
		}
	}
	return nil
}

func (d *drawing) formula() formula {
	grid := atlas.Grid{Width: len(d.rows[0][0]) + 2*d.margin, Height: len(d.rows) + 2*d.margin, Clips: d.clips}
	return formula{d.name, grid, len(d.rows[0]), d.outlined}
}

func (d *drawing) outlined(frame, x, y int) color.NRGBA {
	at := func(dx, dy int) color.NRGBA {
		x, y := x+dx-d.margin, y+dy-d.margin
		if y < 0 || y >= len(d.rows) || x < 0 || x >= len(d.rows[y][frame]) {
			return color.NRGBA{}
		}
		return d.palette[d.rows[y][frame][x]]
	}
	if d.margin > 0 && at(0, 0).A == 0 && at(1, 0).A|at(-1, 0).A|at(0, 1).A|at(0, -1).A != 0 {
		return rgb(0x16121f)
	}
	return at(0, 0)
}
