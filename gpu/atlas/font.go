package atlas

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/vector"

	"example.com/throng/gpu/internal/typeset"
	"example.com/throng/internal/message"
)

// Font is a typeface whose glyphs go into its atlas as they are first used.
type Font struct {
	atlas      *Atlas
	name       string
	typeface   *typeset.Font
	faces      map[int]*face // by size in pixels
	largeFaces int           // above maxShiftedSize

	raster vector.Rasterizer
}

func newFont(a *Atlas, name string, typeface *typeset.Font) *Font {
	return &Font{atlas: a, name: name, typeface: typeface, faces: map[int]*face{}}
}

// Font returns the named font, or the embedded Go Regular if name is empty.
func (a *Atlas) Font(name string) (*Font, error) {
	if name == "" {
		if a.embedded == nil {
			typeface, err := typeset.Parse(goregular.TTF)
			if err != nil {
				return nil, fmt.Errorf("atlas: the embedded font: %w", err)
			}
			a.embedded = newFont(a, "the embedded font", typeface)
		}
		return a.embedded, nil
	}
	return remember(a.fonts, name, a.findFont)
}

func (a *Atlas) findFont(name string) (*Font, error) {
	found := a.asset(name)
	if found.err == nil && found.font == nil {
		return nil, message.Errorf("atlas: %s: %w", name, typeset.ErrNotFont)
	}
	return found.font, found.err
}

// AddFont stores a TTF or OTF font under name, in place of any asset of that
// name. It keeps data, which must not change.
func (a *Atlas) AddFont(name string, data []byte) error {
	return a.add(name, func(key string) (*asset, error) {
		typeface, err := typeset.Parse(data)
		return &asset{font: newFont(a, key, typeface)}, err
	})
}

// SetFallbacks names the fonts to try, in order, for a character that a text's own font lacks. The
// empty name is the embedded font. If one can't be loaded, the fallbacks stay as they were.
func (a *Atlas) SetFallbacks(fonts ...string) error {
	for _, name := range fonts {
		if _, err := a.Font(name); err != nil {
			return err
		}
	}
	a.fallbacks = slices.Clone(fonts)
	a.version++
	return nil
}

// findChain lists a font and its fallbacks, which go by name because they may be reloaded.
func (a *Atlas) findChain(first *Font) (err error) {
	a.chain, a.typefaces = append(a.chain[:0], first), append(a.typefaces[:0], first.typeface)
	for _, name := range a.fallbacks {
		f, failure := a.Font(name)
		err = cmp.Or(err, failure)
		if failure == nil && f != first {
			a.chain, a.typefaces = append(a.chain, f), append(a.typefaces, f.typeface)
		}
	}
	return err
}
