// Package look is how the dungeon looks and sounds. It reads the rules' state and events, and the
// rules know nothing of it.
package look

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/particle"
	"example.com/throng/sim/geom"
)

// The layers that are painted on. Paint covers the sprites of its own layer, so walls hide the edges
// of the pools and marks that lie at -3. Creatures stand at 0, and what flies is at 1.
const (
	floorLayer = -4
	wallLayer  = -3
	shadeLayer = -2 // the last that is lit; creatures stay bright, to be easy to follow
	haloLayer  = -1
	glowLayer  = 2

	// Only the light pass sees these.
	lightLayer    = 10
	occluderLayer = 11
)

// Systems returns the tick systems, which pose sprites and turn events into splashes, and the frame
// systems, which paint everything that is not an entity.
func Systems() []arche.System {
	return []arche.System{
		{Name: "wielding", Phase: arche.Physics, After: []string{"motion"}, Before: []string{"hierarchy"}, Setup: setUpWielding},
		{Name: "cues", Phase: arche.Upkeep, After: []string{"rooms"}, Before: []string{"remains"}, Setup: setUpCues},
		{Name: "figures", Phase: arche.Upkeep, After: []string{"levels"}, Before: []string{"animation"}, Setup: setUpFigures},
		{Name: "props", Phase: arche.Upkeep, After: []string{"levels"}, Before: []string{"animation"}, Setup: setUpProps},
		{Name: "eye", Phase: arche.Upkeep, After: []string{"levels"}, Setup: setUpEye},

		{Name: "framing", Phase: arche.Output, After: []string{"sample"}, Before: []string{"camera"}, Priority: -600, Setup: setUpFraming},
		{Name: "terrain", Phase: arche.Output, After: []string{"camera"}, Setup: setUpTerrain},
		{Name: "light", Phase: arche.Output, After: []string{"terrain"}, Setup: setUpLight},
		{Name: "auras", Phase: arche.Output, After: []string{"light"}, Setup: setUpAuras},
		{Name: "sparks", Phase: arche.Output, After: []string{"auras"}, Setup: setUpSparks},
		particle.System(),
	}
}

// around returns the rectangle of the given size with its middle at p.
func around(p geom.Vec3, width, height float32) gpu.Rect {
	return gpu.Rect{X: p.X - width/2, Y: p.Y - height/2, Width: width, Height: height}
}

// frames looks up every frame of a sheet, for painting. A missing sheet fails the system's set-up.
func frames(s *arche.Scope, sheet string) (regions []atlas.Region) {
	art := arche.WriteResource[gpu.Assets](s).Atlas
	clip, err := art.Clip(sheet)
	for i := 0; err == nil && i < len(clip.Frames); i++ {
		var region atlas.Region
		region, err = art.Region(clip.Frames[i].Image)
		regions = append(regions, region)
	}
	if err != nil {
		s.Fail(err)
	}
	return regions
}
