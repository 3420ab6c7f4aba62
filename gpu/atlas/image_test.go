package atlas

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"runtime"
	"testing"
)

func encodeJPEG(img image.Image) []byte {
	var out bytes.Buffer
	must(0, jpeg.Encode(&out, img, &jpeg.Options{Quality: 100}))
	return out.Bytes()
}

// encodeGIF returns a 6×4 GIF whose first frame is one red pixel at (2, 1).
func encodeGIF() []byte {
	palette := color.Palette{color.RGBA{255, 0, 0, 255}, color.Black}
	var out bytes.Buffer
	must(0, gif.EncodeAll(&out, &gif.GIF{
		Image:  []*image.Paletted{image.NewPaletted(image.Rect(2, 1, 3, 2), palette)},
		Delay:  []int{0},
		Config: image.Config{Width: 6, Height: 4, ColorModel: palette},
	}))
	return out.Bytes()
}

func TestContentDecidesAnImagesFormat(t *testing.T) {
	a := New(folder(
		"png.jpg", string(encodePNG(pattern(5, 3, 9))),
		"jpeg.gif", string(encodeJPEG(pattern(16, 8, 200))),
		"gif.json", string(encodeGIF())))
	wantPicture(t, a, "png.jpg", pattern(5, 3, 9))

	photo := picture(a, must(a.Region("jpeg.gif")))
	if c := photo.RGBAAt(8, 4); photo.Rect.Dx() != 16 || c.R > 12 || c.B < 196 || c.B > 204 || c.A != 255 {
		t.Errorf("the JPEG is %v with %v in the middle", photo.Rect, c)
	}

	dot := image.NewRGBA(image.Rect(0, 0, 6, 4))
	dot.SetRGBA(2, 1, color.RGBA{255, 0, 0, 255})
	wantPicture(t, a, "gif.json", dot)
}

func TestATruncatedImageIsAnErrorThatNamesTheFile(t *testing.T) {
	for format, data := range map[string][]byte{"PNG": encodePNG(pattern(9, 9, 1)), "JPEG": encodeJPEG(pattern(9, 9, 1)), "GIF": encodeGIF()} {
		for n := 4; n < len(data)-2; n++ {
			wantError(t, New(folder("cut", string(data[:n]))).Load("cut"), "atlas: cut: the "+format+" image is")
		}
		wantError(t, New(folder("cut", string(data[:12]))).Load("cut"), "cut short")
	}
}

func TestAFileOfAnotherKindIsErrNotAsset(t *testing.T) {
	for _, data := range []string{"", "RIFF\x00\x00\x00\x00WAVE", "<svg/>", `{"scenes": []}`} {
		_, err := Inspect(folder("hero.png", data), "hero.png")
		wantError(t, err, "atlas: hero.png: ")
		if !errors.Is(err, ErrNotAsset) {
			t.Errorf("%q gives %v", data, err)
		}
	}
}

func TestAHugeImageIsRefusedBeforeMemoryIsTaken(t *testing.T) {
	data := encodePNG(pattern(1, 1, 0))
	binary.BigEndian.PutUint32(data[16:], 16000)
	binary.BigEndian.PutUint32(data[20:], 16000)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Inspect(folder("huge.png", string(data)), "huge.png")
	runtime.ReadMemStats(&after)
	wantError(t, err, "huge.png: 16000×16000 pixels exceed the limit")
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 1<<20 {
		t.Errorf("refusing it took %d bytes", taken)
	}
}
