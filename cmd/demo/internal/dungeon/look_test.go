package dungeon

import (
	"slices"
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

func TestCameraStartsOnTheHeroAndThenGlides(t *testing.T) {
	g := started(t, app.Config{})
	view, start := arche.Resource[gpu.View](g.World), g.at(g.run.Hero)
	if view.Center.X != start.X || view.Zoom != 3 {
		t.Fatalf("the hero is at %v, and the view at %v with zoom %v", start, view.Center, view.Zoom)
	}
	arche.Edit[sim.Transform](g.World, g.run.Hero).Position.X += 60
	g.frames(4)
	early := view.Center.X - start.X
	g.frames(120)
	if late := view.Center.X - start.X; early <= 0 || early > late/2 || geom.Abs(view.Center.X-g.at(view.Camera).X) > 0.01 {
		t.Errorf("the view moved by %v at first, and %v in the end", early, late)
	}
}

func TestHeroFacesTheAimAndShowsOnlyTheWeaponInHand(t *testing.T) {
	g := started(t, app.Config{})
	g.latch().Frame.Pointer = geom.Vec2{X: 0, Y: 384} // due left
	g.latch().Set(input.KeyS, 1)
	g.tap(input.Key2)
	hero := g.run.Hero
	if clip := g.World.Text(arche.Edit[gpu.Animation](g.World, hero).Clip); clip != "hero#walk" || !arche.Edit[gpu.Sprite](g.World, hero).FlipX {
		t.Errorf("the hero plays %s, and must walk facing left", clip)
	}
	for slot, weapon := range sim.Children(g.World, hero) {
		shown, offset := arche.Edit[gpu.Sprite](g.World, weapon).Tint.NRGBA().A > 0, g.at(weapon).Sub(g.at(hero))
		if shown != (slot == 1) || offset.X >= 0 || offset.Len() > 13 {
			t.Errorf("weapon %d is at %v; shown: %v", slot, offset, shown)
		}
	}
}

func TestWhatStandsLowerCoversTheHeroAndItsWeapon(t *testing.T) {
	g := started(t, app.Config{})
	var stack *gpu.Stack
	err := g.World.AddSystems(arche.System{Name: "probe", Phase: arche.Output, Setup: func(s *arche.Scope) arche.Job {
		stack = gpu.NewStack(s)
		return func(*arche.Chunk) {}
	}})
	if err != nil {
		t.Fatal(err)
	}
	g.latch().Frame.Pointer = geom.Vec2{X: 1000, Y: 384}
	g.frames(2)
	hero, gun := g.run.Hero, sim.Children(g.World, g.run.Hero)[0]
	for _, below := range []float32{-12, 12} {
		pillar := g.World.Clone(arche.Resource[rules.Kit](g.World).Pillar, arche.With(sim.AtPoint(g.at(hero).Add(geom.XY(0, below)))))
		g.frames(1)
		if stack.Above(pillar, hero) != (below > 0) || stack.Above(pillar, gun) != (below > 0) || !stack.Above(gun, hero) {
			t.Errorf("a pillar %v below the hero is drawn out of order", below)
		}
	}
}

func TestGatesRiseWhenARoomLocks(t *testing.T) {
	g := started(t, app.Config{})
	arche.Edit[sim.Transform](g.World, g.run.Hero).Position = level.Area(arche.Resource[level.Map](g.World).Rooms[1]).Center()
	g.frames(20)
	entities, gates := each[rules.Gate](g, false)
	for i, gate := range gates {
		if image := g.World.Text(arche.Edit[gpu.Sprite](g.World, entities[i]).Image); (image == "gate#2") != (gate.Room == 1) {
			t.Errorf("a gate of room %d shows %s", gate.Room, image)
		}
	}
}

func TestShotIsHeardAndStrikesSparks(t *testing.T) {
	var speaker audio.Memory
	g, stereo := started(t, app.Config{Sound: &speaker}), make([]float32, 9600)
	loudest := func() float32 {
		g.frames(1)
		speaker.Render(stereo)
		return slices.Max(stereo)
	}
	if loudest() < 0.01 {
		t.Error("there is no music")
	}
	music, _ := each[audio.Source](g, false)
	g.World.Despawn(music[0])
	for range 10 {
		loudest()
	}
	g.frames(200) // the notice fades
	quiet, stats := loudest(), arche.Resource[gpu.Stats](g.World)
	quads := stats.Quads
	g.tap(input.MouseLeft)
	if shot := loudest(); quiet > 0 || shot < 0.05 {
		t.Errorf("the peak is %v before the shot, and %v after", quiet, shot)
	}
	for bullets := []arche.Entity{{}}; len(bullets) > 0; bullets, _ = each[rules.Projectile](g, false) {
		g.frames(1)
	}
	if stats.Quads < quads+4 {
		t.Errorf("%d quads as the bullet strikes, and %d before", stats.Quads, quads)
	}
}
