//go:build !amd64 || purego

package particle

import "example.com/throng/gpu"

func (*swarm) writeWide([]gpu.Quad, []particle, *cohort) int { return 0 }
