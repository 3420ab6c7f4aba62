package atlas

import (
	"encoding/binary"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"example.com/throng/internal/memtest"
	"example.com/throng/internal/testenv"
)

func TestFallbacksDrawWhatAFontLacks(t *testing.T) {
	_, data := testenv.Font(t, "wqy/wqy-microhei.ttc")
	a := New(folder("cjk.ttc", string(data)))
	f := must(a.Font(""))
	before, version := set(t, f, "a雨", Style{Size: 40}), a.Version()
	check(t, a.SetFallbacks("cjk.ttc"))
	wantError(t, a.SetFallbacks("", "lost.ttf"), "lost.ttf")
	after, own := set(t, f, "a雨", Style{Size: 40}), set(t, must(a.Font("cjk.ttc")), "雨", Style{Size: 40})
	if after.Glyphs[0] != before.Glyphs[0] || after.Glyphs[1].Region != own.Glyphs[0].Region || after.Glyphs[1].Offset != 1 {
		t.Errorf("with a fallback the glyphs are %+v, and without %+v", after.Glyphs, before.Glyphs)
	}
	if a.Version() == version || after.Height != before.Height {
		t.Errorf("the version is still %d, or the height has changed to %v", version, after.Height)
	}
}

func TestAFontOfColourBitmapsIsRefusedByName(t *testing.T) {
	_, data := testenv.Font(t, "noto/NotoColorEmoji.ttf")
	files := folder("emoji.ttf", string(data))
	_, err := Inspect(files, "emoji.ttf")
	wantError(t, err, "emoji.ttf", "bitmaps or colour pictures")
	wantError(t, New(files).SetFallbacks("emoji.ttf"), "emoji.ttf", "bitmaps or colour pictures")
}

// recordOf returns where the embedded font's directory lists a table.
func recordOf(tag string) int {
	record := 12
	for string(goregular.TTF[record:record+4]) != tag {
		record += 16
	}
	return record
}

func TestAFontWithoutWidthsIsRefused(t *testing.T) {
	const countAt = 34
	data := slices.Clone(goregular.TTF)
	header := data[binary.BigEndian.Uint32(data[recordOf("hhea")+8:]):]
	binary.BigEndian.PutUint16(header[countAt:], 0)
	wantError(t, New(nil).AddFont("f", data), "no widths")
}

func TestAFontWithoutOutlinesOrWithAHugeTableIsRefused(t *testing.T) {
	record := recordOf("glyf")
	data := slices.Clone(goregular.TTF)
	data[record+3] = 'g'
	wantError(t, New(nil).AddFont("f", data), "no outlines")

	data = slices.Clone(goregular.TTF)
	binary.BigEndian.PutUint32(data[record+12:], 1<<30)
	if taken := memtest.Taken(func() { wantError(t, New(nil).AddFont("f", data), "cut short") }); taken > 1<<20 {
		t.Errorf("%d kB were taken", taken>>10)
	}
}
