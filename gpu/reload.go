package gpu

import (
	"fmt"

	"example.com/throng/arche"
)

// reloadPeriod is the seconds between looks at the files. A change shows after two looks. Much less,
// and a program that pauses while it writes is often caught half way; much more, and an artist waits.
const reloadPeriod = 0.25

// ReloadSystem returns "reload", which loads files again when they change, so that a running game
// shows an artist's work. A file that can't be loaded gives a warning, and the old one stays in use.
//
// It is for development. It asks the disk about every loaded file four times a second, and a sheet's clips
// are simulation, so a game that changes them no longer matches its recordings or other players.
func ReloadSystem() arche.System {
	return arche.System{Name: "reload", Phase: arche.Output, Priority: -2000, RealTime: true, Setup: setUpReload}
}

func setUpReload(s *arche.Scope) arche.Job {
	assets := arche.WriteResource[Assets](s)
	var waited float32
	return func(c *arche.Chunk) {
		waited += c.Dt()
		if waited < reloadPeriod {
			return
		}
		waited = 0
		assets.reloads++
		if err := assets.Atlas.Reload(); err != nil {
			s.Warn(fmt.Errorf("gpu: a changed file was not loaded: %w", err))
		}
	}
}
