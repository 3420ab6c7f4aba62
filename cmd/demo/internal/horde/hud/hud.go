// Package hud is the horde's display of numbers, its minimap and its building tool. They are this player's
// own, so the widgets live in the app's local world, and the tool only issues commands.
package hud

import (
	"errors"
	"fmt"
	"math"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/look"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/geom"
)

var (
	gold  = gpu.RGB(255, 205, 90)
	alarm = gpu.RGB(255, 95, 85)
	dim   = gpu.RGB(150, 148, 175)
)

// Theme returns the style of the HUD and the menus.
func Theme() ui.Theme {
	t := ui.DefaultTheme()
	t.Panel, t.Border, t.Control, t.Accent = gpu.RGBA(18, 15, 32, 228), gpu.RGB(78, 68, 112), gpu.RGB(46, 40, 72), gpu.RGB(214, 128, 44)
	return t
}

// A HUD shows the game to the player in one seat.
type HUD struct {
	// Hidden hides it. Covered says that a menu lies over it, so that the tool and the advice are put away.
	Hidden, Covered bool
	// Notice, unless it is empty, takes the place of the game's own.
	Notice string

	app      *app.App
	seat     func() int
	night    *rules.Night
	settings *rules.Settings
	field    *rules.Field
	tool     tool
	minimap  minimap

	root, clock, horde, beacon, level, purse, health, nova, notice arche.Entity
	slots, prices                                                  [rules.Blueprints]arche.Entity
}

// Install adds a HUD to an app that has a local world.
func Install(a *app.App, seat func() int) (*HUD, error) {
	h := &HUD{
		app: a, seat: seat, night: arche.Resource[rules.Night](a.World),
		settings: arche.Resource[rules.Settings](a.World), field: arche.Resource[rules.Field](a.World),
	}
	h.spawn(a.Local)
	return h, errors.Join(
		a.Local.AddSystems(
			arche.System{Name: "tool", Setup: h.setUpTool},
			arche.System{Name: "hud", Phase: arche.Output, Before: []string{"ui-layout"}, Setup: h.setUpWidgets},
		),
		a.World.AddSystems(
			arche.System{Name: "cursor", Phase: arche.Output, After: []string{"input-pointer"}, Setup: h.setUpCursor},
			arche.System{Name: "minimap", Phase: arche.Output, After: []string{"input-pointer"}, Setup: h.setUpMinimap},
		))
}

func (h *HUD) spawn(w *arche.World) {
	h.root = ui.Spawn(w, arche.Entity{}, arche.With(ui.Box{}), arche.With(Theme()))
	panel := func(box ui.Box, layout ui.Layout) arche.Entity {
		return ui.Spawn(w, h.root, arche.With(box), arche.With(ui.Panel{Layout: layout, Padding: 8, Spacing: 5, Framed: true}))
	}
	bar := func(parent arche.Entity, color gpu.Color, text string) arche.Entity {
		return ui.Spawn(w, parent, arche.With(ui.Box{Color: color}), arche.With(ui.Progress{}), arche.With(ui.Label{Text: text, Size: 14, Shadow: true}))
	}
	text := func(parent arche.Entity, box ui.Box, label ui.Label) arche.Entity {
		label.AlignX, label.Shadow = ui.Center, true
		return ui.Spawn(w, parent, arche.With(box), arche.With(label))
	}
	top := geom.Vec2{X: 0.5}
	timer := panel(ui.Box{Anchor: top, Y: margin, Width: 150, Height: 74}, ui.Absolute)
	h.clock = text(timer, ui.Box{Anchor: top, Y: -6}, ui.Label{Text: "{}:{}{}", Size: 36})
	h.horde = text(timer, ui.Box{Anchor: top, Y: 36}, ui.Label{Text: "{,} foes", Size: 18, Color: gpu.RGB(225, 180, 255)})
	h.notice = text(h.root, ui.Box{Anchor: top, Y: 96}, ui.Label{Size: 22, Color: gold})

	team := panel(ui.Box{X: margin, Y: margin, Width: 230, Height: 96}, ui.Vertical)
	h.beacon, h.level = bar(team, gpu.RGB(214, 110, 36), "Beacon {,}"), bar(team, gpu.RGB(128, 84, 200), "Level {}")
	h.purse = text(team, ui.Box{}, ui.Label{Text: "{,} gold   ·   {,} slain", Color: gold})

	own := panel(ui.Box{Anchor: geom.Vec2{Y: 1}, X: margin, Y: -margin, Width: 230, Height: 68}, ui.Vertical)
	h.health, h.nova = bar(own, gpu.RGB(190, 56, 70), "Health {}"), bar(own, gpu.RGB(56, 124, 200), "Nova")

	tools := ui.Spawn(w, h.root, arche.With(ui.Box{Anchor: geom.Vec2{X: 0.5, Y: 1}, Y: -margin, Width: 520, Height: 60}),
		arche.With(ui.Panel{Layout: ui.Horizontal, Spacing: 6}))
	for kind := range rules.Blueprints {
		slot := ui.Spawn(w, tools, arche.With(ui.Panel{Framed: true}))
		ui.Spawn(w, slot, arche.With(ui.Box{X: 4, Y: 3, Width: 36, Height: 48}), arche.With(gpu.Sprite{Image: w.Name(look.Picture(kind)), Size: geom.Vec2{X: 36}}))
		text(slot, ui.Box{X: 46, Y: 9}, ui.Label{Text: fmt.Sprint(int(kind)+1, " ", kind), Size: 15})
		h.slots[kind], h.prices[kind] = slot, text(slot, ui.Box{X: 46, Y: 31}, ui.Label{Text: "{} gold", Size: 14})
	}
}

