// Package city is the demo's scene of up to a million people, animals, cars and trains. It shows how
// update groups, paths and history work together.
//
// Every agent is simulated on one tick in sixteen. Each tick system says [arche.Due], and then sees
// only the sixteenth whose turn it is, with a time step sixteen times as long. Routes are
// [sim.Path] entities, which many agents share. Cars, trains and animals ride them as followers, and
// only choose a speed; pedestrians take them as a guide, and steer round each other.
//
// Frames never look at that jerky simulation. [interp.History] gives them a smooth pose, and with it
// the status and flags that the agent had at that point, which choose its animation.
package city

import (
	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/cmd/demo/internal/city/scenery"
	"example.com/throng/cmd/demo/internal/scene"
)

const help = `click to follow someone, drag to pan   wheel or + - to zoom   0 whole city   1 one street
P pause   . single step   I interpolation   F3 profiler   Esc quit`

const (
	// period is the number of ticks from one of an agent's steps to the next.
	period = 16
	// drawnLate is how many ticks behind an agent is drawn: a step's delay, from mid-step poses.
	drawnLate = period + period/2
)

// Scene returns the scene for the demo's list.
func Scene() scene.Scene {
	return scene.Scene{
		Name:     "city",
		Help:     help,
		Entities: func(int) int { return 200_000 },
		Install:  install,
		Populate: populate,
		Stats:    stats,
	}
}

func install(a *app.App, _ scene.Options) error {
	if err := art.AddGlow(a.Atlas); err != nil {
		return err
	}
	clothes, err := newWardrobe(a)
	if err != nil {
		return err
	}
	// Agents decide in the Input phase, and the engine's motion and paths move them in the next.
	return a.World.AddSystems(
		arche.System{Name: "routine", Phase: arche.Input, Setup: setUpRoutine},
		arche.System{Name: "steer", Phase: arche.Input, After: []string{"routine"}, Setup: setUpSteering},
		arche.System{Name: "face", Phase: arche.Input, After: []string{"steer"}, Setup: setUpFacing},
		arche.System{Name: "roam", Phase: arche.Input, After: []string{"routine"}, Setup: setUpRoaming},
		arche.System{Name: "drive", Phase: arche.Input, Setup: setUpDriving},
		arche.System{Name: "timetable", Phase: arche.Input, Setup: setUpTimetable},
		arche.System{Name: "couple", Phase: arche.Input, After: []string{"timetable"}, Setup: setUpCoupling},
		arche.System{Name: "follow", Setup: setUpFollowing},

		arche.System{Name: "controls", Phase: arche.Output, Priority: -900, Setup: controlsFor(a)}, // between "sample" and "camera"
		scenery.System(drawnLate),
		arche.System{Name: "dress", Phase: arche.Output, Setup: clothes.setUpDressing},
		arche.System{Name: "pantographs", Phase: arche.Output, Setup: clothes.setUpPantographs},
		arche.System{Name: "hud", Phase: arche.Output, Setup: setUpHUD},
	)
}

// census is the resource that counts the city's agents, and what they have done.
type census struct {
	Pedestrians, Animals, Cars, Trains, Carriages int

	Swerves int64 // steps on which a pedestrian gave way
	Calls   int64 // of trains at stations
}

func stats(w *arche.World) map[string]int64 {
	c := arche.Resource[census](w)
	return map[string]int64{
		"pedestrians": int64(c.Pedestrians), "animals": int64(c.Animals), "cars": int64(c.Cars),
		"trains": int64(c.Trains), "carriages": int64(c.Carriages),
		"swerves": c.Swerves, "station_calls": c.Calls,
	}
}
