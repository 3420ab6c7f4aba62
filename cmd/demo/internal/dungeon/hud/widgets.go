package hud

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
)

// A Readout puts a gauge's value and limit in its entity's ui.Label, and fills its ui.Progress if it
// has one. Any scene may have readouts.
type Readout struct{ Of Gauge }

// A Slot is a box that lights up while that weapon is in hand.
type Slot struct {
	Number    int
	Held, Put gpu.Color
}

// Notice tags the label that shows notices.
type Notice struct{}

// Traits implements arche.Traited.
func (Readout) Traits() arche.Traits { return arche.Presentation }

// Traits implements arche.Traited.
func (Slot) Traits() arche.Traits { return arche.Presentation }

// Traits implements arche.Traited.
func (Notice) Traits() arche.Traits { return arche.Presentation }

type widgets struct {
	gauged, slotted, noticed *arche.Query

	readouts        arche.Reader[Readout]
	labels, notices arche.Writer[ui.Label]
	bars            arche.Writer[ui.Progress]
	slots           arche.Reader[Slot]
	boxes           arche.Writer[ui.Box]
}

// Widgets opens the backend that shows the HUD in the UI elements of the open scenes.
func Widgets(s *arche.Scope) Backend {
	w := &widgets{gauged: s.Query(), slotted: s.Query(), noticed: s.Query()}
	w.readouts, w.labels, w.bars = arche.Read[Readout](w.gauged), arche.Write[ui.Label](w.gauged), arche.MaybeWrite[ui.Progress](w.gauged)
	w.slots, w.boxes = arche.Read[Slot](w.slotted), arche.Write[ui.Box](w.slotted)
	arche.Require[Notice](w.noticed)
	w.notices = arche.Write[ui.Label](w.noticed)
	return w
}

func (w *widgets) Gauge(which Gauge, value, limit float32) {
	for c := range w.gauged.Chunks {
		for i, readout := range w.readouts.In(c) {
			if readout.Of != which {
				continue
			}
			// Rounded up, so that a living hero never reads 0.
			w.labels.In(c)[i].Values = [4]float64{math.Ceil(float64(value)), float64(limit)}
			if bars := w.bars.In(c); bars != nil {
				bars[i].Value = value / max(limit, 1)
			}
		}
	}
}

func (w *widgets) Weapon(held int) {
	for c := range w.slotted.Chunks {
		for i, slot := range w.slots.In(c) {
			box := &w.boxes.In(c)[i]
			box.Color = slot.Put
			if slot.Number == held {
				box.Color = slot.Held
			}
		}
	}
}

func (w *widgets) Notice(text string, opacity float32) {
	for c := range w.noticed.Chunks {
		for i := range c.Len() {
			label := &w.notices.In(c)[i]
			label.Text, label.Color = text, gpu.RGB(255, 244, 176).Fade(opacity)
		}
	}
}
