package menu

import (
	"slices"

	"example.com/throng/app/user"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
)

// slot is the name of the one save.
const slot = "night"

func (m *menus) build() {
	m.Local.Despawn(m.root)
	switch m.shown {
	case title:
		m.buildTitle()
	case paused:
		m.buildPause()
	case upgrades:
		m.buildUpgrades()
	case options:
		m.buildOptions()
	case ending:
		m.buildEnding()
	case none:
	}
}

func (m *menus) buildTitle() {
	m.open(380, func() {})
	arche.Edit[ui.Box](m.Local, m.panel).Anchor.X = 0.07 // to leave the beacon in view
	m.say(ui.Label{Text: "HORDE", Size: 72, Color: amber})
	m.say(ui.Label{Text: "Keep the beacon lit until dawn.", Size: 18})
	m.button("New game", func() {
		m.atTitle = false
		issue(m, rules.Restart{})
	})
	slots, err := m.Folder.Slots()
	resume := m.button("Continue", func() {
		if m.report(m.load(), "") {
			m.atTitle = false
			m.resume()
		}
	})
	arche.Edit[ui.Button](m.Local, resume).Disabled = !slices.Contains(slots, slot)
	m.button("Options", func() { m.inOptions = true })
	m.button("Quit", m.Quit)
	m.say(ui.Label{Size: 14, Color: faint, Text: "WASD moves, and space lets off a nova.\n1 to 4 and a click build; a right click sells.\nThe wheel zooms, and Esc pauses."})
	m.report(err, "")
}

func (m *menus) buildPause() {
	m.open(340, m.resume)
	m.say(ui.Label{Text: "Paused", Size: 32, Color: amber})
	m.button("Resume", m.resume)
	m.button("Save", func() { m.report(m.save(), "Saved.") })
	m.button("Options", func() { m.inOptions = true })
	m.leaveButton()
}

func (m *menus) leaveButton() {
	if !m.Title {
		m.button("Quit", m.Quit)
		return
	}
	m.button("Leave to the title", func() {
		m.atTitle = true
		m.resume()
		issue(m, rules.Restart{})
	})
}

func (m *menus) buildUpgrades() {
	w, p := m.Local, &m.night.Players[m.Link.Seat()]
	m.open(760, m.closeUpgrades)
	m.say(ui.Label{Text: "Choose an upgrade", Size: 30, Color: amber})
	cards := ui.Spawn(w, m.panel, arche.With(ui.Box{Height: 170}), arche.With(ui.Panel{Layout: ui.Horizontal, Spacing: 14}))
	for _, u := range p.Offer {
		card := ui.Spawn(w, cards, arche.With(ui.Button{Handler: m.handler(u.String(), func(arche.Entity) { issue(m, rules.Choose{Upgrade: u}) })}))
		line := func(y float32, label ui.Label) {
			label.AlignX, label.Wrap = ui.Center, true
			ui.Spawn(w, card, arche.With(ui.Box{X: 14, Y: y, Width: 196}), arche.With(label))
		}
		line(18, ui.Label{Text: u.String(), Size: 26, Color: amber})
		line(54, ui.Label{Text: "rank {}", Values: [4]float64{float64(p.Ranks[u] + 1)}, Size: 14, Color: faint})
		line(86, ui.Label{Text: u.Effect(), Size: 17})
	}
	m.say(ui.Label{Text: "Upgrades to choose: {}. Esc leaves them for later.", Values: [4]float64{float64(m.owed())}, Size: 14, Color: faint})
}

func (m *menus) buildOptions() {
	w, buses := m.Local, arche.Resource[audio.Buses](m.World)
	back := func() { m.inOptions = false }
	m.open(600, back)
	m.say(ui.Label{Text: "Options", Size: 32, Color: amber})
	check := func(label string, value *bool) {
		m.row(label, arche.With(ui.Checkbox{Checked: *value, Handler: m.storing(label, func(e arche.Entity) {
			*value = arche.Edit[ui.Checkbox](w, e).Checked
		})}))
	}
	check("Fullscreen", &m.Display.Fullscreen)
	check("Lights", &m.Looks.Lights)
	check("Screen shake", &m.Looks.Shake)
	volume := func(label string, bus audio.Bus) {
		m.row(label+"  {}%", arche.With(ui.Slider{Value: 100 * buses[bus].Volume, Max: 100, Step: 10, Handler: m.storing(label, func(e arche.Entity) {
			buses[bus].Volume = arche.Edit[ui.Slider](w, e).Value / 100
		})}))
	}
	volume("Music", audio.Music)
	volume("Effects", audio.Effects)
	for _, b := range [][2]string{
		{"Up", "up"}, {"Down", "down"}, {"Left", "left"}, {"Right", "right"}, {"Nova", "nova"},
		{"Build ahead", "build"}, {"Sell ahead", "sell"}, {"Next structure", "next"},
	} {
		m.row(b[0], arche.With(ui.Binding{Action: b[1], Handler: m.storing("rebound", func(arche.Entity) {})}))
	}
	m.button("Back", back)
}

// storing is a handler that also writes the options, so that they are kept however the game ends.
func (m *menus) storing(name string, do func(widget arche.Entity)) arche.Name {
	return m.handler(name, func(widget arche.Entity) {
		do(widget)
		m.report(user.StoreOptions(m.Folder, m.App, *m.Looks), "")
	})
}

func (m *menus) buildEnding() {
	n := m.night
	m.open(440, func() {})
	if n.Outcome == rules.Won {
		m.say(ui.Label{Text: "Dawn has come", Size: 40, Color: amber})
	} else {
		m.say(ui.Label{Text: "The beacon is out", Size: 40, Color: gpu.RGB(255, 110, 100)})
	}
	seconds := n.Ticks / m.World.TickRate()
	m.say(ui.Label{Text: "You held for {}:{}{}, and reached level {}.", Size: 18,
		Values: [4]float64{float64(seconds / 60), float64(seconds % 60 / 10), float64(seconds % 10), float64(n.Level)}})
	m.say(ui.Label{Text: "You slew {,}. The horde reached {,}.", Size: 18, Values: [4]float64{float64(n.Kills), float64(n.MostFoes)}})
	if m.Link.Seat() == 0 {
		m.button("Another night", func() {
			m.resume()
			issue(m, rules.Restart{})
		})
	} else {
		m.say(ui.Label{Text: "The host can begin another night.", Size: 14, Color: faint})
	}
	m.leaveButton()
}

// save takes the world as it stands, which is certain, since a match of the horde never runs ahead on a guess.
func (m *menus) save() error {
	save, err := m.World.Save("")
	if err != nil {
		return err
	}
	return m.Folder.WriteSave(slot, save)
}

func (m *menus) load() error {
	save, err := m.Folder.ReadSave(slot)
	if err != nil {
		return err
	}
	return m.World.Load(save)
}
