package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// blame starts an error with the flag and the file that it concerns.
func blame(flag, path string, err error) error {
	if err == nil {
		return nil
	}
	if bare, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one has more to say
		err = bare.Err // it would only repeat the path
	}
	return fmt.Errorf("-%s %s: %w", flag, path, err)
}

// checkOutputs finds a path that can't be written before the run rather than after it.
func (o *options) checkOutputs() error {
	paths, claimed := o.paths(), map[string]string{}
	for _, flag := range []string{"load", "replay", "save", "record", "screenshot", "report"} {
		path := paths[flag]
		if path == "" || flag == "report" && path == "-" {
			continue
		}
		full, err := filepath.Abs(path)
		if other := claimed[full]; other != "" && other+flag != "loadsave" && other+flag != "replayrecord" {
			return blame(flag, path, fmt.Errorf("-%s names the same file; give each its own", other))
		}
		claimed[full] = flag
		if err == nil && flag != "load" && flag != "replay" {
			err = checkWritable(path)
		}
		if err != nil {
			return blame(flag, path, err)
		}
	}
	return nil
}

func checkWritable(path string) error {
	if info, err := os.Stat(path); err == nil {
		if info.IsDir() {
			return errors.New("it is a folder; name a file")
		}
		return nil
	}
	probe, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no folder %s; make it first", filepath.Dir(path))
	case errors.Is(err, fs.ErrExist): // a link to a file that is yet to be made
		return nil
	case err != nil:
		return err
	}
	return errors.Join(probe.Close(), os.Remove(path))
}

func writeFile(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(file)
	if err = write(buffer); err == nil {
		err = buffer.Flush()
	}
	if closing := file.Close(); err == nil {
		err = closing
	}
	return err
}

func checkReadable(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return errors.New("it is a folder; name a file")
	}
	return nil
}
