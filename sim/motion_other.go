//go:build !amd64 || purego

package sim

func move(poses []Transform, velocities []Velocity, dt float32) { movePlain(poses, velocities, dt) }
