package typed

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

// Clean returns a typed path as an fs.FS spells it: with forward slashes, and
// with no "./" or "a/../".
func Clean(name string) string {
	return path.Clean(strings.ReplaceAll(name, `\`, "/"))
}

// ReadFile reads the file at a cleaned path, and refuses one longer than limit
// before it takes the memory. Errors start with the name.
func ReadFile(files fs.FS, name string, limit int64) ([]byte, error) {
	data, err := readFile(files, name, limit)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // it would repeat the name
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}

func readFile(files fs.FS, name string, limit int64) ([]byte, error) {
	if files == nil {
		return nil, fmt.Errorf("%w: there is no folder to load it from", fs.ErrNotExist)
	}
	if !fs.ValidPath(name) {
		return nil, errors.New("the path leads outside the folder that files are loaded from")
	}
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, errors.New("this is a folder, not a file")
	}
	if info.Size() <= limit {
		// A pipe or a growing file can hold more than it says.
		data, err := io.ReadAll(io.LimitReader(f, limit+1))
		if err != nil || int64(len(data)) <= limit {
			return data, err
		}
	}
	return nil, fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20)
}
