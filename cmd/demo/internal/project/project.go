// Package project holds the systems that a project run by the demo may ask for.
package project

import (
	"errors"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// Constructors returns the systems by name.
func Constructors() app.Constructors {
	return app.Constructors{"scene-keys": sceneKeys, "steering": steering, "impact-sound": impactSound}
}

// SceneKey is a component that changes scene when a key is pressed while its own scene is on top.
// With no scene to switch to or push, it pops.
type SceneKey struct {
	Key          input.Button
	Switch, Push arche.Name
}

func (k SceneKey) change() app.SceneChange {
	switch {
	case !k.Switch.IsZero():
		return app.Switch(k.Switch)
	case !k.Push.IsZero():
		return app.Push(k.Push)
	}
	return app.Pop()
}

func sceneKeys(app.Settings) (arche.System, error) {
	return arche.System{Phase: arche.Input, Setup: func(s *arche.Scope) arche.Job {
		keys, owners := arche.Read[SceneKey](s), arche.Read[app.Owner](s)
		in, scenes := arche.ReadResource[input.State](s), arche.ReadResource[app.Scenes](s)
		changes := arche.Emit[app.SceneChange](s)
		return func(c *arche.Chunk) {
			for i, key := range keys.In(c) {
				if in.Pressed(key.Key) && owners.In(c)[i].Scene == scenes.Current() {
					changes.Send(c, key.change())
				}
			}
		}
	}}, nil
}

// Steered tags the entities that the arrow keys move.
type Steered struct{}

func steering(settings app.Settings) (arche.System, error) {
	config := struct{ Speed float32 }{Speed: 200}
	if err := settings.Decode(&config); err != nil {
		return arche.System{}, err
	}
	return arche.System{Phase: arche.Input, Setup: func(s *arche.Scope) arche.Job {
		arche.Require[Steered](s)
		velocities, in := arche.Write[sim.Velocity](s), arche.ReadResource[input.State](s)
		return func(c *arche.Chunk) {
			way := geom.XY(in.Value(input.KeyRight)-in.Value(input.KeyLeft), in.Value(input.KeyDown)-in.Value(input.KeyUp))
			for i := range c.Len() {
				velocities.In(c)[i].Linear = way.Unit().Scale(config.Speed)
			}
		}
	}}, nil
}

// impactSound plays a sound for each new contact.
func impactSound(settings app.Settings) (arche.System, error) {
	var sound audio.Play
	if err := settings.Decode(&sound); err != nil {
		return arche.System{}, err
	}
	if sound.Sound.IsZero() {
		return arche.System{}, errors.New(`its settings need a "sound"`)
	}
	return arche.System{Setup: func(s *arche.Scope) arche.Job {
		impacts, sounds := arche.Listen[collide.Enter](s), arche.Emit[audio.Play](s)
		return func(c *arche.Chunk) {
			for range impacts.Events() {
				sounds.Send(c, sound)
			}
		}
	}}, nil
}
