package hud

import (
	"cmp"
	"image"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/look"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
	"example.com/throng/sim/tile"
)

// tool builds and sells, on the cell under the pointer or on the one ahead of the hero.
type tool struct {
	kind rules.Blueprint
	cell image.Point
	// byMouse is set when the mouse moves, and cleared by the keys that build and sell.
	byMouse bool
	pointer geom.Vec2
	// worked is the last cell of a stroke. A button that is held works each cell once.
	worked   image.Point
	stroking bool
}

func (h *HUD) toolInUse(clock *arche.GameClock) bool {
	return !h.Covered && !clock.Paused && h.night.Outcome == rules.Undecided && h.night.Players[h.seat()].Standing()
}

func (h *HUD) setUpTool(s *arche.Scope) arche.Job {
	game, boxes := h.app.World, arche.Lookup[ui.Box](s)
	in, latch := arche.ReadResource[input.State](s), arche.Resource[input.Latch](game)
	clock, view := arche.Resource[arche.GameClock](game), arche.Resource[gpu.View](game)
	return func(*arche.Chunk) {
		if !h.toolInUse(clock) {
			return
		}
		t, pointer := &h.tool, in.Pointer.Scale(1/screenZoom(view))
		for kind := range rules.Blueprints {
			clicked := in.Pressed(input.MouseLeft) && boxes.Get(h.slots[kind]).Rect().Contains(pointer)
			if clicked || in.Pressed(input.Key1+input.Button(kind)) {
				t.kind = kind
			}
		}
		if in.Action("next").Pressed {
			t.kind = (t.kind + 1) % rules.Blueprints
		}
		if err := t.work(in, latch, &h.night.Players[h.seat()]); err != nil {
			s.Warn(err)
		}
	}
}

func (t *tool) work(in *input.State, game *input.Latch, p *rules.Player) error {
	mouse := func(b input.Button) bool { return !in.OverUI && (in.Pressed(b) || in.Held(b) && t.stroking) }
	key := func(action string) bool { return in.Action(action).Pressed || in.Action(action).Held }
	moved := in.Pointer != t.pointer && t.pointer != geom.Vec2{} // a pointer's first sighting is no move
	t.byMouse = (t.byMouse || moved || mouse(input.MouseLeft) || mouse(input.MouseRight)) && !key("build") && !key("sell")
	t.pointer, t.cell = in.Pointer, rules.CellAt(p.At.Add(p.Facing.Scale(1.25*rules.CellSize)))
	if t.byMouse {
		t.cell = rules.CellAt(in.World.Vec3())
	}
	build, sell := mouse(input.MouseLeft) || key("build"), mouse(input.MouseRight) || key("sell")
	stroking := t.stroking
	t.stroking = build || sell
	switch {
	case !t.stroking:
		return nil
	case !stroking:
		t.worked = t.cell
	case t.cell != t.worked && (sell || t.kind == rules.Wall): // a stroke of towers would spend a fortune
		t.worked = toward(t.worked, t.cell)
	default:
		return nil
	}
	if sell {
		return input.Issue(game, 0, rules.Sell{Cell: t.worked})
	}
	return input.Issue(game, 0, rules.Build{Kind: t.kind, Cell: t.worked})
}

// toward takes one step along a row or a column, so that a quick stroke leaves no gap.
func toward(from, to image.Point) image.Point {
	if gap := to.Sub(from); gap.X*gap.X > gap.Y*gap.Y {
		return from.Add(image.Pt(cmp.Compare(gap.X, 0), 0))
	}
	return from.Add(image.Pt(0, cmp.Compare(to.Y, from.Y)))
}

// setUpCursor shows where the tool would build, whether it could, and how far a tower there would reach.
func (h *HUD) setUpCursor(s *arche.Scope) arche.Job {
	canvas, maps, clock := arche.WriteResource[gpu.Canvas](s), arche.Lookup[tile.Map](s), arche.ReadResource[arche.GameClock](s)
	assets := arche.WriteResource[gpu.Assets](s)
	return func(*arche.Chunk) {
		if !h.toolInUse(clock) {
			return
		}
		t, hero, p := &h.tool, &h.night.Players[h.seat()], canvas.World(look.MarkLayer)
		at, color := rules.Center(t.cell).Vec2(), alarm
		switch {
		case !hero.Reaches(t.cell):
			p.Circle(hero.At.Vec2(), rules.BuildReach, gpu.Style{Color: gpu.Color{}.Fade(0.12), Outline: 1})
		case h.field.Vacant(*maps.Get(h.field.Map), t.cell) && h.night.Gold >= h.night.Price(t.kind):
			color = gpu.RGB(150, 255, 160)
			p.Circle(at, t.kind.Reach(), gpu.Style{Color: color.Fade(0.25), Outline: 1})
			if ghost, err := assets.Region(look.Picture(t.kind)); err == nil && t.byMouse {
				p.Image(ghost, gpu.Rect{X: at.X - 9, Y: at.Y - 16, Width: 18, Height: 24}, gpu.Style{Color: gpu.Color{}.Fade(0.55)})
			}
		}
		const side = rules.CellSize
		p.Box(gpu.Rect{X: at.X - side/2, Y: at.Y - side/2, Width: side, Height: side}, gpu.Style{Color: color.Fade(0.6), Outline: 1, Radius: 2})
	}
}
