package main

import (
	"slices"

	"example.com/throng/app/user"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/geom"
)

const slot = "game"

var zooms = []float32{1, 1.25, 1.5}

func (g *game) title() {
	slots, err := g.folder.Slots()
	g.show("Welcome, "+g.options.Name, func() {})
	g.complain(err)
	g.button("New game", func() {
		g.World.Restore(&g.start)
		g.resume()
	})
	resume := g.button("Continue", func() {
		if !g.complain(g.load()) {
			g.resume()
		}
	})
	arche.Edit[ui.Button](g.Local, resume).Disabled = !slices.Contains(slots, slot)
	g.button("Options", func() { g.settings(g.title) })
	g.button("Quit", g.Quit)
}

func (g *game) pause(heading string) {
	g.show(heading, g.resume)
	g.button("Resume", g.resume)
	g.button("Save", func() {
		if !g.complain(g.save()) {
			g.pause("Saved")
		}
	})
	g.button("Options", func() { g.settings(func() { g.pause("Paused") }) })
	g.button("Leave", g.title)
}

func (g *game) settings(back func()) {
	w, buses := g.Local, arche.Resource[audio.Buses](g.World)
	g.show("Options", back)
	g.row("Name", arche.With(ui.TextField{Text: g.options.Name, Limit: 20, Handler: g.storing("name", func(e arche.Entity) {
		g.options.Name = arche.Edit[ui.TextField](w, e).Text
	})}))
	g.row("Fullscreen", arche.With(ui.Checkbox{Checked: g.Display.Fullscreen, Handler: g.storing("fullscreen", func(e arche.Entity) {
		g.Display.Fullscreen = arche.Edit[ui.Checkbox](w, e).Checked
	})}))
	sizes := []string{"Small", "Medium", "Large"}
	g.row("Menu size", arche.With(ui.Choice{Options: sizes, Selected: g.options.Size, Handler: g.storing("size", func(e arche.Entity) {
		g.options.Size = arche.Edit[ui.Choice](w, e).Selected
		g.zoom()
	})}))
	volume := func(label string, bus audio.Bus) {
		g.row(label+"  {}%", arche.With(ui.Slider{Value: 100 * buses[bus].Volume, Max: 100, Step: 10, Handler: g.storing(label, func(e arche.Entity) {
			buses[bus].Volume = arche.Edit[ui.Slider](w, e).Value / 100
		})}))
	}
	volume("All sound", audio.All)
	volume("Music", audio.Music)
	volume("Effects", audio.Effects)
	for _, action := range actions {
		g.row(action, arche.With(ui.Binding{Action: action, Handler: g.storing("rebound", func(arche.Entity) {})}))
	}
	g.button("Back", back)
}

func (g *game) resume() {
	g.Local.Despawn(g.screen)
	arche.Resource[arche.GameClock](g.World).Paused = false
}

// show pauses the game, and puts an empty menu in place of the last.
func (g *game) show(heading string, back func()) {
	g.Local.Despawn(g.screen)
	arche.Resource[arche.GameClock](g.World).Paused = true
	g.zoom()
	g.screen = ui.Spawn(g.Local, arche.Entity{},
		arche.With(ui.Box{Width: 440, Anchor: geom.Vec2{X: 0.5, Y: 0.5}}),
		arche.With(ui.Panel{Layout: ui.Vertical, Margin: 12, Padding: 24, Spacing: 12, Framed: true}),
		arche.With(ui.Scroll{}),
		arche.With(ui.Menu{Back: g.handler("back", func(arche.Entity) { back() })}))
	g.say(ui.Span{Text: heading}, 26)
}

func (g *game) zoom() {
	arche.Resource[gpu.View](g.Local).ScreenZoom = zooms[min(max(g.options.Size, 0), len(zooms)-1)]
}

// say shows text as it is, even a name with braces in it.
func (g *game) say(text ui.Span, size float32) {
	ui.Spawn(g.Local, g.screen, arche.With(ui.Label{Size: size, AlignX: ui.Center, Wrap: true}), arche.With(ui.Spans{List: []ui.Span{text}}))
}

func (g *game) complain(err error) (failed bool) {
	if err != nil {
		g.say(ui.Span{Text: err.Error(), Color: gpu.RGB(255, 120, 110)}, 14)
	}
	return err != nil
}

func (g *game) row(label string, widget arche.Value) arche.Entity {
	return ui.Spawn(g.Local, g.screen, arche.With(ui.Label{Text: label}), widget)
}

func (g *game) button(label string, do func()) arche.Entity {
	return g.row(label, arche.With(ui.Button{Handler: g.handler(label, func(arche.Entity) { do() })}))
}

func (g *game) handler(name string, do func(widget arche.Entity)) arche.Name {
	ui.Handle(g.Local, name, func(w *arche.World, widget arche.Entity) {
		arche.Send(w, audio.Play{Sound: w.Name("blip")})
		do(widget)
	})
	return g.Local.Name(name)
}

// storing is a handler that also writes the options, so that they are kept however the game ends.
func (g *game) storing(name string, do func(widget arche.Entity)) arche.Name {
	return g.handler(name, func(widget arche.Entity) {
		do(widget)
		g.complain(user.StoreOptions(g.folder, g.App, g.options))
	})
}
