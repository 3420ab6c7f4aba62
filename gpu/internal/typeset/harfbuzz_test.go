package typeset

import (
	"encoding/json"
	"math"
	"os/exec"
	"strings"
	"testing"

	"example.com/throng/internal/testenv"
)

const (
	inter      = "inter-vf/Inter.var.ttf"
	karla      = "karla-variable/Karla[wght].ttf"
	karlaCFF   = "karla/Karla-Regular.otf"
	noto       = "noto/NotoSans-Regular.ttf"
	arabic     = "noto/NotoNaskhArabic-Regular.ttf"
	sansArabic = "noto/NotoSansArabic-Regular.ttf"
	hebrew     = "noto/NotoSansHebrew-Regular.ttf"
	devanagari = "noto/NotoSansDevanagari-Regular.ttf"
	japanese   = "wqy/wqy-microhei.ttc"
)

var latinLines = []string{
	"AVATAR To Wave, office Type.", "Vie\u0323\u0302t q\u0323\u0307 re\u0301sume\u0301", "thin\u2009space \u2665\uFE0F",
	"Level 17: 1,741.07 (12:30) 3x4 -> 7.", "Level 41: 7,174.70 (47:11) 7x7 -> 4.", // the second is summed from its digits
	"“Ŵave” ŤĀ — ‘A’",
}

// hbGlyph is a glyph as hb-shape prints it.
type hbGlyph struct {
	G          uint32
	Cl         int32
	Ax, Dx, Dy float32
}

func TestLinesHaveTheGlyphsAndWidthsThatHarfBuzzGives(t *testing.T) {
	testenv.Program(t, "hb-shape")
	for name, lines := range map[string][]string{
		inter: latinLines, karla: latinLines, karlaCFF: latinLines, noto: latinLines,
		arabic:     {"السلام عليكم، أيها اللاعب", "بِسْمِ ٱللَّٰهِ لَا", "می\u200Cخواهم"},
		sansArabic: {"نص قطة لعبة"},
		hebrew:     {"שָׁלוֹם עוֹלָם"},
		devanagari: {"नमस्ते दुनिया, क्षत्रिय", "हिन्दी में कीर्ति श्री द्ध 108", "हिन्दी में कीर्ति श्री द्ध 741", "१२३ अंक"},
		japanese:   {"今日は雨です。「ゲーム」を始める", "か\u3099き\u3099", "AVATAR To 17", "得点は170点", "得点は741点"},
	} {
		t.Run(name, func(t *testing.T) {
			path, _ := testenv.Font(t, name)
			f := load(t, name)
			for _, line := range lines {
				shape := exec.Command("hb-shape", "--output-format=json", "--no-glyph-names", "--utf8-clusters",
					"--remove-default-ignorables", "--language=und", "--text-file=-", path)
				shape.Stdin = strings.NewReader(line) // an argument would be read in the locale's encoding
				out, err := shape.Output()
				var want []hbGlyph
				if err != nil || json.Unmarshal(out, &want) != nil {
					t.Fatalf("hb-shape printed %q: %v", out, err)
				}
				compare(t, f, line, want)
			}
		})
	}
}

// compare sets a line with a pixel to each of the font's units.
func compare(t *testing.T, f *Font, line string, want []hbGlyph) {
	t.Helper()
	var s Setter
	s.Set([]byte(line), []*Font{f}, float32(f.face.Upem()), math.MaxFloat32)
	if len(s.Glyphs) != len(want) {
		t.Errorf("%q has the glyphs %v, want %v", line, s.Glyphs, want)
		return
	}
	var x float32
	for i, w := range want {
		if got, want := s.Glyphs[i], (Glyph{ID: w.G, Offset: w.Cl, X: x + w.Dx, Y: -w.Dy}); got != want {
			t.Errorf("glyph %d of %q is %+v, want %+v", i, line, got, want)
		}
		x += w.Ax
	}
	if s.Lines[0].Width != x {
		t.Errorf("%q is %v wide, want %v", line, s.Lines[0].Width, x)
	}
}
