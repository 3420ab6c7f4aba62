package city

import (
	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim/geom"
)

func models() [kinds]art.Model {
	return [...]art.Model{
		person: art.Person(), dog: art.Dog(), pigeon: art.Pigeon(),
		car: art.Car(), bus: art.Bus(), cab: art.Cab(), carriage: art.Carriage(),
	}
}

// A wardrobe holds every look that an agent can have.
type wardrobe struct {
	outfits         [kinds][]outfit // by coat
	lowered, raised art.Clip
	glow            arche.Name
}

type outfit struct {
	clips [states][activities]art.Clip
	size  geom.Vec2
	far   gpu.Color // of the spot that stands for it from far off
}

func newWardrobe(a *app.App) (w *wardrobe, err error) {
	w = &wardrobe{glow: a.World.Name(art.Glow)}
	for k, model := range models() {
		if w.outfits[k], err = outfitsOf(a, kind(k), model); err != nil {
			return nil, err
		}
	}
	model := art.Pantograph()
	if err = model.Add(a.Atlas); err != nil {
		return nil, err
	}
	if w.lowered, err = model.Clip(a.Atlas, a.World, 0, "lowered"); err != nil {
		return nil, err
	}
	w.raised, err = model.Clip(a.Atlas, a.World, 0, "raised")
	return w, err
}

func outfitsOf(a *app.App, k kind, model art.Model) (outfits []outfit, err error) {
	if err = model.Add(a.Atlas); err != nil {
		return nil, err
	}
	manners := allManners()[k]
	for coat := range model.Coats() {
		o := outfit{size: model.Size, far: farColour(k, model.Coat(coat))}
		for state := range manners {
			for activity, m := range manners[state] {
				if o.clips[state][activity], err = model.Clip(a.Atlas, a.World, coat, m.move); err != nil {
					return nil, err
				}
			}
		}
		outfits = append(outfits, o)
	}
	return outfits, nil
}

func farColour(k kind, coat gpu.Color) gpu.Color {
	switch k {
	case car, bus:
		return coat.Lerp(art.Hex(0xffd98a), 0.7)
	case cab, carriage:
		return art.Shade(coat, 0.7)
	}
	return coat
}

// clip returns the animation that an agent's state and activity choose.
func (w *wardrobe) clip(a agent, status interp.DrawnStatus) *art.Clip {
	return &w.outfits[a.Kind][a.Coat].clips[status.State][status.Activity]
}
