//go:build cgo

package main

import (
	"example.com/throng/app/desktop"
	"example.com/throng/audio"
	"example.com/throng/audio/device"
)

func openDesktop(title string, vsync bool) (window, audio.Output, error) {
	w, err := desktop.Open(desktop.Config{Title: title, NoVsync: !vsync})
	if err != nil {
		return nil, nil, err
	}
	return w, new(device.Speaker), nil
}
