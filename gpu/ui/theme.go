package ui

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
)

// A Theme styles its element and all below it. Start from [DefaultTheme].
type Theme struct {
	Text    gpu.Color
	Panel   gpu.Color
	Border  gpu.Color
	Control gpu.Color // a button's face, and the track of a slider or a bar
	Accent  gpu.Color // what is checked, filled or hovered

	Radius   float32    // of a widget's corners; a panel's are rounder
	Font     arche.Name // a name in the atlas, or a path; without one, the embedded font
	FontSize float32
}

// DefaultTheme returns the dark theme of elements that have no other.
func DefaultTheme() Theme {
	return Theme{
		Text:    gpu.RGB(232, 236, 245),
		Panel:   gpu.RGBA(20, 23, 36, 244),
		Border:  gpu.RGBA(190, 205, 255, 36),
		Control: gpu.RGB(47, 54, 79),
		Accent:  gpu.RGB(84, 148, 255),
		Radius:  6, FontSize: 16,
	}
}

// Defaults implements [arche.Defaulter].
func (t *Theme) Defaults() { *t = DefaultTheme() }

// Traits implements [arche.Traited].
func (Theme) Traits() arche.Traits { return arche.Presentation }
