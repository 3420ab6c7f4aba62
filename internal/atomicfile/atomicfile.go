// Package atomicfile replaces a file so that a reader, or a crash, finds either the old or the new.
package atomicfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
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
	path, err := follow(path)
	if err != nil {
		return err
	}
	old, _ := os.Stat(path)
	if old != nil && !old.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	folder := filepath.Dir(path)
	removeLeftovers(folder)
	// Until a draft is locked, another writer can take it for a leftover and remove it. So try again.
	for range 10 {
		if err = writeAndRename(path, data, old); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	if err == nil {
		syncFolder(folder)
	}
	return err
}

// follow returns the file that path leads to through any links, whether or not it exists yet.
func follow(path string) (string, error) {
	const maxLinks = 40 // as in Linux
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // it is no link, and any other trouble shows when it is written
		}
		path = target
		if !filepath.IsAbs(target) {
			path = folder + string(filepath.Separator) + target // Join would take "link/.." to cancel out
		}
	}
	return "", errors.New("its links go in a circle")
}

// writeAndRename gives the file the permissions of old or, if that is nil, those that the umask leaves.
func writeAndRename(path string, data []byte, old fs.FileInfo) error {
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	draft, err := os.OpenFile(draftName(filepath.Dir(path)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	defer hold(draft.Name())()
	_, err = draft.Write(data)
	if old != nil {
		err = errors.Join(err, draft.Chmod(mode)) // the umask may have taken some away
	}
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return retry(func() error { return os.Rename(draft.Name(), path) }, inUse)
}

// retry repeats try for about a second while it fails for a transient reason.
func retry(try func() error, transient func(error) bool) error {
	err := try()
	for wait := time.Millisecond; transient(err) && wait < time.Second; wait *= 2 {
		time.Sleep(wait)
		err = try()
	}
	return err
}
