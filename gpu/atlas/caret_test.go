package atlas

import (
	"math"
	"slices"
	"testing"

	"example.com/throng/internal/memtest"
	"example.com/throng/internal/testenv"
)

func TestCaretsStandBetweenCharacters(t *testing.T) {
	// Each stop is an offset, a column and a line.
	for text, want := range map[string][][3]int{
		"":          {{0, 0, 0}},
		"ae\u0301 ": {{0, 0, 0}, {1, 1, 0}, {4, 2, 0}, {5, 3, 0}},
		"a\r\n\nb":  {{0, 0, 0}, {1, 1, 0}, {3, 0, 1}, {4, 0, 2}, {5, 1, 2}},
		"abc de":    {{0, 0, 0}, {1, 1, 0}, {2, 2, 0}, {3, 3, 0}, {4, 0, 1}, {5, 1, 1}, {6, 2, 1}},
		"אב ":       {{0, 2, 0}, {2, 1, 0}, {4, 0, 0}, {5, -1, 0}},
		"\tx":       {{0, 0, 0}, {1, 4, 0}, {2, 5, 0}},
	} {
		dst := set(t, mono(), text, Style{Size: 20, Wrap: 61})
		for i, stop := range want {
			area := Area{X: 12 * float32(stop[1]), Y: 25 * float32(stop[2]), Height: 25}
			if got, back := dst.Caret(stop[0]), dst.OffsetAt(area.X+5, area.Y+20); got != area || back != stop[0] {
				t.Errorf("in %q the caret at %d is %v, want %v, where a click gives %d", text, stop[0], got, area, back)
			}
			next, previous := want[min(i+1, len(want)-1)][0], want[max(i-1, 0)][0]
			if dst.NextOffset(stop[0]) != next || dst.PreviousOffset(stop[0]) != previous {
				t.Errorf("in %q, %d lies between %d and %d", text, stop[0], dst.PreviousOffset(stop[0]), dst.NextOffset(stop[0]))
			}
		}
	}
}

func TestCaretsFollowAlignmentAndDensityAndTakeAnyInput(t *testing.T) {
	dst, nan := set(t, mono(), "abc\nd", Style{Size: 10, Density: 2, Align: 1}), float32(math.NaN())
	if got := dst.Caret(4); got != (Area{12, 12.5, 0, 12.5}) || dst.Caret(-9) != dst.Caret(0) || dst.Caret(99) != dst.Caret(5) {
		t.Errorf("the caret is at %v", got)
	}
	if dst.OffsetAt(1e6, 1e30) != 5 || dst.OffsetAt(-1e6, -1e30) != 0 || dst.OffsetAt(nan, nan) != 0 {
		t.Error("a far click does not give the nearest end")
	}
	var none Text
	if none.Caret(1) != (Area{}) || none.OffsetAt(1, 1)+none.NextOffset(1)+none.PreviousOffset(1)+len(none.Selection(nil, 0, 1)) != 0 {
		t.Error("a text that was never set has characters")
	}
}

func TestASelectionSplitsAtLinesAndDirections(t *testing.T) {
	dst, areas := set(t, mono(), "abאבג\ncd", Style{Size: 20}), make([]Area, 0, 4)
	memtest.None(t, func() { areas = dst.Selection(areas, 4, 1) })
	if want := []Area{{12, 0, 12, 25}, {48, 0, 12, 25}}; !slices.Equal(areas, want) {
		t.Errorf("got %v, want %v", areas, want)
	}
	if got, want := dst.Selection(nil, 2, 10), []Area{{24, 0, 36, 25}, {0, 25, 12, 25}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestACaretStandsInsideALigature(t *testing.T) {
	a := New(nil)
	_, data := testenv.Font(t, "noto/NotoSans-Regular.ttf")
	check(t, a.AddFont("noto", data))
	dst := set(t, must(a.Font("noto")), "fi", Style{Size: 40})
	if len(dst.Glyphs) != 1 || dst.Caret(1).X == 0 || 2*dst.Caret(1).X != dst.Caret(2).X {
		t.Errorf("%d glyphs have carets at %v and %v", len(dst.Glyphs), dst.Caret(1), dst.Caret(2))
	}
}
