package interp

import (
	"testing"

	"example.com/throng/arche"
)

func TestWhatIsNotMovedIsDrawnStillWhateverItsVelocity(t *testing.T) {
	for _, period := range []uint8{1, 2, 16} {
		r := newRig(t)
		e := r.spawn(0, speed(100), arche.With(arche.Group{Period: period}))
		x := r.pose(e, 0, 1).Position.X
		// advance returns how far e is seen to go, and fails if it ever goes back or too fast.
		advance := func(ticks int) float32 {
			from := x
			for range ticks {
				r.Step()
				next := r.pose(e, 0, 1).Position.X
				if next < x-1e-3 || next > x+100.0/60+1e-3 {
					t.Fatalf("period %d: on tick %d it goes from %v to %v", period, r.Tick(), x, next)
				}
				x = next
			}
			return x - from
		}
		advance(70)
		r.must(r.SetEnabled("physics", false))
		advance(48)
		for range 40 {
			if moved := advance(1); moved != 0 {
				t.Fatalf("period %d: with physics off it moves by %v", period, moved)
			}
		}
		r.must(r.SetEnabled("physics", true))
		advance(48)
		r.wantNear([]float32{advance(60)}, 100)
	}
}
