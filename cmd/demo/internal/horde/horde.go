// Package horde is the demo's showpiece: one to four players keep a beacon lit for ten minutes, against a
// horde that grows past 50,000.
//
// The map and the pictures are in the folder assets. The code is in packages that depend one way:
//
//	rules   the simulation, which is all that a match shares
//	bot     plays it, through the ordinary inputs
//	look    dresses it in sprites, light and particles
//	sound   plays its cues
//	hud     shows its numbers and its minimap, and turns clicks into commands
//	menu    the title, the pause, upgrades, options, save and continue
package horde

import (
	"embed"
	"errors"
	"io/fs"
	"time"

	"example.com/throng/app"
	"example.com/throng/app/match"
	"example.com/throng/app/user"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/bot"
	"example.com/throng/cmd/demo/internal/horde/hud"
	"example.com/throng/cmd/demo/internal/horde/look"
	"example.com/throng/cmd/demo/internal/horde/menu"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/cmd/demo/internal/horde/sound"
	"example.com/throng/cmd/demo/internal/scene"
)

//go:embed assets
var assets embed.FS

// Scene returns the game.
func Scene() scene.Scene {
	files, _ := fs.Sub(assets, "assets") // only a malformed name fails
	return scene.Scene{
		Name: "horde",
		Help: "WASD moves, and space lets off a nova. 1 to 4 choose what the left button builds; the right one sells.\n" +
			"E opens the upgrades, the wheel zooms and Esc pauses.",
		Files:      files,
		Entities:   func(int) int { return 0 }, // the horde grows
		HasBot:     true,
		LocalWorld: true,
		// Lockstep, since a rollback would have to run several ticks of 50,000 foes in one frame.
		Match:   &match.Config{Game: "horde 1", Seats: rules.MaxPlayers, Delay: 6, CheckEvery: 120, Timeout: 15 * time.Second},
		Install: install,
		Populate: func(a *app.App, o scene.Options) error {
			arche.Resource[rules.Settings](a.World).Siege = o.Entities
			return rules.Begin(a, "keep.tmx")
		},
		Stats: stats,
	}
}

func install(a *app.App, o scene.Options) error {
	a.Atlas.SetMipmaps(true) // or the horde would shimmer when the view is far out
	seat, looks := o.Link.Seat, &look.Options{Lights: true, Shake: true}
	if err := errors.Join(rules.Install(a.World), look.Install(a.World, seat, looks), sound.Install(a)); err != nil {
		return err
	}
	display, err := hud.Install(a, seat)
	if err == nil && o.Autoplay {
		err = a.Local.AddSystems(bot.System(a.World, seat))
	}
	if err != nil || !o.Live {
		return err
	}
	folder, err := user.FolderFor("Throng Horde")
	if err != nil {
		return err
	}
	return menu.Install(a, menu.Config{Folder: folder, Title: o.Fresh, Link: o.Link, HUD: display, Looks: looks})
}

func stats(w *arche.World) map[string]int64 {
	n := arche.Resource[rules.Night](w)
	counts := map[string]int64{
		"seconds": int64(n.Ticks / w.TickRate()), "beacon": int64(n.Beacon), "level": int64(n.Level), "gold": int64(n.Gold),
		"foes": int64(n.Foes), "most_foes": int64(n.MostFoes), "kills": int64(n.Kills),
		"walls": int64(n.Standing[rules.Wall]), "towers": 0, "players": 0, "won": 0,
	}
	for _, towers := range n.Standing[rules.Wall+1:] {
		counts["towers"] += int64(towers)
	}
	for _, p := range n.Players {
		if p.Present {
			counts["players"]++
		}
	}
	if n.Outcome == rules.Won {
		counts["won"] = 1
	}
	return counts
}
