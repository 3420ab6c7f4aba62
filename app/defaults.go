package app

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/input"
)

// Defaults returns the names under which every app has the built-in systems. Each switches all of
// its systems, and can be named in After and Before.
//
//	input      input-tick, input-pointer, input-frame
//	physics    gravity, motion, paths, collision, collision-despawn
//	hierarchy  hierarchy
//	history    record, sample
//	ui         ui-handlers, ui-layout, ui-pointer, ui-keys, ui-paint, profiler
//	animation  animation
//	drawing    camera, draw, and local-world if there is one
//	audio      audio
func Defaults() []string {
	return []string{"input", "physics", "hierarchy", "history", "ui", "animation", "drawing", "audio"}
}

// Physics returns the systems of a physics step, which every app has: gravity, motion, paths,
// hierarchy and collision. All but the hierarchy are in the set "physics".
func Physics() []arche.System {
	moving := []arche.System{sim.GravitySystem(), sim.MotionSystem(), sim.PathSystem(), sim.HierarchySystem()}
	return append(moving, collide.Systems()...)
}

// Clear switches the default systems on, and all others off but a project's "scenes".
func (a *App) Clear() {
	names := Defaults()
	if a.director != nil {
		names = append(names, sceneSystem)
	}
	_ = a.World.EnableOnly(names...) // they were all installed, and systems are never removed
}

func (a *App) defaultSystems(config Config) []arche.System {
	return slices.Concat(
		input.Systems(),
		Physics(),
		interp.Systems(),
		ui.Systems(),
		gpu.Systems(gpu.Config{Backend: a.backend, Atlas: a.Atlas, Lens: config.Lens}),
		[]arche.System{
			{Name: "input-pointer", Set: "input", Phase: arche.Output, Priority: -400, Setup: locatePointer},
			audio.System(audio.Config{Library: a.Sounds, Output: config.Sound}),
		},
	)
}

// locatePointer follows the camera, so that the pointer is over what this frame shows.
func locatePointer(s *arche.Scope) arche.Job {
	latch, view := arche.WriteResource[input.Latch](s), arche.ReadResource[gpu.View](s)
	return func(*arche.Chunk) { latch.Frame.World = view.ToWorld(latch.Frame.PressedAt()) }
}
