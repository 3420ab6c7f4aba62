//go:build !purego

package solve

import "example.com/throng/internal/simd"

//go:generate go -C ../../../../tools run ./gen/crowd -out ../sim/collide/internal/solve/step_amd64.s

// stepTogether is [crowd.step] for a vector of nodes. It does nothing, and reports false, unless all
// their links are between spheres that don't coincide, and none is hasty.
func (c *crowd) stepTogether(first uint32) bool {
	if !simd.AVX2 {
		return false
	}
	members, most := c.members[first:][:lanes], uint32(0)
	for i := range members {
		most = max(most, members[i].links)
		if members[i].hasty {
			return false
		}
	}
	return most <= kernelLinks && stepAVX2(&c.to[first], &c.from[0], &members[0], &c.First[first], &c.links[0], int(first), int(most), &c.tuning)
}

//go:noescape
func stepAVX2(to, from *agent, members *member, firstLinks, links *uint32, first, rows int, tuning *tuning) bool
