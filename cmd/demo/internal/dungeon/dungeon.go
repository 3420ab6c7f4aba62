// Package dungeon is a top-down crawler, and a model of how a game is put together.
//
// Start with the folder project: project.json names the systems and the scenes, and play.json holds
// every creature, weapon and pickup as a prefab. The code is in packages that depend one way:
//
//	level   lays out rooms and finds paths, with no entities
//	rules   the simulation
//	bot     plays it, through the ordinary inputs
//	look    animates, lights and sounds it
//	hud     shows its numbers, behind an interface
//	art     makes the pictures
//	sound   makes the sounds
package dungeon

import (
	"embed"
	"errors"
	"slices"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/art"
	"example.com/throng/cmd/demo/internal/dungeon/bot"
	"example.com/throng/cmd/demo/internal/dungeon/hud"
	"example.com/throng/cmd/demo/internal/dungeon/look"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/cmd/demo/internal/dungeon/sound"
	"example.com/throng/cmd/demo/internal/scene"
)

//go:embed project
var files embed.FS

// Scene returns the game.
func Scene() scene.Scene {
	return scene.Scene{
		Name: "dungeon",
		Help: "Enter starts. WASD moves, the mouse aims and fires, 1 2 3 or the wheel switch weapons,\n" +
			"R reloads, space dashes and Esc pauses.",
		Files:   files,
		HasBot:  true,
		Install: install,
		Stats:   stats,
	}
}

func install(a *app.App, o scene.Options) error {
	if err := errors.Join(art.Add(a.Atlas), sound.Add(a.Sounds)); err != nil {
		return err
	}
	handleButtons(a)
	return a.LoadProject("project/project.json", constructors(o.Autoplay))
}

// constructors lists the systems that the project file may ask for.
func constructors(autoplay bool) app.Constructors {
	all := app.Constructors{"commands": configured(rules.Commands), "levels": configured(rules.Levels)}
	others := []arche.System{bot.System(autoplay), hud.System(hud.Widgets), hud.MinimapSystem()}
	for _, system := range slices.Concat(menuSystems(), rules.Systems(), look.Systems(), others) {
		all[system.Name] = func(app.Settings) (arche.System, error) { return system, nil }
	}
	return all
}

// configured makes a constructor for a system that takes its settings from the project file.
func configured[T any](build func(T) arche.System) func(app.Settings) (arche.System, error) {
	return func(text app.Settings) (arche.System, error) {
		var settings T
		err := text.Decode(&settings)
		return build(settings), err
	}
}

func stats(w *arche.World) map[string]int64 {
	tally := arche.Resource[rules.Tally](w)
	return map[string]int64{
		"rooms_cleared": int64(tally.RoomsCleared),
		"kills":         int64(tally.Kills),
		"shots":         int64(tally.Shots),
		"deaths":        int64(tally.Deaths),
		"deepest_level": int64(tally.Deepest),
		"best_score":    int64(tally.Best),
	}
}
