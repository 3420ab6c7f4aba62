// Package source reads the files of a level, XML and JSON alike, into trees of nodes that know their
// line. It keeps the first error and hands back defaults from then on, so that a reader can be written
// as if nothing went wrong, and asks once at the end.
package source

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"path"
	"regexp"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/throng/internal/memory"
	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// The limits on a level, with all its files. docs/levels.md lists them.
const (
	MaxFileBytes = 64 << 20
	MaxBytes     = 256 << 20
	MaxNodes     = 8_000_000
	MaxDepth     = 128
	MaxCells     = 1 << 26
	MaxItems     = 1_000_000 // objects, properties, layers, tiles with settings, and their like
	MaxMemory    = 1 << 30   // bytes, for the tables that tile ids and properties become
	// maxWarnings keeps a file with one mistake in every object from burying the others' messages.
	maxWarnings = 200
)

// ErrNotMarkup is the cause when a file starts as neither XML nor a JSON object.
var ErrNotMarkup = errors.New("this is neither XML nor JSON")

// A Source is the files of one level, and what has gone wrong with them.
type Source struct {
	Files fs.FS
	// Measure returns the size of an image.
	Measure func(name string) (image.Point, error)

	Err      error
	Warnings []error

	opened                     map[string]*Node
	warned                     map[string]bool
	bytes, nodes, cells, items int
	spent                      int64
}

// A Place is a line of a file.
type Place struct {
	File string
	Line int
}

// Errorf returns an error that starts with the place.
func (p Place) Errorf(format string, args ...any) error {
	return message.Errorf("%s:%d: %w", p.File, p.Line, message.Errorf(format, args...))
}

// Fail keeps an error, if it is the first.
func (s *Source) Fail(at Place, format string, args ...any) {
	if s.Err == nil {
		s.Err = at.Errorf(format, args...)
	}
}

// Warn keeps a warning, unless the same was said of another place.
func (s *Source) Warn(at Place, format string, args ...any) {
	if len(s.Warnings) > maxWarnings {
		return
	}
	cause := message.Errorf(format, args...)
	if s.warned[cause.Error()] {
		return
	}
	if s.warned == nil {
		s.warned = map[string]bool{}
	}
	s.warned[cause.Error()] = true
	if len(s.Warnings) == maxWarnings {
		cause = errors.New("there are more warnings, which are left out")
	}
	s.Warnings = append(s.Warnings, at.Errorf("%w", cause))
}

// Cells reports whether there is room for an area of cells more, and counts them.
func (s *Source) Cells(at Place, size image.Point) bool {
	const cellBytes = 4
	n := int64(size.X) * int64(size.Y)
	if n > int64(MaxCells-s.cells) {
		s.Fail(at, "%d×%d more cells pass the limit of %d in a level; split it", size.X, size.Y, MaxCells)
	} else if err := memory.Check(n * cellBytes); err != nil {
		s.Fail(at, "%d×%d cells: %w", size.X, size.Y, err)
	} else {
		s.cells += int(n)
	}
	return s.Err == nil
}

// Items reports whether there is room for n more objects or the like, and counts them. Templates and
// worlds can multiply what their files hold, so the files' sizes are no limit.
func (s *Source) Items(at Place, n int) bool {
	if n > MaxItems-s.items {
		s.Fail(at, "the level has more than %d objects, properties and layers; split it", MaxItems)
		return false
	}
	s.items += n
	return s.Err == nil
}

// Spend reports whether there is room for some bytes of tables more, and counts them.
func (s *Source) Spend(at Place, bytes int64) bool {
	s.spent += bytes
	if s.spent > MaxMemory {
		s.Fail(at, "the level's tilesets and properties would take more than %d MiB; split it", MaxMemory>>20)
	}
	return s.Err == nil
}

// Open returns a file's root. After a syntax error that holds what came before it.
func (s *Source) Open(name string) (*Node, error) {
	if root := s.opened[name]; root != nil {
		return root, nil
	}
	data, err := typed.ReadFile(s.Files, name, limitOf)
	if err != nil {
		return nil, err
	}
	s.bytes += len(data)
	if s.bytes > MaxBytes {
		return nil, message.Errorf("%s: the level's files pass the limit of %d MiB in all; split it", name, MaxBytes>>20)
	}
	text, badText := decode(data)
	b := builder{source: s, name: name, text: text, line: 1}
	if firstByte(text) == '<' {
		err = b.readXML()
	} else {
		err = b.readJSON()
	}
	if badText != nil {
		err = b.errorf(len(text), "this text is not UTF-8; save the file as UTF-8")
	}
	if err != nil {
		return b.root, err
	}
	if s.opened == nil {
		s.opened = map[string]*Node{}
	}
	s.opened[name] = b.root
	return b.root, nil
}

// Follow opens the file that a member of n names, or fails and returns nil. what is its kind.
func (s *Source) Follow(n *Node, key, what string) *Node {
	name := n.Path(key)
	written := n.Text(key, "")
	if IsAbsolute(name) {
		n.Fail("%s %q has an absolute path; keep it among the game's files, and save the map again", what, written)
	}
	if s.Err != nil {
		return nil
	}
	root, err := s.Open(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		n.Fail("%s %q is missing: %w", what, written, err)
	case err != nil:
		n.Fail("%s %q: %w", what, written, err)
	default:
		return root
	}
	return nil
}

// Image returns the size of an image. If it can't be read, it warns and returns zero.
func (s *Source) Image(at Place, name string) image.Point {
	if IsAbsolute(name) {
		s.Warn(at, "image %q is not drawn: its path is absolute; keep it among the game's files", name)
		return image.Point{}
	}
	size, err := s.Measure(name)
	if err != nil {
		s.Warn(at, "image %q is not drawn: %w", path.Base(name), err)
	}
	return size
}

var absolute = regexp.MustCompile(`^([A-Za-z]:)?/`)

// IsAbsolute reports whether a cleaned path starts at a root, on any system.
func IsAbsolute(name string) bool { return absolute.MatchString(name) }

func decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	return text, err
}

func firstByte(text []byte) byte {
	text = bytes.TrimLeft(text, " \t\r\n")
	if len(text) == 0 {
		return 0
	}
	return text[0]
}

func limitOf(head []byte) (int64, error) {
	text, _ := decode(head) // it may end in half a character
	if first := firstByte(text); first != '<' && first != '{' {
		return 0, ErrNotMarkup
	}
	return MaxFileBytes, nil
}
