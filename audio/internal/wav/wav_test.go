package wav

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"example.com/throng/audio/internal/soundtest"
)

func chunk(id, body string) string {
	return id + string(binary.LittleEndian.AppendUint32(nil, uint32(len(body)))) + body + "\x00"[:len(body)%2]
}

func format(tag, channels, width, bits uint16, extension ...uint16) string {
	body, _ := binary.Append(nil, binary.LittleEndian, append([]uint16{tag, channels, 8000, 0, 0, 0, channels * width, bits}, extension...))
	return chunk("fmt ", string(body))
}

func extensible(channels, width, bits, speakers uint16) string {
	return format(tagExtensible, channels, width, 8*width, 22, bits, speakers, 0, tagInteger, 0, 0, 0, 0, 0, 0, 0)
}

func riff(chunks ...string) []byte { return []byte(chunk("RIFF", "WAVE"+strings.Join(chunks, ""))) }

const halves = "\x00\x40\x00\xC0" // 0.5 and -0.5, in 16 bits

func spellings() map[string][]byte {
	plain := format(tagInteger, 1, 2, 16)
	return map[string][]byte{
		"plain":               riff(plain, chunk("data", halves)),
		"odd chunk first":     riff(chunk("junk", "abc"), plain, chunk("data", halves)),
		"data before format":  riff(chunk("data", halves), plain),
		"rubbish at the end":  riff(plain, chunk("data", halves), "LIST\xFF\xFF"),
		"half a frame over":   riff(plain, chunk("data", halves+"x")),
		"size never filled":   riff(plain, "data\xFF\xFF\xFF\xFF"+halves),
		"12 bits in 2 bytes":  riff(format(tagInteger, 1, 2, 12), chunk("data", halves)),
		"24 bits in high 3":   riff(extensible(1, 4, 24, 0), chunk("data", "\x00\x00\x00\x40\x00\x00\x00\xC0")),
		"24 bits in low 3":    riff(format(tagInteger, 1, 4, 24), chunk("data", "\x01\x00\x40\x00\x00\x00\xC0\x00")),
		"RF64, then metadata": append([]byte("RF64\xFF\xFF\xFF\xFFWAVE"), chunk("ds64", "........\x04\x00\x00\x00\x00\x00\x00\x00")+plain+"data\xFF\xFF\xFF\xFF"+halves+chunk("LIST", "tags")...),
	}
}

func TestEverySpellingGivesTheSameSamples(t *testing.T) {
	for name, file := range spellings() {
		t.Run(name, func(t *testing.T) {
			_, got := soundtest.Decode(t, Open, file)
			soundtest.Match(t, got, []float32{0.5, -0.5}, 2e-7)
		})
	}
}

func TestSpeakerMaskGivesTheLayout(t *testing.T) {
	f, _ := soundtest.Decode(t, Open, riff(extensible(4, 2, 16, 0x107), chunk("data", halves+halves)))
	if f.Layout != "LRCC" {
		t.Errorf("got %q", f.Layout)
	}
}

func TestBadHeadersNameTheCause(t *testing.T) {
	data := chunk("data", halves)
	for want, file := range map[string][]byte{
		"no fmt chunk":  riff(data),
		"no data chunk": riff(format(tagInteger, 1, 2, 16)),
		"0 channels":    riff(format(tagInteger, 0, 2, 16), data),
		"too small":     riff(format(tagMSADPCM, 1, 2, 4), data),
		"ADPCM of 3":    riff(format(tagIMAADPCM, 1, 256, 3), data),
		"(GSM)":         riff(format(0x31, 1, 65, 0), data),
		"0 bits":        riff(format(tagInteger, 1, 0, 0), data),
		"16 bits":       riff(format(tagFloat, 1, 2, 16), data),
		"needs 40":      riff(format(tagExtensible, 1, 2, 16), data),
	} {
		if _, err := Open(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, file := range spellings() {
		f.Add(file)
	}
	f.Add(riff(format(tagMSADPCM, 2, 10, 4), chunk("data", "\x01\x06"+strings.Repeat("\x17", 35))))
	f.Add(riff(format(tagIMAADPCM, 2, 8, 4, 2, 7), chunk("fact", "\x0C\x00\x00\x00"), chunk("data", strings.Repeat("\x17", 41))))
	f.Fuzz(func(t *testing.T, file []byte) {
		if !Match(file) {
			return
		}
		d, err := Open(slices.Clip(file))
		if err != nil {
			return
		}
		samples, err := soundtest.Drain(d)
		if err != nil && strings.Contains(err.Error(), "ADPCM block") {
			return
		}
		if format := d.Format(); err != nil || int64(len(samples)) != format.Frames*int64(format.Channels) {
			t.Fatalf("%d samples for %+v: %v", len(samples), format, err)
		}
	})
}
