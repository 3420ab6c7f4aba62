// Package horde is the demo's crowd: solid seekers pour round pillars and through doors after a
// hero, who follows the pointer and is heavy enough to shove through them.
//
// The scene only sets velocities. Keeping the crowd apart, and out of the walls, is left to the
// engine's default responses.
package horde

import (
	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/scene"
)

const help = `move the pointer to lead the hero     space  let him patrol     P  pause    .  single step
wheel to zoom in on him, 0 resets     F3     profiler           Esc quit`

// Scene returns the scene for the demo's list.
func Scene() scene.Scene {
	return scene.Scene{
		Name:     "horde",
		Help:     help,
		Entities: func(suitable int) int { return suitable / 2 }, // a body in a crowd costs more than a lone one
		Install:  install,
		Populate: populate,
		Stats:    stats,
	}
}

func install(a *app.App, _ scene.Options) error {
	if err := addArt(a.Atlas); err != nil {
		return err
	}
	return a.World.AddSystems(
		arche.System{Name: "lead", Phase: arche.Input, Setup: setUpHero},
		arche.System{Name: "seek", Phase: arche.Input, After: []string{"lead"}, Setup: setUpSeekers},
		arche.System{Name: "blush", Setup: setUpBlush},
		arche.System{Name: "controls", Phase: arche.Output, After: []string{"camera"}, Before: []string{"input-pointer"}, Setup: (&controls{app: a}).setUp},
		arche.System{Name: "scenery", Phase: arche.Output, Setup: setUpScenery},
	)
}

func populate(a *app.App, o scene.Options) error {
	w := a.World
	place := arenaFor(o.Entities)
	*arche.Resource[arena](w) = place
	place.spawnObstacles(w)
	spawnSeekers(w, place)
	spawnHero(w, place)
	spawnHUD(w, place.Seekers)
	return nil
}

func stats(w *arche.World) map[string]int64 {
	return map[string]int64{"seekers": int64(arche.Resource[arena](w).Seekers), "waypoints": arche.Resource[hero](w).Waypoints}
}
