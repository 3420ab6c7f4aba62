//go:build !purego

package solve

import (
	"example.com/throng/internal/simd"
	"example.com/throng/sim/collide/internal/dense"
)

//go:generate go -C ../../../../tools run ./gen/crowd -out ../sim/collide/internal/solve/step_amd64.s

// stepVector is [crowd.step] for a vector of nodes. It does nothing, and reports false, unless all
// their links are between spheres that don't coincide, and none has a long stride.
func (c *crowd) stepVector(first uint32) bool {
	if !simd.AVX2 {
		return false
	}
	members, most := c.members[first:][:lanes], uint32(0)
	for i := range members {
		most = max(most, members[i].links)
		if members[i].longStride {
			return false
		}
	}
	return most <= kernelLinks && stepAVX2(&c.to[first], &c.from[0], &members[0], &c.First[first], &c.links[0], int(first), int(most), &c.tuning)
}

//go:noescape
func stepAVX2(to, from *agent, members *member, firstLinks, links *uint32, first, rows int, tuning *tuning) bool

// enrolVector is [denseCrowd.enrol] for a range of slots, and reports whether it could be.
func (d *denseCrowd) enrolVector(from, to int) (touches int, ok bool) {
	if !simd.AVX2 {
		return 0, false
	}
	longest := d.Longest[from/lanes : to/lanes]
	touches = enrolSlotsAVX2(&d.from[from], &d.shoves[from], &d.Discs[from], &d.Bulks[from], &d.Steps[from], &d.Links[from], &longest[0], len(longest), &d.tuning)
	// The kernel follows the zeros that end the links too, and each member touches itself.
	for _, most := range longest {
		touches -= lanes * int(most)
	}
	for _, count := range d.Counts[from:to] {
		touches += int(count)
	}
	return touches, true
}

// stepVector is [denseCrowd.step] for a range of slots, and reports whether it could be.
func (d *denseCrowd) stepVector(from, to int) bool {
	if simd.AVX2 {
		stepSlotsAVX2(&d.to[from], &d.from[from], &d.Discs[from], &d.Bulks[from], &d.Steps[from], &d.Links[from], &d.Longest[from/lanes], (to-from)/lanes, &d.tuning)
	}
	return simd.AVX2
}

//go:noescape
func enrolSlotsAVX2(agents *flatAgent, shoves *Shove, discs *dense.Disc, bulks *dense.Bulk, steps *float32, links *dense.Links, longest *uint8, groups int, tuning *tuning) int

//go:noescape
func stepSlotsAVX2(to, from *flatAgent, discs *dense.Disc, bulks *dense.Bulk, steps *float32, links *dense.Links, longest *uint8, groups int, tuning *tuning)
