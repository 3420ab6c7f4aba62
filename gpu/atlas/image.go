package atlas

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
)

// An imageFormat is used directly, not through image.Decode, so that what a
// game loads does not depend on which decoders its other imports register.
type imageFormat struct {
	name, magic string
	header      func(io.Reader) (image.Config, error)
	pixels      func(io.Reader) (image.Image, error)
}

func imageFormatOf(data []byte) (imageFormat, bool) {
	for _, f := range []imageFormat{
		{"PNG", "\x89PNG", png.DecodeConfig, png.Decode},
		{"JPEG", "\xFF\xD8\xFF", jpeg.DecodeConfig, jpeg.Decode},
		{"GIF", "GIF8", gif.DecodeConfig, gif.Decode},
	} {
		if bytes.HasPrefix(data, []byte(f.magic)) {
			return f, true
		}
	}
	return imageFormat{}, false
}

func (f imageFormat) decode(data []byte) (image.Image, error) {
	header, err := f.header(bytes.NewReader(data))
	if err != nil {
		return nil, f.damaged(err)
	}
	w, h := header.Width, header.Height
	if w <= 0 || h <= 0 {
		return nil, fmt.Errorf("the %s image has no pixels", f.name)
	}
	if max(w, h) > maxImageSide || w*h > maxImagePixels {
		return nil, fmt.Errorf("%d×%d pixels exceed the limit of %d a side and %d in all; split the image", w, h, maxImageSide, maxImagePixels)
	}
	img, err := f.pixels(bytes.NewReader(data))
	if err != nil {
		return nil, f.damaged(err)
	}
	if whole := image.Rect(0, 0, w, h); img.Bounds() != whole { // a GIF's first frame may be smaller
		canvas := image.NewRGBA(whole)
		draw.Draw(canvas, img.Bounds(), img, img.Bounds().Min, draw.Src)
		return canvas, nil
	}
	return img, nil
}

func (f imageFormat) damaged(err error) error {
	// The GIF decoder keeps only the text of the error that it met.
	if errors.Is(err, io.EOF) || strings.HasSuffix(err.Error(), "EOF") {
		return fmt.Errorf("the %s image is cut short", f.name)
	}
	return fmt.Errorf("the %s image is damaged or unsupported: %w", f.name, err)
}
