package particle

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/message"
	"example.com/throng/sim/geom"
)

// Presets is the resource that holds emitters with no entity, for a [Burst] to name. Use them for
// one-off effects, such as sparks where a shot lands. Unlike an entity, a preset is in no hash or save, so
// a game can gain one and still play its old recordings.
type Presets struct{ named map[arche.Name]*preset }

type preset struct {
	emitter Emitter
	layer   int8
}

// Traits keeps presets out of hashes, snapshots and saves.
func (*Presets) Traits() arche.Traits { return arche.External }

// Set adds a preset whose particles lie over the sprites of a layer, in place of any of that name. Its
// Rate is not used.
func (p *Presets) Set(name arche.Name, emitter Emitter, layer int8) error {
	if err := emitter.Validate(); err != nil {
		return err
	}
	if p.named == nil {
		p.named = map[arche.Name]*preset{}
	}
	p.named[name] = &preset{emitter, layer}
	return nil
}

// presetSwarm returns the swarm that a preset's bursts go into, or nil after a warning.
func (sys *system) presetSwarm(name arche.Name) *swarm {
	p, s := sys.presets.named[name], sys.byPreset[name]
	if p == nil {
		sys.scope.Warn(message.Errorf("particle: a burst names the preset %q, which is not there; add it with Presets.Set", sys.scope.Text(name)))
		return nil
	}
	if s == nil {
		s = &swarm{random: arche.NewRand(sys.random.Uint64())}
		sys.swarms = append(sys.swarms, s)
		sys.byPreset[name] = s
	}
	if !s.seen {
		over := gpu.QuadRun{Layer: p.layer, YSort: true, Y: float32(math.Inf(1))}
		s.update(&p.emitter, place{right: geom.Vec2{X: 1}, down: geom.Vec2{Y: 1}, run: over})
	}
	return s
}
