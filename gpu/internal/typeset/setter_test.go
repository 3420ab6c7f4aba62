package typeset

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/gofont/gomono"

	"example.com/throng/internal/memtest"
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

func TestNumbersJoinedFromPiecesMatchTheWholeRun(t *testing.T) {
	parts := strings.Split("0|1|2|4|7|9|1|7|.|,|:|/|x| x |-|+|%| |(|)|A|T|fi|Score | of the |\u2044|\u0301|\u200D|$|°", "|")
	for _, name := range []string{"", karla, noto, japanese} {
		random, style := rand.New(rand.NewPCG(1, 2)), runStyle{font: load(t, name), script: language.Latin}
		var s shaper
		joins := 0
		for range 1500 {
			text := []rune{}
			for range 1 + random.IntN(8) {
				text = append(text, []rune(parts[random.IntN(len(parts))])...)
			}
			if !s.join(style, text) {
				continue
			}
			joins++
			if want, _ := style.shape(text); !slices.Equal(s.joined, want) {
				t.Errorf("in %q, %+q is joined as %v, want %v", name, string(text), s.joined, want)
			}
		}
		if joins < 1000 {
			t.Errorf("in %q only %d runs were joined", name, joins)
		}
	}
}

func TestTextThatStaysOrCountsIsNotShapedAgain(t *testing.T) {
	clear(loaded) // with what other tests left in their caches
	fonts := []*Font{load(t, karla), load(t, arabic), load(t, devanagari)}
	for _, c := range [][2]string{{"Score ", " points"}, {"12:", ""}, {"النقاط ", ""}, {"अंक ", "%"}} {
		var s Setter
		text, n := make([]byte, 0, 64), 0
		frame := func() {
			n = (n + 1237) % 10000
			text = append(append(text[:0], c[0]...), byte('0'+n/1000), byte('0'+n/100%10), '.', byte('0'+n/10%10), byte('0'+n%10))
			s.Set(append(text, c[1]...), fonts, float32(10+n%50), unwrapped)
		}
		frame()
		shapes := func() int { return fonts[0].shapes + fonts[1].shapes + fonts[2].shapes }
		before := shapes()
		for range 500 {
			frame()
		}
		if shapes() != before {
			t.Errorf("%q was shaped %d more times", c, shapes()-before)
		}
		if !testing.Short() { // under the race detector the library's segmenter allocates
			memtest.Steady(t, 20, frame)
		}
	}
}

func TestTheCacheKeepsWhatIsUsedAndIsBounded(t *testing.T) {
	var c cache[byte]
	value := make([]byte, 1000)
	c.put("used", value)
	for i := range 2000 {
		c.put(fmt.Sprint(i), value)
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