// margin is the room between the HUD and the window's edge.
const margin = 12

// screenZoom scales what is laid out for 1280 by 720 to the window.
func screenZoom(view *gpu.View) float32 { return max(min(view.Size.X/1280, view.Size.Y/720), 0.25) }

// setUpWidgets copies the game's numbers into the widgets. The local world's frame runs with no system of
// the game's beside it, so it may read that world's resources.
func (h *HUD) setUpWidgets(s *arche.Scope) arche.Job {
	labels, bars, boxes := arche.LookupMut[ui.Label](s), arche.LookupMut[ui.Progress](s), arche.LookupMut[ui.Box](s)
	view, gameView := arche.WriteResource[gpu.View](s), arche.Resource[gpu.View](h.app.World)
	show := func(e arche.Entity, values ...int) {
		for i, v := range values {
			labels.Edit(e).Values[i] = float64(v)
		}
	}
	return func(*arche.Chunk) {
		n, p := h.night, &h.night.Players[h.seat()]
		view.ScreenZoom, boxes.Edit(h.root).Hidden = screenZoom(gameView), h.Hidden
		seconds := n.Ticks / s.TickRate()
		if h.settings.Siege == 0 {
			seconds = h.settings.Seconds - seconds
		}
		show(h.clock, seconds/60, seconds%60/10, seconds%10)
		show(h.horde, n.Foes)
		show(h.beacon, roundUp(n.Beacon))
		show(h.level, n.Level)
		show(h.purse, n.Gold, n.Kills)
		show(h.health, roundUp(p.Health))
		last, next := rules.KillsFor(n.Level), rules.KillsFor(n.Level+1)
		bars.Edit(h.beacon).Value, bars.Edit(h.level).Value = n.Beacon/rules.BeaconHealth, float32(n.Kills-last)/float32(next-last)
		bars.Edit(h.health).Value, bars.Edit(h.nova).Value = p.Health/rules.HeroHealth, 1-p.Charge/rules.NovaCharge
		h.announce(labels.Edit(h.notice))
		for kind := range rules.Blueprints {
			show(h.prices[kind], n.Price(kind))
			price, slot := labels.Edit(h.prices[kind]), boxes.Edit(h.slots[kind])
			price.Color, slot.Color = gold, gpu.Color{}
			if n.Gold < n.Price(kind) {
				price.Color = dim
			}
			if kind == h.tool.kind {
				slot.Color = gpu.RGBA(104, 66, 36, 240)
			}
		}
	}
}

func roundUp(x float32) int { return int(math.Ceil(float64(max(x, 0)))) }

// announce shows the most pressing news.
func (h *HUD) announce(label *ui.Label) {
	const adviceTicks = 900
	n, p := h.night, &h.night.Players[h.seat()]
	label.Text, label.Color = "", gold
	switch {
	case h.Notice != "":
		label.Text = h.Notice
	case h.Covered, n.Outcome != rules.Undecided:
	case p.Down > 0:
		label.Text, label.Color, label.Values[0] = "You return in {}", alarm, float64(roundUp(p.Down))
	case h.minimap.cracking:
		label.Text, label.Color = "The wall is cracking! See the map.", alarm
	case n.Owed(h.seat()) > 0:
		label.Text, label.Values[0] = "Upgrades to choose: {}. Press E.", float64(n.Owed(h.seat()))
	case n.Ticks < adviceTicks:
		label.Text = "Keep the beacon lit until dawn. Gather embers, and click to build."
	}
}
