package gpu

import (
	"cmp"
	"errors"
)

// Lighting darkens a picture and adds 2D lights and shadows to it. Keep one, and add its [Lighting.Passes]
// to the [Pipeline]. A change to its fields shows in the next frame.
type Lighting struct {
	// Ambient is the light that is everywhere. The zero value, white, leaves nothing for lights to add.
	Ambient Color
}

// The targets and materials that lighting adds.
const (
	lightMap      = "light map"
	wallMap       = "wall map"
	lightMaterial = "light"
	wallsMaterial = "shadowed-light"
	lightingName  = "lighting"

	// lightScale is the maps' resolution. Light is soft, so more only costs time; with much less,
	// shadows' edges crawl as the view moves.
	lightScale = 0.25
)

// Passes returns passes that light whatever was drawn before them, and adds to p the targets and
// materials that they use. They have the View, the Target and the Area of lit, which is the pass that
// drew the scene.
//
// lights and walls are sets of layers. Each sprite, shape or particle on one of the first is a light: its
// colour fades from its middle to nothing at its edge. Whatever is opaque and in view on one of the second
// casts shadows.
func (l *Lighting) Passes(p *Pipeline, lit Pass, lights, walls Layers) ([]Pass, error) {
	if t := p.target(lit.Target); t != nil && !t.followsWindow() {
		return nil, errors.New("gpu: lights can't be drawn into a target of fixed size; light one that follows the window")
	}
	var passes []Pass
	shine := Pass{View: lit.View, Target: lightMap, Area: lit.Area, World: lights, Material: lightMaterial}
	err := cmp.Or(p.AddTarget(lightMap, Target{Scale: lightScale}), AddMaterial(p, lightingName, lightingName, l))
	if walls != (Layers{}) {
		passes, shine.Material = []Pass{{View: lit.View, Target: wallMap, Area: lit.Area, World: walls}}, wallsMaterial
		err = cmp.Or(err, p.AddTarget(wallMap, Target{Scale: lightScale}),
			AddMaterial(p, wallsMaterial, wallsMaterial, &struct{ Walls Texture }{wallMap}))
	}
	if err != nil {
		return nil, err
	}
	return append(passes, shine, Pass{
		View: lit.View, Target: lit.Target, Area: lit.Area,
		Image: lightMap, Style: Style{Blend: Multiply, Smooth: true}, Material: lightingName,
	}), nil
}
