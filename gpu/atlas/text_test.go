package atlas

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"example.com/throng/internal/memtest"
)

// mono returns a font whose every character is 12 wide at size 20.
func mono() *Font {
	return must(New(folder("mono.png", string(gomono.TTF))).Font("mono.png"))
}

func set(t *testing.T, f *Font, text string, style Style) *Text {
	t.Helper()
	var dst Text
	check(t, f.Layout(&dst, []byte(text), style))
	return &dst
}

func TestLinesBreakAtLineFeedsSpacesHyphensAndInsideLongWords(t *testing.T) {
	f := mono()
	for text, want := range map[string][]string{
		"":                {""},
		"one two":         {"one two"},
		"one two three":   {"one two", "three"},
		"a\r\n\r\nb\n":    {"a", "", "b", ""},
		"one     two  ":   {"one", "two"},
		"  indented":      {"  inden", "ted"},
		"a well-known":    {"a well-", "known"},
		"hits -12":        {"hits", "-12"},
		"a b\u00A0cdefg":  {"a", "b\u00A0cdefg"},
		"ünïcödéwörds":    {"ünïcödé", "wörds"},
		"あいうえおかす。":        {"あいうえおか", "す。"},
		"well\u00ADknown": {"well\u00AD", "known"},
		"a\u2028b\rc":     {"a", "b", "c"},
		"ab cdef !":       {"ab", "cdef !"},
		"ab 日本語の文章":       {"ab 日本語の", "文章"},
	} {
		dst := set(t, f, text, Style{Size: 20, Wrap: 7*12 + 1})
		var got []string
		for _, l := range f.atlas.setter.Lines {
			got = append(got, text[l.From:l.To])
		}
		if !slices.Equal(got, want) || dst.Height != 25*float32(len(want)) || dst.Width > 7*12+1 {
			t.Errorf("%q sets as %q in %v×%v, want %q", text, got, dst.Width, dst.Height, want)
		}
	}
	if dst := set(t, f, "abc", Style{Wrap: 1}); dst.Height != 3*20 {
		t.Errorf("a width that holds no character gives a height of %v, want a line a character", dst.Height)
	}
}

func TestLinesAlignWithinTheLongest(t *testing.T) {
	f := mono()
	for align, want := range map[float32]float32{0: 0, 0.5: 24, 1: 48} {
		dst := set(t, f, "xxxxx\nx", Style{Size: 20, Align: align})
		first, short := dst.Glyphs[0], dst.Glyphs[5]
		if dst.Width != 60 || short.X-first.X != want || short.Y-first.Y != 25 {
			t.Errorf("at %v the text is %v wide, and the short line is moved by (%v, %v)", align, dst.Width, short.X-first.X, short.Y-first.Y)
		}
	}
	if dst := set(t, f, "x\tx\uFEFF", Style{Size: 20}); len(dst.Glyphs) != 2 || dst.Glyphs[1].X-dst.Glyphs[0].X != 48 {
		t.Errorf("a tab sets as %+v", dst.Glyphs)
	}
}

func TestAGlyphIsWhiteInkInAClearMargin(t *testing.T) {
	a := New(nil)
	dst := set(t, must(a.Font("")), "O", Style{Size: 40})
	g := dst.Glyphs[0]
	img := picture(a, g.Region)
	w, h := img.Rect.Dx(), img.Rect.Dy()
	var strokes int
	for x := 1; x < w; x++ {
		if c := img.RGBAAt(x, h/2); c.R != c.A || c.G != c.A {
			t.Fatalf("%v is not white", c)
		} else if c.A == 255 && img.RGBAAt(x-1, h/2).A != 255 {
			strokes++
		}
	}
	if strokes != 2 || img.RGBAAt(0, h/2).A != 0 || img.RGBAAt(w/2, 0).A != 0 || img.RGBAAt(w/2, 2).A == 0 {
		t.Errorf("an O has %d strokes across its middle, or no clear margin", strokes)
	}
	if g.Y < 0 || g.Y+g.Height > dst.Height || g.X+g.Width > dst.Width+2 {
		t.Errorf("%+v sticks out of %v×%v", g, dst.Width, dst.Height)
	}
}

func TestUnknownCharactersAndBrokenUTF8ShareOneBox(t *testing.T) {
	glyphs := set(t, mono(), "語🙂é\xFF", Style{Size: 40}).Glyphs
	if len(glyphs) != 4 || glyphs[0].Region != glyphs[1].Region || glyphs[2].Region == glyphs[0].Region {
		t.Errorf("got %+v", glyphs)
	}
}

