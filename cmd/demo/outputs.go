package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// checkOutputs finds a path that can't be written, or that would destroy another flag's file, before
// the run rather than after it.
func (o *options) checkOutputs() error {
	paths := o.paths()
	if o.report == "-" {
		delete(paths, "report")
	}
	outputs := []string{"save", "record", "screenshot", "picture", "report"}
	for _, flag := range outputs {
		path := paths[flag]
		if path == "" {
			continue
		}
		// Only files that exist can be compared, so any that is missing is made for now.
		made, err := makeIfMissing(path)
		if made != "" {
			defer os.Remove(made)
		}
		if err == nil {
			err = checkWritable(path, flag == "save" || flag == "record")
		}
		if err != nil {
			return blame(flag, path, err)
		}
	}
	return checkDistinct(paths, append([]string{"project", "map", "load", "replay"}, outputs...))
}

// makeIfMissing returns the file that it made, which for a link is the link's target.
func makeIfMissing(path string) (made string, err error) {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		if target, err := os.Readlink(path); err == nil {
			return "", fmt.Errorf("it is a link to %q, whose folder is missing; make that first", target)
		}
		return "", fmt.Errorf("there is no folder %s; make it first", filepath.Dir(path))
	} else if err != nil {
		return "", err
	}
	file.Close()
	return filepath.EvalSymlinks(path)
}

// checkWritable tries what writing will do: open the file or, if it is replaced in one step, make
// another beside it.
func checkWritable(path string, replaced bool) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder; name a file")
	case !info.Mode().IsRegular() && replaced:
		return errors.New("it is not a regular file")
	case !info.Mode().IsRegular():
		return nil // opening a pipe would wait for its reader, and then end it
	case replaced:
		return checkFolderOf(path)
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

func checkFolderOf(path string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".demo-*")
	if err != nil {
		return fmt.Errorf("its folder takes no new file, which a safe write needs: %w", errors.Unwrap(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// checkDistinct compares files, not their names. A run may only write back what it has read.
func checkDistinct(paths map[string]string, flags []string) error {
	writesBack := map[string]string{"save": "load", "record": "replay"}
	for i, flag := range flags {
		for _, other := range flags[:i] {
			if writesBack[flag] != other && sameFile(paths[flag], paths[other]) {
				return blame(flag, paths[flag], fmt.Errorf("-%s names the same file; give each its own", other))
			}
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}
