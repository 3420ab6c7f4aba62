//go:build !purego

package particle

import (
	"example.com/throng/gpu"
	"example.com/throng/internal/simd"
	"example.com/throng/sim/geom"
)

//go:generate go -C ../../tools run ./gen/particle -out ../gpu/particle/fill_amd64.s

// A kernelInput is what all of a cohort's particles have in common, in rows of four numbers.
type kernelInput struct {
	cohortAge             [4]float32
	lastStep, lastHeading [4]uint32
	fall                  [2]geom.Vec2
	// A particle's axis times along, and its mirror image times across, add up to how far the quad's
	// centre is from it. The second half of the former is the quad's Right.
	along, across [4]float32

	aspect float32
	_      gpu.Color
	fill   gpu.Fill
}

// writeWide writes as many quads as make whole pairs, and returns how many that is.
func (s *swarm) writeWide(out []gpu.Quad, particles []particle, c *cohort) int {
	if !simd.AVX2 || len(particles) < 2 || c.tint != (gpu.Color{}) {
		return 0
	}
	const step, heading = lifeSteps - 1, headings - 1
	age, shape := float32(c.age), &s.look.quad
	in := kernelInput{
		cohortAge: [4]float32{age, age, age, age},
		lastStep:  [4]uint32{step, step, step, step}, lastHeading: [4]uint32{heading, heading, heading, heading},
		fall:   [2]geom.Vec2{s.settings.Gravity.Scale(0.5)},
		along:  [4]float32{shape.Center.X, shape.Center.X, shape.Right.X, shape.Right.X},
		across: [4]float32{-shape.Center.Y, shape.Center.Y},
		aspect: shape.Aspect, fill: shape.Fill,
	}
	writeAVX2(&out[:len(particles)][0], &particles[0], &s.curves.steps, headingTable(), &in, len(particles)/2)
	return len(particles) &^ 1
}

//go:noescape
func writeAVX2(out *gpu.Quad, particles *particle, steps *[lifeSteps]step, turns *[headings]geom.Vec2, in *kernelInput, pairs int)
