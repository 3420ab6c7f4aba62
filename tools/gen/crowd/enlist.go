package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// The layouts of the components that make a walker, and its own.
const (
	transformSize, transformScale     = 40, 28
	vec3Size, rigidSize, entitySize   = 12, 8, 8
	walkerShift                       = 5
	rounding                          = 1.0 / (1 << 21)
	walkerSize, walkerBulk            = 32, 16
	minRadius, maxRadius, maxDistance = 1e-6, 1e9, 1 << 16
)

// enlist reads four bytes past the last velocity and size. It leaves six vectors in extents: the
// lowest and the highest X and Y, the largest radius and the longest motion.
func enlist() {
	rules, extents := rows.Param("rules"), rows.Param("extents")
	squaredStep, excluded, heaviest := keep(rows.Broadcast(rules)), keep(rows.Broadcast(rules.Offset(4))), keep(rows.Broadcast(rules.Offset(8)))
	zero, half, one, magnitude := constant(0), constant(0.5), constant(1), splat(1<<31-1)
	least, most, reach := constant(minRadius), constant(maxRadius), constant(maxDistance)
	walkers, transforms, velocities := rows.Param("walkers"), rows.Param("transforms"), rows.Param("velocities")
	rigids, entities, sizes := rows.Param("rigids"), rows.Param("entities"), rows.Param("sizes")
	repeat("group", rows.Param("groups").Base, func() {
		for line := 0; line < lanes*transformSize; line += 64 {
			asm.PREFETCHT0(transforms.Offset(4*lanes*transformSize + line))
		}
		scale, size := inARow(transforms, transformSize).four(transformScale - 4)[1:], inARow(sizes, vec3Size).four(0)
		side := scale.each(func(axis int) value { return and(mul(mul(size[axis], scale[axis]), half), magnitude) })
		radius := rows.Apply(asm.VPMAXSD, side[0], rows.Apply(asm.VPMAXSD, side[1], side[2]))
		at := inARow(transforms, transformSize).four(0)
		ok := equal(at[2], zero)
		low, high := at[:2].minus(vec{radius, radius}), at[:2].plus(vec{radius, radius})
		center, rounded := low.plus(high).scale(inRegister(half)), mul(sub(high[0], low[0]), half)
		ok = and(and(ok, atMost(least, rounded)), atMost(rounded, most))
		ok = and(ok, atMost(add(and(center[0], magnitude), and(center[1], magnitude)), mul(rounded, reach)))

		velocity := inARow(velocities, vec3Size).four(0)
		distance := mul(velocity[:2].dot(velocity), squaredStep)
		ok = and(and(ok, equal(velocity[2], zero)), and(above(distance, zero), atMost(distance, mul(rounded, rounded))))
		inARow(walkers, walkerSize).setFour(0, vec{center[0], center[1], velocity[0], velocity[1]})
		rigid := inARow(rigids, rigidSize).two()
		ok = and(ok, rows.Apply(asm.VPCMPEQD, zero, and(rigid[1], excluded)))
		rounded = and(rounded, ok)
		mass := choose(above(rigid[0], zero), smaller(rigid[0], heaviest), one)
		inARow(walkers, walkerSize).setFour(walkerBulk, append(vec{rounded, mass}, inARow(entities, entitySize).two()...))

		for i, v := range (vec{center[0], center[1], center[0], center[1], rounded, distance}) {
			extreme, better := extents.Offset(i*vectorSize), larger
			if i < 2 {
				better = smaller
			}
			store(extreme, choose(ok, better(v, extreme), extreme))
		}
		advance(walkers, lanes*walkerSize)
		advance(transforms, lanes*transformSize)
		advance(velocities, lanes*vec3Size)
		advance(rigids, lanes*rigidSize)
		advance(entities, lanes*entitySize)
		asm.ADDQ(rows.Param("sizeStride").Base, sizes.Base)
	})
	leave()
}

// fill first asks for all the walkers, which lie anywhere.
func fill() {
	walkers := rows.Param("walkers")
	walker := func(bodies operand.Mem, lane int) operand.Mem {
		offset := asm.GP64()
		asm.MOVL(bodies.Offset(4*lane), offset.As32())
		asm.SHLQ(operand.U8(walkerShift), offset)
		return walkers.Idx(offset, 1)
	}
	ahead := rows.Param("bodies")
	repeat("fetch", rows.Param("groups").Base, func() {
		for lane := range lanes {
			asm.PREFETCHT1(walker(ahead, lane))
		}
		advance(ahead, vectorSize)
	})
	half, magnitude, slack := constant(0.5), splat(1<<31-1), constant(rounding)
	entities, discs, bulks, bodies := rows.Param("entities"), rows.Param("discs"), rows.Param("bulks"), rows.Param("bodies")
	xs, ys, reaches, steps := rows.Param("xs"), rows.Param("ys"), rows.Param("reaches"), rows.Param("steps")
	repeat("group", rows.Param("groups").Base, func() {
		for lane := range lanes {
			w, disc, rest := walker(bodies, lane), asm.XMM(), asm.XMM()
			asm.VMOVUPS(w, disc)
			asm.VMOVUPS(w.Offset(walkerBulk), rest)
			asm.VMOVUPS(disc, discs.Offset(lane*quadSize))
			asm.VMOVLPS(rest, bulks.Offset(lane*bulkSize))
			asm.VMOVHPS(rest, entities.Offset(lane*entitySize))
		}
		disc, radius, time := inARow(discs, quadSize).four(0), inARow(bulks, bulkSize).two()[0], mul(steps, half)
		vec{xs, ys}.set(disc[:2].minus(disc[2:].scale(time)))
		extent := add(add(and(disc[0], magnitude), and(disc[1], magnitude)), radius)
		store(reaches, add(add(radius, mul(disc[2:].length(), time)), mul(extent, slack)))
		for _, p := range []operand.Mem{xs, ys, reaches, steps, bodies} {
			advance(p, vectorSize)
		}
		advance(discs, lanes*quadSize)
		advance(bulks, lanes*bulkSize)
		advance(entities, lanes*entitySize)
	})
	leave()
}
