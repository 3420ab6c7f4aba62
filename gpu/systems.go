package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/gpu/atlas"
)

// Config holds the settings of [Systems].
type Config struct {
	Backend Backend      // nil means a Headless of 1280×720
	Atlas   *atlas.Atlas // nil keeps the one in the world's Assets
	Lens    Lens         // nil lets the camera look where it likes
}

const cameraName, drawName = "camera", "draw"

// Systems returns "animation", which runs each tick, and "camera" and "draw", which run each frame
// in that order. The last two are the set "drawing".
func Systems(config Config) []arche.System {
	if config.Backend == nil {
		config.Backend = &Headless{Width: 1280, Height: 720}
	}
	withAtlas := func(setUp func(*arche.Scope) arche.Job) func(*arche.Scope) arche.Job {
		return func(s *arche.Scope) arche.Job {
			if config.Atlas != nil {
				arche.ReadResource[Assets](s).Atlas = config.Atlas // no job runs during set-up
			}
			return setUp(s)
		}
	}
	return []arche.System{
		{Name: "animation", Phase: arche.Upkeep, Priority: 900, Setup: withAtlas(setUpAnimation)},
		{Name: cameraName, Set: "drawing", Phase: arche.Output, Priority: -500, Setup: withAtlas(config.setUpCamera)},
		{Name: drawName, Set: "drawing", Phase: arche.Output, Priority: 1000, Setup: withAtlas(config.setUpDraw)},
	}
}
