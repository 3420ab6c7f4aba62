//go:build !(amd64 || arm64) || purego

package interp

import "example.com/throng/sim"

const noKernel = "interp: no vector kernel in this build"

func recordWide(*frame, *sim.Transform, *sim.Velocity, uintptr, int, *float32) { panic(noKernel) }

func blendWide(*Pose, *frame, *frame, *sim.Velocity, *sim.Velocity, uintptr, int, *weights) {
	panic(noKernel)
}
