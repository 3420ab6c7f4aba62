package look

import (
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/art"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

const torchReach = 8 // tiles

// setUpLight puts the engine's light pass between the stonework and the creatures. Each frame it paints
// the torches' lights, and what casts shadows.
func setUpLight(s *arche.Scope) arche.Job {
	pipeline, gloom := arche.WriteResource[gpu.Pipeline](s), &gpu.Lighting{Ambient: gpu.RGB(108, 116, 160)}
	lighting, err := gloom.Passes(pipeline, gpu.Pass{}, gpu.Layers{}.With(lightLayer), gpu.Layers{}.With(occluderLayer))
	s.Fail(err)
	lit := gpu.Pass{World: gpu.LayerRange(floorLayer, shadeLayer)}
	bright := gpu.Pass{World: gpu.LayerRange(shadeLayer+1, math.MaxInt8).Without(lightLayer, occluderLayer), Screen: gpu.AllLayers()}
	pipeline.Passes = slices.Concat([]gpu.Pass{lit}, lighting, []gpu.Pass{bright})

	solid, err := arche.WriteResource[gpu.Assets](s).Atlas.Region(atlas.White)
	s.Fail(err)
	m, view, canvas := arche.ReadResource[level.Map](s), arche.ReadResource[gpu.View](s), arche.WriteResource[gpu.Canvas](s)
	return func(c *arche.Chunk) {
		for p := range level.Tiles(inView(m, view, torchReach)) {
			switch foot := level.Center(p).Vec2(); {
			case m.At(p) == level.Torch:
				flame := gpu.RGBA(170, 98, 12, uint8(224+art.Noise(p.X, p.Y, int(c.Tick())/6)/8))
				canvas.World(lightLayer).Circle(foot.Add(geom.Vec2{Y: level.TileSize * 0.7}), torchReach*level.TileSize, gpu.Style{Color: flame})
			case m.At(p) == level.Pillar:
				canvas.World(occluderLayer).Circle(foot, level.TileSize*0.45, gpu.Style{})
			case !ground(m, p) && !facing(m, p): // a wall's face is lit as the floor at its foot is
				canvas.World(occluderLayer).Image(solid, square(p), gpu.Style{})
			}
		}
	}
}
