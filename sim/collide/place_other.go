//go:build !amd64 || purego

package collide

import (
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

const noKernel = "collide: no vector kernel in this build"

func placeAVX2(*geom.Box, *sim.Transform, int, *[4]float32, bool) { panic(noKernel) }

func reachingAVX2(*uint32, *geom.Box, int, *geom.Box) int { panic(noKernel) }
