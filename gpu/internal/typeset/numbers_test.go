package typeset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/language"

	"example.com/throng/internal/memtest"
)

// compareShortcuts checks runs of random forms against the library, and returns how many it spared.
func compareShortcuts(t *testing.T, name string, f *Font, forms int) (spared int) {
	t.Helper()
	parts := strings.Split("0|0|0|00|000|.|,|:|/|x| x |-|+|%| |(|)|A|T|fi|Score | of the |\u2044|\u0301|\u200D|\u00AD|\u2009|$|°|→|é", "|")
	random, style := rand.New(rand.NewPCG(1, 2)), runStyle{font: f, script: language.Latin}
	var s shaper
	for range forms {
		var text []rune
		for range 1 + random.IntN(8) {
			text = append(text, []rune(parts[random.IntN(len(parts))])...)
		}
		for range 12 {
			for i, r := range text {
				if isDigit(r) {
					text[i] = '0' + random.Int32N(10)
				}
			}
			got := s.run(style, text)
			if _, shaped := s.lookUp(style, text); !shaped {
				spared++
			}
			if want, _ := style.shape(text); !slices.Equal(got, want) {
				t.Fatalf("in %q, %+q is %v, want %v", name, string(text), got, want)
			}
		}
	}
	return spared
}

func TestRunsThatAreNotShapedAreAsIfTheyWere(t *testing.T) {
	const forms = 150
	for _, name := range []string{"", inter, karla, noto, japanese} {
		if spared := compareShortcuts(t, name, load(t, name), forms); spared < 4*forms {
			t.Errorf("in %q only %d runs were not shaped", name, spared)
		}
	}
}

func TestTextThatStaysOrCountsIsNotShapedAgain(t *testing.T) {
	fonts := []*Font{load(t, inter), load(t, arabic), load(t, devanagari), load(t, japanese)}
	shapes := func() (n int) {
		for _, f := range fonts {
			n += f.shapes
		}
		return n
	}
	for _, label := range []string{"Pause", "Score ##.## points", "##:##", "Wave # - left (###)", "#x# (#/#)", "النقاط ####", "अंक ##%", "得点###点"} {
		var s Setter
		text, n := []byte(label), 0
		frame := func() {
			n++
			digits := n * 1237
			for i := range text {
				if label[i] == '#' {
					text[i] = byte('0' + digits%10)
					digits /= 10
				}
			}
			s.Set(text, fonts, float32(10+n%50), unwrapped)
		}
		frame()
		frame()
		before := shapes()
		for range 500 {
			frame()
		}
		if shapes() != before {
			t.Errorf("%q was shaped %d more times", label, shapes()-before)
		}
		memtest.Steady(t, 20, frame)
	}
}

func TestANumberThatNeverChangesIsShapedOnce(t *testing.T) {
	f := load(t, karla)
	before := f.shapes
	for range 3 {
		set("Made in 1984", unwrapped, f)
	}
	if f.shapes != before+1 {
		t.Errorf("it was shaped %d times", f.shapes-before)
	}
}

func TestAFontWithoutRulesNeedsNoShaping(t *testing.T) {
	f := load(t, "")
	before := f.shapes
	for n := -5; n < 1e6; n = 3*n + 20 {
		set(fmt.Sprint("Очки → ", n, " é"), unwrapped, f)
	}
	if f.shapes != before {
		t.Errorf("it was shaped %d times", f.shapes-before)
	}
}
