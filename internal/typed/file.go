package typed

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"example.com/throng/internal/lfs"
	"example.com/throng/internal/memory"
	"example.com/throng/internal/message"
)

// Clean returns a typed path as an fs.FS spells it: with forward slashes, and
// with no "./" or "a/../".
func Clean(name string) string {
	return path.Clean(strings.ReplaceAll(name, `\`, "/"))
}

// headBytes is how much of a file decides its kind.
const headBytes = 1 << 16

// ReadFile reads the file at a cleaned path. limit is shown the start of the
// file, and returns the most bytes that its kind may have, or an error for the
// wrong kind. Either refusal comes before the memory is taken. Errors start
// with the name.
func ReadFile(files fs.FS, name string, limit func(head []byte) (int64, error)) ([]byte, error) {
	data, err := readFile(files, name, limit)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // it would repeat the name
	}
	if err != nil {
		return nil, message.Errorf("%s: %w", name, err)
	}
	return data, nil
}

func readFile(files fs.FS, name string, limitOf func(head []byte) (int64, error)) ([]byte, error) {
	f, err := open(files, name)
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
	head, err := io.ReadAll(io.LimitReader(f, headBytes))
	if err = cmp.Or(err, lfs.Check(head)); err != nil {
		return nil, err
	}
	limit, err := limitOf(head)
	if err != nil {
		return nil, err
	}
	if info.Size() <= limit {
		data, err := readRest(f, head, info.Size(), limit)
		if err != nil || int64(len(data)) <= limit {
			return data, err
		}
	}
	return nil, fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20)
}

// readRest stops just past the limit, since a pipe or a growing file can hold more than it says.
func readRest(f fs.File, head []byte, size, limit int64) ([]byte, error) {
	if err := memory.Check(size); err != nil {
		return nil, err
	}
	data := bytes.NewBuffer(append(make([]byte, 0, max(size, 0)+bytes.MinRead), head...))
	_, err := data.ReadFrom(io.LimitReader(f, limit+1-int64(len(head))))
	return data.Bytes(), err
}
