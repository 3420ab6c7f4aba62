package typeset

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/image/font/gofont/gomono"

	"example.com/throng/internal/testenv"
)

const unwrapped = math.MaxFloat32

var loaded = map[string]*Font{}

// load returns one of the system's fonts, or Go Mono for no name.
func load(t testing.TB, name string) *Font {
	t.Helper()
	if loaded[name] == nil {
		data := gomono.TTF
		if name != "" {
			_, data = testenv.Font(t, name)
		}
		f, err := Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		loaded[name] = f
	}
	return loaded[name]
}

func set(text string, wrap float32, fonts ...*Font) *Setter {
	s := new(Setter)
	s.Set([]byte(text), fonts, 20, wrap)
	return s
}

// Capitals stand for Hebrew letters, as they do in UAX #9.
func TestDirectionsMixByUnicodesRules(t *testing.T) {
	for text, want := range map[string]string{
		"abc ABC 123 DEF def":     "abc FED 123 CBA def",
		"a ABC 123 def":           "a 123 CBA def",
		"ABC def 12 GH!":          "!HG def 12 CBA",
		"ABC 1.5% DE":             "ED 1.5% CBA",
		"ABC\nab.":                "CBA|ab.",
		"\u200EABC joined":        "CBA joined",
		"AB CD EF GH IJ KL MN OP": "NM LK JI HG FE DC BA|PO",
	} {
		mixed := strings.Map(func(r rune) rune {
			if 'A' <= r && r <= 'Z' {
				return r - 'A' + 'א'
			}
			return r
		}, text)
		s := set(mixed, 20*12, load(t, ""))
		lines := make([]string, len(s.Lines))
		for _, g := range s.Glyphs {
			r, _ := utf8.DecodeRuneInString(mixed[g.Offset:])
			if r == '\u200E' { // it was merged with the character after it
				continue
			}
			if r >= 'א' {
				r += 'A' - 'א'
			}
			lines[g.Line] += string(r)
		}
		for i := range lines {
			lines[i] = strings.TrimSpace(lines[i])
		}
		if got := strings.Join(lines, "|"); got != want {
			t.Errorf("%q shows as %q, want %q", text, got, want)
		}
	}
}

func TestAVeryLongParagraphKeepsItsDirection(t *testing.T) {
	levels := resolveLevels([]rune("א" + strings.Repeat("a", 2*stretchRunes)))
	if last := len(levels) - 1; levels[0] != 1 || levels[stretchRunes] != 2 || levels[last-1] != 2 || levels[last] != 1 {
		t.Errorf("the levels start with %v and end with %v", levels[:2], levels[last-1:])
	}
}

func TestSelectorsAndSpacesThatAFontLacksAreNoBoxes(t *testing.T) {
	f := load(t, "")
	if s := set("♥\uFE0F", unwrapped, f); len(s.Glyphs) != 1 || s.Glyphs[0].ID != f.GlyphOf('♥') {
		t.Errorf("a heart with a selector is %+v", s.Glyphs)
	}
	s := set("a\u2009b", unwrapped, f)
	if gap := s.Lines[0].Width - 24; f.GlyphOf('\u2009') != 0 || s.Glyphs[1].ID != f.GlyphOf(' ') || gap < 3.9 || gap > 4.1 {
		t.Errorf("a thin space is %v wide, in %+v", gap, s.Glyphs)
	}
}

func TestAFullStopGoesDownWithItsCharacter(t *testing.T) {
	const text = "雨です。"
	if s := set(text, 3*20, load(t, japanese)); len(s.Lines) != 2 || text[s.Lines[1].From:] != "す。" {
		t.Errorf("the lines are %+v", s.Lines)
	}
}

func TestEachCharacterIsInTheFirstFontThatHasIt(t *testing.T) {
	fonts := []*Font{load(t, ""), load(t, noto), load(t, arabic), load(t, japanese)}
	for text, want := range map[string]string{"a雨1": "030", "e\u0301": "0", "aq\u0323": "011", "سم سم": "22222", "a\U0001F642": "00"} {
		var got string
		for _, g := range set(text, unwrapped, fonts...).Glyphs {
			got += fmt.Sprint(g.Font)
		}
		if got != want {
			t.Errorf("%q is in the fonts %s, want %s", text, got, want)
		}
	}
}

func TestAWrappedLineIsShapedAsItWouldBeAlone(t *testing.T) {
	const text = "AVAVAVAVAVAV office Wa-To affair\u00ADs السلام عليكم"
	fonts := []*Font{load(t, noto), load(t, arabic)}
	for wrap := float32(25); wrap < 200; wrap += 0.7 {
		for _, l := range set(text, wrap, fonts...).Lines {
			line := text[l.From:l.To]
			if cut, ok := strings.CutSuffix(line, "\u00AD"); ok {
				line = cut + "-"
			}
			if alone := set("\u200E"+line, unwrapped, fonts...).Lines[0].Width; l.Width != alone || l.Width > wrap {
				t.Fatalf("wrapped at %v, %q is %v wide, and alone %v", wrap, line, l.Width, alone)
			}
		}
	}
}

func TestTheCacheKeepsWhatIsUsedAndIsBounded(t *testing.T) {
	var c cache[[]byte]
	value := make([]byte, 1000)
	c.put("used", value, len(value))
	for i := range 2000 {
		c.put(fmt.Sprint(i), value, len(value))
		if _, ok := c.get([]byte("used")); !ok {
			t.Fatalf("lost after %d others", i)
		}
	}
	if kept := len(c.young) + len(c.old); kept*len(value) > 2*cacheItems {
		t.Errorf("%d entries are kept", kept)
	}
}

func BenchmarkSet(b *testing.B) {
	fonts := []*Font{load(b, inter)}
	for name, text := range map[string]string{"words": "Continue the game", "number": "Score 1,234,567"} {
		b.Run(name, func(b *testing.B) {
			var s Setter
			bytes := []byte(text)
			for b.Loop() {
				s.Set(bytes, fonts, 16, unwrapped)
			}
		})
	}
}
