package menu

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/hud"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/geom"
)

var (
	amber = gpu.RGB(255, 190, 80)
	faint = gpu.RGB(165, 160, 195)
)

// open begins a menu, on a backdrop that dims the game and keeps clicks from it.
func (m *menus) open(width float32, back func()) {
	theme := hud.Theme()
	theme.FontSize = 17
	m.root = ui.Spawn(m.Local, arche.Entity{}, arche.With(ui.Box{Color: gpu.RGBA(8, 6, 20, 70)}), arche.With(gpu.Order{Layer: 1}), arche.With(theme))
	m.panel = ui.Spawn(m.Local, m.root,
		arche.With(ui.Box{Width: width, Anchor: geom.Vec2{X: 0.5, Y: 0.5}}),
		arche.With(ui.Panel{Layout: ui.Vertical, Margin: 10, Padding: 20, Spacing: 7, Framed: true}),
		arche.With(ui.Scroll{}),
		arche.With(ui.Menu{Back: m.handler("back", func(arche.Entity) { back() })}))
}

func (m *menus) say(label ui.Label) arche.Entity {
	label.AlignX, label.Wrap = ui.Center, true
	return ui.Spawn(m.Local, m.panel, arche.With(label))
}

// report shows an error at the foot of the menu, or else the news of success, and says whether all went well.
func (m *menus) report(err error, success string) (ok bool) {
	m.Local.Despawn(m.statusMessage)
	text := ui.Span{Text: success, Color: faint}
	if err != nil {
		text = ui.Span{Text: err.Error(), Color: gpu.RGB(255, 120, 110)}
	}
	if text.Text != "" { // as a span, since a path may have braces in it
		m.statusMessage = m.say(ui.Label{Size: 14})
		m.Local.Add(m.statusMessage, arche.With(ui.Spans{List: []ui.Span{text}}))
	}
	return err == nil
}

func (m *menus) row(label string, widget arche.Value) arche.Entity {
	return ui.Spawn(m.Local, m.panel, arche.With(ui.Label{Text: label}), widget)
}

func (m *menus) button(label string, do func()) arche.Entity {
	return m.row(label, arche.With(ui.Button{Handler: m.handler(label, func(arche.Entity) { do() })}))
}

func (m *menus) handler(name string, do func(widget arche.Entity)) arche.Name {
	ui.Handle(m.Local, name, func(_ *arche.World, widget arche.Entity) { do(widget) })
	return m.Local.Name(name)
}
