package solve

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/throng/internal/simd"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

func randomCrowd(r *rand.Rand, n int) *crowd {
	c := &crowd{Problem: &Problem{Scene: new(model.Scene)}, tuning: newTuning(), to: make([]agent, n)}
	unit, depth := float32(math.Exp2(12*r.Float64()-6)), float32(r.IntN(2))
	vector := func(size float32) geom.Vec3 {
		return geom.XYZ(r.Float32()-0.5, r.Float32()-0.5, depth*(r.Float32()-0.5)).Scale(size * unit)
	}
	for node := range n {
		sphere := shape.Shape{Box: geom.BoxAt(vector(5), shape.Splat(unit*(1+2*r.Float32()))), Round: true}
		motion, links := vector(float32(r.IntN(4))/3), r.IntN(kernelLinks+1)
		c.from = append(c.from, newAgent(&sphere, motion, float32(math.Exp2(8*r.Float64()))))
		c.members = append(c.members, member{stride: motion.Scale(0.5), links: uint32(links)})
		c.First = append(c.First, uint32(len(c.links)))
		for range links + 1 {
			c.links = append(c.links, uint32((node+1+r.IntN(n-1))%n))
		}
	}
	return c
}

func bitsOf(a agent) (bits [8]uint32) {
	for i, v := range [...]float32{a.center.X, a.center.Y, a.center.Z, a.radius, a.heading.X, a.heading.Y, a.heading.Z, a.mass} {
		bits[i] = math.Float32bits(v)
	}
	return bits
}

func TestKernelEqualsItsPlainTwin(t *testing.T) {
	if !simd.AVX2 {
		t.Skip("no kernel in this build")
	}
	for seed := range uint64(300) {
		c := randomCrowd(rand.New(rand.NewPCG(seed, 1)), 4*lanes)
		for first := uint32(0); first < 4*lanes; first += lanes {
			if !c.stepVector(first) {
				t.Fatalf("seed %d: the kernel refuses spheres", seed)
			}
			for node := first; node < first+lanes; node++ {
				got := c.to[node]
				c.step(node)
				if bitsOf(got) != bitsOf(c.to[node]) {
					t.Fatalf("seed %d: node %d is %+v, want %+v", seed, node, got, c.to[node])
				}
			}
		}
	}
}

func TestKernelLeavesBoxesAndCoincidingSpheresToItsTwin(t *testing.T) {
	for name, spoil := range map[string]func(me, it *agent){
		"it is a box":   func(_, it *agent) { it.radius = -it.radius },
		"I am a box":    func(me, _ *agent) { me.radius = -me.radius },
		"they coincide": func(me, it *agent) { it.center = me.center },
	} {
		c := randomCrowd(rand.New(rand.NewPCG(1, 2)), 4*lanes)
		c.members[3].links = 1
		spoil(&c.from[3], &c.from[c.links[c.First[3]]])
		if c.stepVector(0) {
			t.Errorf("the kernel goes ahead though %s", name)
		}
	}
}
