package inspect

import (
	"math"
	"slices"
	"strconv"
	"time"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/message"
	"example.com/throng/sim/input"
)

const (
	topLayer   = math.MaxInt8
	width      = 420 // units
	rowHeight  = 24
	labelWidth = 130
	entityPage = 0 // its place among the pages
)

// window holds the inspector's widgets.
type window struct {
	root, pause, step, page, status, list arche.Entity

	shown   arche.Entity // whose fields the rows are, which lags a click by a frame
	rows    []row
	widgets []arche.Entity // one for each row

	frames int                      // since the systems were last listed
	totals map[string]time.Duration // of each system, at that time
}

// A row is one line of the list.
type row struct {
	label string
	field
	component string // that the field is in; empty for a line of the inspector's own
	heading   bool
	target    arche.Entity // of a link
}

func (r row) looksLike(other row) bool {
	return r.label == other.label && r.kind == other.kind && r.component == other.component
}

func (in *inspector) open() {
	w, theme := in.own, ui.DefaultTheme()
	theme.FontSize, theme.Radius = 13, 3
	root := ui.Spawn(w, arche.Entity{}, arche.With(ui.Box{Width: width}), arche.With(theme), arche.With(gpu.Order{Layer: topLayer}),
		arche.With(ui.Panel{Layout: ui.Vertical, Margin: 6, Padding: 8, Spacing: 6, Framed: true}))
	bar := ui.Spawn(w, root, arche.With(ui.Panel{Layout: ui.Horizontal, Spacing: 6}), arche.With(ui.Slot{Size: rowHeight}))
	in.wait, in.window = 0, window{
		root:   root,
		page:   ui.Spawn(w, bar, arche.With(ui.Choice{Options: []string{"Entity", "Systems"}, Handler: w.Name("refresh")}), arche.With(ui.Slot{Size: 120})),
		pause:  ui.Spawn(w, bar, arche.With(ui.Checkbox{Handler: w.Name("pause")}), arche.With(ui.Label{Text: "Paused"}), arche.With(ui.Slot{})),
		step:   ui.Spawn(w, bar, arche.With(ui.Button{Handler: w.Name("step")}), arche.With(ui.Label{Text: "Step from tick {}"})),
		status: ui.Spawn(w, root, arche.With(ui.Box{Hidden: true}), arche.With(ui.Slot{}), arche.With(ui.Label{Wrap: true, Color: gpu.RGB(255, 150, 130)})),
		totals: map[string]time.Duration{},
	}
	clock := &in.app.Clock
	in.handle("refresh", func(arche.Entity) {})
	in.handle("pause", func(arche.Entity) { clock.Paused = !clock.Paused })
	in.handle("step", func(arche.Entity) { clock.Step() })
	in.handle("row", in.work)
}

func (in *inspector) handle(name string, do func(widget arche.Entity)) {
	ui.Handle(in.own, name, func(_ *arche.World, widget arche.Entity) {
		do(widget)
		in.wait = 0
	})
}

// tell shows an error above the list or, for nil, takes the last away.
func (in *inspector) tell(err error) {
	arche.Edit[ui.Box](in.own, in.window.status).Hidden = err == nil
	if err != nil {
		in.own.Add(in.window.status, plain(err.Error()))
	}
}

// plain is text in which braces are only braces.
func plain(text string) arche.Value { return arche.With(ui.Spans{List: []ui.Span{{Text: text}}}) }

func (in *inspector) refresh() {
	w, v := in.own, &in.window
	arche.Edit[ui.Checkbox](w, v.pause).Checked = in.app.Clock.Paused
	arche.Edit[ui.Label](w, v.step).Values[0] = float64(in.app.World.Tick())
	var rows []row
	if page, _ := arche.Get[ui.Choice](w, v.page); page.Selected == entityPage {
		rows = in.entityRows()
	} else {
		rows = in.systemRows()
	}
	if !slices.EqualFunc(rows, v.rows, row.looksLike) {
		in.rebuild(rows)
	}
	v.rows, v.shown = rows, in.selected
	for i, r := range rows {
		switch widget := v.widgets[i]; r.kind {
		case flag:
			arche.Edit[ui.Checkbox](w, widget).Checked = r.text == "true"
		case numbers, words:
			arche.Edit[ui.TextField](w, widget).Text = r.text
		default:
			w.Add(widget, plain(r.text))
		}
	}
}

func (in *inspector) rebuild(rows []row) {
	w, v, handler := in.own, &in.window, in.own.Name("row")
	w.Despawn(v.list)
	v.list = ui.Spawn(w, v.root, arche.With(ui.Scroll{}), arche.With(ui.Panel{Padding: 1, Spacing: 2}))
	v.widgets = v.widgets[:0]
	for _, r := range rows {
		line := ui.Spawn(w, v.list, arche.With(ui.Panel{Layout: ui.Horizontal}), arche.With(ui.Slot{Size: rowHeight}))
		label := ui.Label{}
		if r.heading {
			label.Color = ui.DefaultTheme().Accent
		}
		ui.Spawn(w, line, arche.With(label), plain(r.label), arche.With(ui.Slot{Size: labelWidth}))
		widget := arche.With(ui.Label{AlignX: ui.End})
		switch r.kind {
		case link:
			widget = arche.With(ui.Button{Handler: handler})
		case flag:
			widget = arche.With(ui.Checkbox{Handler: handler})
		case numbers, words:
			widget = arche.With(ui.TextField{Handler: handler})
		}
		v.widgets = append(v.widgets, ui.Spawn(w, line, widget))
	}
}

// work responds to a row's widget.
func (in *inspector) work(widget arche.Entity) {
	r := in.window.rows[slices.Index(in.window.widgets, widget)]
	typed, _ := arche.Get[ui.TextField](in.own, widget)
	if box, ok := arche.Get[ui.Checkbox](in.own, widget); ok {
		typed.Text = strconv.FormatBool(box.Checked)
	}
	switch {
	case r.kind == link:
		in.choose(r.target)
	case r.component == "":
		in.tell(in.find(typed.Text))
	default:
		in.tell(in.issue(edit{in.window.shown, r.component, r.path, typed.Text}))
	}
}

// issue tries an edit first, so that a slip is shown and never recorded.
func (in *inspector) issue(e edit) error {
	if _, err := e.result(in.app.World); err != nil {
		return message.Errorf("%s %s: %w", e.Component, e.Path, err)
	}
	return input.Issue(in.latch, 0, e)
}
