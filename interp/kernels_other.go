//go:build !amd64 || purego

package interp

func blendAVX2(*Pose, *frame, *frame, int, *weights) { panic("interp: no vector kernel in this build") }
