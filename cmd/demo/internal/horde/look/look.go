// Package look shows the horde's game: sprites, the camera, light and particles. All of it is presentation,
// which the rules' entities are dressed in, so it changes no hash and is in no save.
package look

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/gpu"
	"example.com/throng/gpu/particle"
)

// The draw layers. The map's are below figureLayer, and all up to that are lit.
const (
	figureLayer = iota
	emberLayer
	glowLayer
	// MarkLayer is for what is painted over the scene, such as a cursor.
	MarkLayer
	lightLayer
)

// Options are the player's tastes. They may change at any time.
type Options struct {
	Lights, Shake bool
}

// Install adds the systems that show a game, as the player in the seat that seat returns sees it.
func Install(w *arche.World, seat func() int, options *Options) error {
	dress(w)
	arche.KeepResource[gpu.View](w)
	output := func(name string, setup func(*arche.Scope) arche.Job) arche.System {
		return arche.System{Name: name, Phase: arche.Output, After: []string{"eye"}, Setup: setup}
	}
	return w.AddSystems(
		arche.System{
			Name: "eye", Phase: arche.Output, After: []string{"camera"}, Before: []string{"input-pointer"}, RealTime: true,
			Setup: (&eye{seat: seat, options: options, step: firstStep}).setUp,
		},
		output("foe-sprites", setUpFoes), output("hero-sprites", setUpHeroes), output("structure-sprites", setUpStructures),
		output("shot-sprites", setUpShots), output("ember-sprites", setUpEmbers), output("beacon-flame", setUpFlame),
		output("effects", setUpEffects), output("light", (&lights{options: options}).setUp),
		particle.System(),
	)
}

// PlayerColor returns the colour of a seat's cloak.
func PlayerColor(seat int) gpu.Color {
	return [rules.MaxPlayers]gpu.Color{gpu.RGB(90, 180, 255), gpu.RGB(255, 176, 64), gpu.RGB(88, 216, 144), gpu.RGB(255, 136, 184)}[seat]
}

// Picture returns the name of a structure's image.
func Picture(kind rules.Blueprint) string {
	return [rules.Blueprints]string{"figures.json#wall", "figures.json#ballista", "figures.json#coil", "figures.json#mortar"}[kind]
}
