package look

import (
	"math"
	"strconv"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/gpu"
	"example.com/throng/gpu/particle"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

const glow = "glow.png"

func dress(w *arche.World) {
	blank, moving, upright := arche.With(gpu.Sprite{}), arche.With(interp.History{}), arche.With(gpu.Order{YSort: true})
	footed := func(y float32) arche.Value { return arche.With(gpu.Anchor{Point: geom.Vec2{Y: y}}) }
	arche.Dress[rules.Foe](w, blank, moving, upright, footed(0.15))
	arche.Dress[rules.Hero](w, blank, moving, arche.With(gpu.Order{Layer: emberLayer, YSort: true}), footed(0.25))
	arche.Dress[rules.Structure](w, blank, upright, footed(1.0/6))
	arche.Dress[rules.Shot](w, blank, moving, arche.With(gpu.Order{Layer: glowLayer}))
	arche.Dress[rules.Ember](w, blank, moving, arche.With(gpu.Order{Layer: emberLayer}))
	arche.Dress[rules.Beacon](w, arche.With(gpu.Sprite{Image: w.Name("beacon.png")}), upright, footed(0.05))
	arche.Dress[rules.Torch](w, arche.With(gpu.Sprite{Image: w.Name("figures.json#torch")}), upright, footed(0.4))
}

// frames returns the names of n frames of a sheet.
func frames(s *arche.Scope, sheet string, first, n int) (names []arche.Name) {
	for i := range n {
		names = append(names, s.Name(sheet+"#"+strconv.Itoa(first+i)))
	}
	return names
}

// setUpFoes animates by the tick and the entity's number, which costs a foe no memory.
func setUpFoes(s *arche.Scope) arche.Job {
	const flashTicks, strideTicks = 4, 10
	horde, velocities, sprites := arche.Read[rules.Foe](s), arche.Read[sim.Velocity](s), arche.Write[gpu.Sprite](s)
	night := arche.ReadResource[rules.Night](s)
	hound, brute := frames(s, "small.json", 4, 2), frames(s, "figures.json", 0, 2)
	looks := [rules.Breeds][2][]arche.Name{ // two hues of each
		rules.Crawler: {frames(s, "small.json", 0, 2), frames(s, "small.json", 2, 2)},
		rules.Hound:   {hound, hound},
		rules.Brute:   {brute, brute},
	}
	return func(c *arche.Chunk) {
		entities, moves, shown := c.Entities(), velocities.In(c), sprites.In(c)
		for i, foe := range horde.In(c) {
			n, sprite := entities[i].Index(), &shown[i]
			sprite.Image = looks[foe.Breed][n%2][(uint32(c.Tick())+n*7)/strideTicks%2]
			sprite.FlipX, sprite.Blend = moves[i].Linear.X < 0, gpu.Alpha
			if foe.HitAt > 0 && night.Ticks-int(foe.HitAt) < flashTicks && night.Outcome == rules.Undecided {
				sprite.Blend = gpu.Additive
			}
		}
	}
}

func setUpHeroes(s *arche.Scope) arche.Job {
	const poses, strideTicks = 3, 7 // standing, and two of walking
	arche.Serial(s)
	heroes, velocities, places := arche.Read[rules.Hero](s), arche.Read[sim.Velocity](s), arche.Read[interp.Pose](s)
	sprites, night, canvas := arche.Write[gpu.Sprite](s), arche.ReadResource[rules.Night](s), arche.WriteResource[gpu.Canvas](s)
	names := frames(s, "figures.json", 2, poses*rules.MaxPlayers)
	return func(c *arche.Chunk) {
		for i, hero := range heroes.In(c) {
			p, pose, at := &night.Players[hero.Player], 0, places.In(c)[i].Position.Vec2()
			if velocities.In(c)[i].Linear != (geom.Vec3{}) {
				pose = 1 + int(c.Tick()/strideTicks%2)
			}
			sprite := gpu.Sprite{Image: names[poses*hero.Player+pose], FlipX: p.Facing.X < 0}
			if p.Biters > 0 && c.Tick()%8 < 4 {
				sprite.Tint = gpu.RGB(255, 90, 90)
			}
			sprites.In(c)[i] = sprite
			canvas.World(figureLayer).Circle(at, 9, gpu.Style{Color: PlayerColor(hero.Player), Outline: 1})
			if p.Health < rules.HeroHealth {
				paintBar(canvas, at.Sub(geom.Vec2{Y: 14}), p.Health/rules.HeroHealth)
			}
		}
	}
}

func paintBar(canvas *gpu.Canvas, at geom.Vec2, full float32) {
	const width = 14
	p, full := canvas.World(MarkLayer), max(full, 0)
	p.Box(gpu.Rect{X: at.X - width/2 - 0.5, Y: at.Y - 0.5, Width: width + 1, Height: 3}, gpu.Style{Color: gpu.RGB(20, 15, 30)})
	p.Box(gpu.Rect{X: at.X - width/2, Y: at.Y, Width: width * full, Height: 2}, gpu.Style{Color: gpu.RGB(255, 70, 60).Lerp(gpu.RGB(130, 240, 110), full)})
}

func setUpStructures(s *arche.Scope) arche.Job {
	const scratched = 0.15 // the wear from which a bar shows
	arche.Serial(s)
	structures, places, sprites := arche.Read[rules.Structure](s), arche.Read[sim.Transform](s), arche.Write[gpu.Sprite](s)
	canvas := arche.WriteResource[gpu.Canvas](s)
	var names [rules.Blueprints]arche.Name
	for kind := range rules.Blueprints {
		names[kind] = s.Name(Picture(kind))
	}
	return func(c *arche.Chunk) {
		for i, structure := range structures.In(c) {
			sprites.In(c)[i].Image = names[structure.Kind]
			if structure.Wear > scratched {
				paintBar(canvas, places.In(c)[i].Position.Vec2().Add(geom.Vec2{Y: 4}), 1-structure.Wear)
			}
		}
	}
}

func setUpShots(s *arche.Scope) arche.Job {
	shots, sprites := arche.Read[rules.Shot](s), arche.Write[gpu.Sprite](s)
	bolt := gpu.Sprite{Image: s.Name(glow), Size: geom.Vec2{X: 30, Y: 7}, Tint: gpu.RGB(255, 245, 190), Blend: gpu.Additive, Smooth: true}
	shell := gpu.Sprite{Image: s.Name(glow), Size: geom.Vec2{X: 22, Y: 16}, Tint: gpu.RGB(255, 150, 70), Blend: gpu.Additive, Smooth: true}
	return func(c *arche.Chunk) {
		for i, shot := range shots.In(c) {
			sprites.In(c)[i] = bolt
			if shot.Burst > 0 {
				sprites.In(c)[i] = shell
			}
		}
	}
}

func setUpEmbers(s *arche.Scope) arche.Job {
	const fadeSeconds, twinkleTicks = 4, 12
	arche.Require[rules.Ember](s)
	lifetimes, sprites, names := arche.Read[sim.Lifetime](s), arche.Write[gpu.Sprite](s), frames(s, "small.json", 6, 2)
	return func(c *arche.Chunk) {
		for i, life := range lifetimes.In(c) {
			twinkle := (uint32(c.Tick()) + c.Entities()[i].Index()) / twinkleTicks % 2
			sprites.In(c)[i] = gpu.Sprite{Image: names[twinkle], Tint: gpu.Color{}.Fade(min(float32(life.Seconds)/fadeSeconds, 1))}
		}
	}
}

// setUpFlame feeds the torches, and the beacon as far as it has health. Bursts, unlike an emitter on the
// entity, can lie on another layer than its sprite, and so stay bright.
func setUpFlame(s *arche.Scope) arche.Job {
	const beaconRate, torchRate = 130, 24 // particles a second
	torches, bursts := s.Query(), arche.Emit[particle.Burst](s)
	arche.Require[rules.Torch](torches)
	places, night, field := arche.Read[sim.Transform](torches), arche.ReadResource[rules.Night](s), arche.ReadResource[rules.Field](s)
	fire := particle.Emitter{
		Image: s.Name(glow), Smooth: true, Blend: gpu.Additive, Direction: -math.Pi / 2, Spread: 0.5, SizeCurve: []float32{0.8, 1, 0.2},
		Colors: []gpu.Color{gpu.RGB(255, 220, 130), gpu.RGB(255, 130, 40), gpu.RGBA(200, 40, 30, 0)},
	}
	blaze, flicker := fire, fire
	blaze.Area, blaze.Size, blaze.Speed, blaze.Lifetime = geom.Vec2{X: 18, Y: 6}, particle.Between(10, 22), particle.Between(20, 60), particle.Between(0.4, 1)
	flicker.Size, flicker.Speed, flicker.Lifetime = particle.Between(7, 11), particle.Between(10, 22), particle.Between(0.3, 0.6)
	great, small := preset(s, "blaze", blaze), preset(s, "flicker", flicker)
	dice := arche.NewRand(1)
	count := func(mean float32) int { return int(mean + dice.Float32()) }
	return func(c *arche.Chunk) {
		if night.Beacon > 0 {
			rate := beaconRate * (0.2 + 0.8*night.Beacon/rules.BeaconHealth)
			bursts.Send(c, particle.Burst{Preset: great, Count: count(rate * c.Dt()), At: field.Home.Vec2().Sub(geom.Vec2{Y: 12})})
		}
		for chunk := range torches.Chunks {
			for _, place := range places.In(chunk) {
				bursts.Send(c, particle.Burst{Preset: small, Count: count(torchRate * c.Dt()), At: place.Position.Vec2().Sub(geom.Vec2{Y: 7})})
			}
		}
	}
}

func preset(s *arche.Scope, name string, emitter particle.Emitter) arche.Name {
	s.Fail(arche.WriteResource[particle.Presets](s).Set(s.Name(name), emitter, glowLayer))
	return s.Name(name)
}
