package gallery

import (
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/input"
)

const startingCoins, coinsPerBar = 4, 10

// A keycap is the component of a box that lights up while its action is held.
type keycap struct{ Action string }

func (keycap) Traits() arche.Traits { return arche.Presentation }

// applySettings makes what is seen and heard follow the widgets, and the readouts follow the game.
// Doing that every frame, rather than in handlers, leaves nothing to redo after a load.
func applySettings(s *arche.Scope) arche.Job {
	q := s.Query()
	arche.Serial(q)
	var (
		g, in         = arche.ReadResource[gallery](s), arche.ReadResource[input.State](s)
		view          = arche.WriteResource[gpu.View](s)
		master, mixer = arche.WriteResource[audio.Master](s), arche.ReadResource[audio.Stats](s)

		sliders, checks  = arche.Lookup[ui.Slider](q), arche.Lookup[ui.Checkbox](q)
		labels, bars     = arche.LookupMut[ui.Label](q), arche.LookupMut[ui.Progress](q)
		cameras, sources = arche.LookupMut[gpu.Camera](q), arche.LookupMut[audio.Source](q)
		keycaps, boxes   = arche.Read[keycap](q), arche.Write[ui.Box](q)
	)
	s.Needs(q)
	theme := ui.DefaultTheme()
	return func(*arche.Chunk) {
		if view.Size.X > 0 && view.Size.Y > 0 {
			view.ScreenZoom = min(view.Size.X/viewWidth, view.Size.Y/viewHeight)
		}
		camera := cameras.Edit(g.Hero)
		*camera = gpu.Camera{Zoom: sliders.Get(g.Zoom).Value * view.ScreenZoom}
		view.Zoom = camera.Zoom // the camera has had its turn, in which it measured the view
		if checks.Get(g.Smooth).Checked {
			camera.Smoothing = 5
		}
		view.ShowColliders = checks.Get(g.Colliders).Checked

		master.Volume = sliders.Get(g.Volume).Value / 100
		fire := sources.Edit(g.Fire)
		if !checks.Get(g.Crackle).Checked {
			fire.Stop()
		} else if !fire.Playing {
			fire.Play()
		}

		held := (g.Coins+startingCoins-1)%coinsPerBar + 1
		bars.Edit(g.CoinBar).Value = float32(held) / coinsPerBar
		labels.Edit(g.CoinBar).Values = [4]float64{float64(held), coinsPerBar}
		labels.Edit(g.Pointer).Values = [4]float64{float64(in.Pointer.X), float64(in.Pointer.Y)}
		labels.Edit(g.Voices).Values[0] = float64(mixer.Voices)
		for c := range q.Chunks {
			for i, key := range keycaps.In(c) {
				boxes.In(c)[i].Color = theme.Control.Lerp(theme.Accent, in.Action(key.Action).Value)
			}
		}
	}
}
