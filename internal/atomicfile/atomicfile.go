// Package atomicfile replaces a file so that a reader, or a crash, finds either the old or the new.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write puts data at path. On an error, whatever was there is untouched. The error gives the cause
// alone, for the caller to add the path.
func Write(path string, data []byte) error {
	err := replace(path, data)
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err // its path is the temporary file's
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}

func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o644)
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return errors.New("it is not a regular file")
		}
		mode = old.Mode().Perm()
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".throng-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
