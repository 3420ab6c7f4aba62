package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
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
