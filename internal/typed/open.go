package typed

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/throng/internal/message"
)

func open(files fs.FS, name string) (fs.File, error) {
	if files == nil {
		return nil, fmt.Errorf("%w: there is no folder to load it from", fs.ErrNotExist)
	}
	if !fs.ValidPath(name) {
		return nil, errors.New("the path leads outside the folder that files are loaded from")
	}
	f, err := files.Open(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return f, err
	}
	stored, err := storedName(files, name)
	if err != nil {
		return nil, err
	}
	return files.Open(stored)
}

// storedName returns how a path is spelled on disk, where an accent may be stored apart from its
// letter, as macOS does. If there is no such file, the error names what is there instead.
func storedName(files fs.FS, name string) (string, error) {
	stored := "."
	for part := range strings.SplitSeq(norm.NFC.String(name), "/") {
		entries, _ := fs.ReadDir(files, stored) // a folder that can't be listed offers nothing
		names := make([]string, len(entries))
		for i, entry := range entries {
			names[i] = norm.NFC.String(entry.Name())
		}
		i := slices.Index(names, part)
		if i < 0 {
			return "", missing(part, names)
		}
		stored = path.Join(stored, entries[i].Name())
	}
	return stored, nil
}

func missing(name string, present []string) error {
	for _, other := range present {
		if strings.EqualFold(name, other) {
			return message.Errorf("%w: %q is stored as %q, and letter case counts here", fs.ErrNotExist, name, other)
		}
	}
	// Compare what comes before the extension, which would make all short names look alike.
	extension := path.Ext(name)
	alike := slices.DeleteFunc(present, func(other string) bool {
		stem, sameKind := strings.CutSuffix(other, extension)
		return !sameKind || Suggest(strings.TrimSuffix(name, extension), []string{stem}) == ""
	})
	return message.Errorf("%w%s", fs.ErrNotExist, Suggest(name, alike))
}
