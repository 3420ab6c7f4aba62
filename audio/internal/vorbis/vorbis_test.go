package vorbis

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/throng/audio/internal/pcm"
	"example.com/throng/audio/internal/soundtest"
	"example.com/throng/internal/memtest"
)

var recipes = []recipe{
	{floor: 0, order: 6, residue: 0}, {floor: 0, order: 5, residue: 1}, {floor: 0, order: 6, residue: 2},
	{floor: 1, residue: 0}, {floor: 1, residue: 1, start: -20}, {floor: 1, residue: 2, start: 100_000},
}

func TestRareFeaturesMatchOggdec(t *testing.T) {
	for _, c := range recipes {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			dir := t.TempDir()
			for seed := range uint64(4) {
				file, frames := c.file(seed)
				format, got := soundtest.Decode(t, Open, file)
				if format.Frames != int64(frames) || pcm.Peak(got) < 0.01 {
					t.Fatalf("got %d frames with peak %v, want %d audible ones", format.Frames, pcm.Peak(got), frames)
				}
				if err := os.WriteFile(filepath.Join(dir, "x.ogg"), file, 0o600); err != nil {
					t.Fatal(err)
				}
				for i := range got {
					got[i] = min(max(got[i], -1), 32767.0/32768)
				}
				soundtest.Match(t, got, soundtest.Shorts(soundtest.Run(t, dir, "oggdec -Q -R -o - x.ogg")), 1.0/32768)
			}
		})
	}
}

func TestInverseTransformMatchesItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{64, 128, 1024} {
		spectrum, got, want := make([]float32, n/2), make([]float32, n), make([]float32, n)
		for k := range spectrum {
			spectrum[k] = random.Float32() - 0.5
		}
		for i := range want {
			var sum float64
			for k, x := range spectrum {
				sum += float64(x) * math.Cos(math.Pi/float64(2*n)*float64((2*i+1+n/2)*(2*k+1)))
			}
			want[i] = float32(sum)
		}
		newTransform(n).inverse(got, spectrum)
		soundtest.Match(t, got, want, 1e-5)
	}
}

func TestCodewordsLongerThanTheQuickTableDecode(t *testing.T) {
	var lengths []uint8 // 0, 10, 110 and so on
	for length := range uint8(32) {
		lengths = append(lengths, length+1)
	}
	var h huffman
	if err := h.build(lengths); err == nil {
		t.Error("an incomplete code was accepted")
	}
	if err := h.build(append(lengths, 32)); err != nil {
		t.Fatal(err)
	}
	var w bitWriter
	for ones := range 32 {
		w.put(ones, -1, 1, 0)
	}
	r := bitReader{data: w.data}
	for want := range 32 {
		if got := h.decode(&r); got != want {
			t.Fatalf("got entry %d, want %d", got, want)
		}
	}
	if got := h.decode(&r); got != -1 {
		t.Errorf("got entry %d past the end", got)
	}
}

func TestHugeCodebookIsRefusedBeforeItIsMade(t *testing.T) {
	var w bitWriter
	w.put(8, 0, 24, 0x564342, 16, 65535, 24, 1<<24-1)
	if _, err := parseSetup(w.data, 2); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

func TestLoopingAllocatesNothing(t *testing.T) {
	d, err := Open(soundtest.Read(t, "../../testdata/tone.ogg"))
	if err != nil {
		t.Fatal(err)
	}
	memtest.Steady(t, 3, func() { decodeAll(d) })
}

func decodeAll(d pcm.Decoder) (samples int64) {
	d.Rewind()
	for block, err := d.Next(); err == nil; block, err = d.Next() {
		samples += int64(len(block))
	}
	return samples
}

// FuzzOpen mends the checksums, so that damage gets past the Ogg reader to the decoder.
func FuzzOpen(f *testing.F) {
	f.Add(soundtest.Read(f, "../../testdata/tone.ogg"))
	for _, c := range recipes {
		file, _ := c.file(1)
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		file = bytes.Clone(file)
		soundtest.SealOgg(file)
		d, err := Open(file)
		if err != nil {
			return
		}
		if got, format := decodeAll(d), d.Format(); got != format.Frames*int64(format.Channels) {
			t.Fatalf("%d samples for %+v", got, format)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	d, err := Open(soundtest.Read(b, "../../testdata/tone.ogg"))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		decodeAll(d)
	}
	b.ReportMetric(0.25*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
}
