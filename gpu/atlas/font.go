package atlas

import (
	"bytes"
	"errors"
	"fmt"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/vector"

	"example.com/throng/internal/message"
)

var errNotFont = errors.New("this is not a TTF or OTF font")

// Font is a typeface whose glyphs go into its atlas as they are first used.
type Font struct {
	atlas      *Atlas
	name       string
	outline    *sfnt.Font
	faces      map[int]*face // by size in pixels
	largeFaces int           // above maxShiftedSize

	buffer sfnt.Buffer
	raster vector.Rasterizer
}

func newFont(a *Atlas, name string, outline *sfnt.Font) *Font {
	return &Font{atlas: a, name: name, outline: outline, faces: map[int]*face{}}
}

// Font returns the named font, or the embedded Go Regular if name is empty.
func (a *Atlas) Font(name string) (*Font, error) {
	if name == "" {
		if a.embedded == nil {
			outline, err := parseFont(goregular.TTF)
			if err != nil {
				return nil, fmt.Errorf("atlas: the embedded font: %w", err)
			}
			a.embedded = newFont(a, "the embedded font", outline)
		}
		return a.embedded, nil
	}
	return remember(a.fonts, name, a.findFont)
}

func (a *Atlas) findFont(name string) (*Font, error) {
	found := a.asset(name)
	if found.err == nil && found.font == nil {
		return nil, message.Errorf("atlas: %s: %w", name, errNotFont)
	}
	return found.font, found.err
}

// AddFont stores a TTF or OTF font under name, in place of any asset of that
// name. It keeps data, which must not change.
func (a *Atlas) AddFont(name string, data []byte) error {
	return a.add(name, func(key string) (*asset, error) {
		outline, err := parseFont(data)
		return &asset{font: newFont(a, key, outline)}, err
	})
}

func isFont(data []byte) bool {
	for _, magic := range []string{"\x00\x01\x00\x00", "OTTO", "true", "ttcf"} {
		if bytes.HasPrefix(data, []byte(magic)) {
			return true
		}
	}
	return false
}

// parseFont reads a font, or the first of a collection.
func parseFont(data []byte) (*sfnt.Font, error) {
	if !isFont(data) {
		return nil, errNotFont
	}
	var outline *sfnt.Font
	fonts, err := sfnt.ParseCollection(data)
	if err == nil {
		outline, err = fonts.Font(0)
	}
	if err != nil {
		return nil, fmt.Errorf("the font is damaged, cut short or unsupported: %w", err)
	}
	return outline, nil
}
