//go:build !cgo

package main

import (
	"errors"

	"example.com/throng/audio"
)

func openDesktop(string, bool) (window, audio.Output, error) {
	return nil, nil, errors.New("this build has no cgo, so it can't open a window; pass -headless, or build it with `make demo`")
}