func TestDensityAndHugeSizesChangeTexelsNotLengths(t *testing.T) {
	f := mono()
	dense, huge := set(t, f, "x", Style{Size: 20, Density: 2}), set(t, f, "x", Style{Size: 2 * maxFontSize})
	if g := dense.Glyphs[0]; math.Abs(float64(dense.Width-12)) > 0.5 || float32(g.Region.Size.X) != 2*g.Width {
		t.Errorf("at density 2 the text is %v wide with %+v", dense.Width, g)
	}
	if g := huge.Glyphs[0]; g.Width != 2*float32(g.Region.Size.X) {
		t.Errorf("huge text has %+v", g)
	}
}

func TestAChangingNumberAllocatesNothing(t *testing.T) {
	f := must(New(nil).Font(""))
	dst, text, n := set(t, f, "score 00000000", Style{}), make([]byte, 0, 32), int64(0)
	glyphs := len(f.face(16).glyphs)
	memtest.Steady(t, 100, func() {
		n -= 12347
		_ = f.Layout(dst, strconv.AppendInt(append(text, "score "...), n, 10), Style{})
	})
	if len(f.face(16).glyphs) != glyphs {
		t.Errorf("%d new glyphs", len(f.face(16).glyphs)-glyphs)
	}
}

func TestFontsLoadFromBytesAndDamagedOnesAreErrors(t *testing.T) {
	a := New(folder("cut.ttf", string(gomono.TTF[:900]), "whole", string(gomono.TTF)))
	check(t, a.AddFont("code", gomono.TTF))
	if dst := set(t, must(a.Font("code")), "iiii", Style{Size: 20}); dst.Width != 48 {
		t.Errorf("four monospaced letters are %v wide", dst.Width)
	}
	if info := must(Inspect(a.files, "whole")); info.Kind != "font" || info.Glyphs < 600 {
		t.Errorf("got %+v", info)
	}
	wantError(t, a.Load("cut.ttf"), "atlas: cut.ttf: the font is damaged")
	wantError(t, a.AddFont("none", nil), "atlas: none: this is not a TTF")
}

func TestAFullAtlasIsALayoutError(t *testing.T) {
	a := New(nil)
	a.maxBytes = 0
	wantError(t, must(a.Font("")).Layout(new(Text), []byte("W"), Style{Size: 400}), "cannot draw 'W'", "full")
}

func FuzzLayout(f *testing.F) {
	f.Add("one two-three\n\t日本\xFF", float32(50), float32(0.5))
	f.Add("שלום (12,5) e\u0301\u00ADa \u2067س\u200Dلام", float32(30), float32(1))
	font := must(New(nil).Font(""))
	f.Fuzz(func(t *testing.T, text string, wrap, align float32) {
		free, wrapped := set(t, font, text, Style{}), set(t, font, text, Style{Wrap: wrap, Align: align})
		if len(wrapped.cells) != len(free.cells) {
			t.Errorf("wrapping at %v leaves %d of %d characters", wrap, len(wrapped.cells), len(free.cells))
		}
		for _, l := range font.atlas.setter.Lines {
			first := l.To - len(strings.TrimLeftFunc(text[l.From:l.To], func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }))
			if wrap > 0 && l.Width > wrap && wrapped.NextOffset(first) < l.To {
				t.Errorf("%q is %v wide, wrapped at %v", text[l.From:l.To], l.Width, wrap)
			}
		}
	})
}

// FuzzFont overwrites bytes of a real font, since random ones would never parse.
func FuzzFont(f *testing.F) {
	f.Add(uint32(300), []byte{0xFF, 0x7F})
	f.Add(uint32(12000), []byte{0x7F, 0, 0x80, 1})
	f.Fuzz(func(_ *testing.T, at uint32, patch []byte) {
		data, a := slices.Clone(goregular.TTF), New(nil)
		copy(data[at%(1<<15):], patch)
		if a.AddFont("f", data) == nil {
			_ = must(a.Font("f")).Layout(new(Text), []byte("!\"#$%&'() 0 ABCé"), Style{Wrap: 40})
		}
	})
}

func TestAnOverlongTextIsRefused(t *testing.T) {
	f := must(New(nil).Font(""))
	dst := set(t, f, "short", Style{})
	if err := f.Layout(dst, make([]byte, 1<<20+1), Style{}); err == nil || len(dst.Glyphs) != 0 {
		t.Errorf("got %d glyphs and the error %v", len(dst.Glyphs), err)
	}
}
