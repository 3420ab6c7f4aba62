//go:build !purego

package collide

import (
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// placeAVX2 is placeAlikePlain for the given number of pairs of rows.
//
//go:noescape
func placeAVX2(boxes *geom.Box, transforms *sim.Transform, pairs int, size *[4]float32, round bool)

// reachingAVX2 is reachingPlain for n boxes.
//
//go:noescape
func reachingAVX2(list *uint32, boxes *geom.Box, n int, limits *geom.Box) int
