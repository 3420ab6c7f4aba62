package look

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/gpu"
	"example.com/throng/sim"
)

// Eye tags the camera's entity, which follows the hero. The camera's own smoothing softens the rest.
type Eye struct{}

// roomPull is how far the eye leans from the hero to the middle of the room, to keep a fight in view.
const roomPull = 0.85

func setUpEye(s *arche.Scope) arche.Job {
	arche.Serial(s)
	arche.Require[Eye](s)
	transforms, places := arche.Write[sim.Transform](s), arche.Lookup[sim.Transform](s)
	run, m, view := arche.ReadResource[rules.Run](s), arche.ReadResource[level.Map](s), arche.WriteResource[gpu.View](s)
	news, teleports := arche.Listen[rules.News](s), arche.Emit[sim.Teleport](s)
	return func(c *arche.Chunk) {
		hero := places.Get(run.Hero)
		if hero == nil {
			return
		}
		at := hero.Position
		if room := m.RoomAt(at, 0); room >= 0 {
			at = at.Lerp(level.Area(m.Rooms[room]).Center(), roomPull)
			at.Y -= level.TileSize / 2 // the north wall is the tall one
		}
		for i, e := range c.Entities() {
			transforms.In(c)[i].Position = at
			if slices.Contains(news.Events(), rules.Descended) {
				teleports.Send(c, sim.Teleport{Entity: e})
				view.Center = at.Vec2()
			}
		}
	}
}

// setUpFraming shows about as much of the world in a window of any size, at a whole number of screen
// units to a pixel of art, and scales the UI to match.
func setUpFraming(s *arche.Scope) arche.Job {
	view, cameras := arche.WriteResource[gpu.View](s), arche.LookupMut[gpu.Camera](s)
	return func(*arche.Chunk) {
		if view.Size.Y == 0 {
			return
		}
		fit := min(view.Size.X/1280, view.Size.Y/720)
		view.ScreenZoom = max(fit, 0.5)
		if camera := cameras.Edit(view.Camera); camera != nil {
			camera.Zoom = float32(max(int(3*fit+0.3), 1))
		}
	}
}
