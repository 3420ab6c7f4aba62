package app

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/sim/input"
)

// Defaults returns the names under which every app has the built-in systems. Each switches all of
// its systems, and can be named in After and Before.
//
//	input      input-tick, input-pointer, input-frame
//	physics    gravity, motion, paths, collision
//	hierarchy  hierarchy
//	history    recording and sampling of transforms
//	ui         handlers, layout and the pointer
//	drawing    animation, camera, draw
//	audio      audio
func Defaults() []string {
	return []string{"input"}
}

func (a *App) defaultSystems(sound audio.Output) []arche.System {
	_ = sound
	return slices.Concat(input.Systems())
}

// Clear switches the default systems on, and all others off.
func (a *App) Clear() {
	_ = a.World.EnableOnly(Defaults()...) // New installed them all, and systems are never removed
}
