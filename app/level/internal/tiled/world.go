package tiled

import (
	"image"
	"io/fs"
	"path"
	"regexp"
	"strconv"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
)

// maxPatterns bounds the time to load a world, since each pattern lists the folder and tests every
// file.
const maxPatterns = 256

func (r *reader) readWorld(root *source.Node) (entries []model.Entry) {
	for _, n := range root.List("maps") {
		n.Need("a map of the world", "fileName")
		at := image.Pt(pixels(n, "x", 0), pixels(n, "y", 0))
		read := func() *model.Map { return r.readMap(r.Follow(n, "fileName", "map"), at) }
		entries = append(entries, model.Entry{Name: stem(n.Path("fileName")), Read: read})
	}
	patterns := root.List("patterns")
	if len(patterns) > maxPatterns {
		root.Fail("the world has %d patterns, and the limit is %d", len(patterns), maxPatterns)
	}
	for i := 0; i < len(patterns) && r.Err == nil; i++ {
		entries = append(entries, r.match(patterns[i])...)
	}
	return entries
}

// match finds the maps beside the world whose names say where they lie.
func (r *reader) match(n *source.Node) (entries []model.Entry) {
	const maxPatternBytes = 1024
	text := n.Text("regexp", "")
	if len(text) > maxPatternBytes {
		n.Fail("the pattern is longer than %d bytes", maxPatternBytes)
		return nil
	}
	pattern, err := regexp.Compile(text)
	if err != nil {
		n.Fail("pattern %q: %w", text, err)
		return nil
	}
	if pattern.NumSubexp() != 2 {
		n.Fail("pattern %q should capture two numbers, x and y", text)
		return nil
	}
	folder := path.Dir(n.Place().File)
	files, err := fs.ReadDir(r.Files, folder)
	if err != nil {
		n.Fail("pattern %q: %w", text, err)
	}
	for _, file := range files {
		numbers := pattern.FindStringSubmatch(file.Name())
		if numbers == nil || file.IsDir() {
			continue
		}
		at := image.Pt(patternPlace(n, numbers[1], "X"), patternPlace(n, numbers[2], "Y"))
		entries = append(entries, model.Entry{Name: stem(file.Name()), Read: func() *model.Map {
			root, err := r.Open(path.Join(folder, file.Name()))
			if err != nil {
				n.Fail("%w", err)
			}
			return r.readMap(root, at)
		}})
	}
	if len(entries) == 0 {
		n.Warn("no file beside the world matches the pattern %q", text)
	}
	return entries
}

func patternPlace(n *source.Node, number, axis string) int {
	index, err := strconv.ParseInt(number, 10, 32)
	at := index*int64(pixels(n, "multiplier"+axis, 1)) + int64(pixels(n, "offset"+axis, 0))
	if err != nil || at < -source.MaxNumber || at > source.MaxNumber {
		n.Fail("the pattern reads %q as a map's %s, which is no place within %d pixels of the origin", number, axis, source.MaxNumber)
		return 0
	}
	return int(at)
}

func pixels(n *source.Node, key string, otherwise int) int {
	return n.Int(key, otherwise, -source.MaxNumber, source.MaxNumber)
}
