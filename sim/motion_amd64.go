//go:build !purego

package sim

import "example.com/throng/internal/simd"

//go:generate go -C ../tools run ./gen/motion -out ../sim/motion_amd64.s

func move(poses []Transform, velocities []Velocity, dt float32) {
	done := 0
	if simd.AVX2 && len(poses) > 4 {
		done = (len(poses) - 1) &^ 3 // not the last row, past whose velocity the kernel would read
		moveAVX2(&poses[0], &velocities[:done][0], done, dt)
	}
	movePlain(poses[done:], velocities[done:], dt)
}

//go:noescape
func moveAVX2(poses *Transform, velocities *Velocity, n int, dt float32)
