package ui_test

import (
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/memtest"
)

func TestMemoryComesBackWhenALargeUIGoes(t *testing.T) {
	for _, survivors := range []int{0, 10} {
		r := newRig(t)
		label := arche.With(ui.Label{Text: "a few words"})
		for range survivors {
			r.spawn(screen, label)
		}
		list := r.spawn(screen, at(0, 0, 100, 100))
		r.spawn(list, label)
		r.frame()
		for range 5000 {
			r.spawn(list, label)
		}
		before := memtest.Heap()
		r.frame()
		r.frame()
		taken := memtest.Heap() - before
		r.Despawn(list)
		for range buffer.Patience + 5 {
			r.frame()
		}
		if kept := memtest.Heap() - before; kept > taken/20 {
			t.Errorf("with %d labels left, %d kB of %d are kept", survivors, kept>>10, taken>>10)
		}
	}
}

func TestAnOverlongLabelIsRefusedBeforeItTakesMemory(t *testing.T) {
	r := newRig(t)
	e := r.spawn(screen, arche.With(ui.Label{Text: "short"}))
	r.frame()
	arche.Edit[ui.Label](r.World, e).Text = strings.Repeat("x", 1<<20+1)
	if taken := memtest.Taken(r.frame); taken > 1<<20 || len(r.backend.Quads) != 0 {
		t.Errorf("%d kB were taken, and %d quads drawn", taken>>10, len(r.backend.Quads))
	}
	if len(r.warnings) != 1 || !strings.Contains(r.warnings[0], "limit of 1 MiB") {
		t.Errorf("warnings: %.200q", r.warnings)
	}
	arche.Edit[ui.Label](r.World, e).Text = "again"
	r.frame()
	if len(r.backend.Quads) != 5 {
		t.Errorf("%d quads for five letters", len(r.backend.Quads))
	}
}
