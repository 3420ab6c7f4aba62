package sim

import (
	"example.com/throng/arche"
	"example.com/throng/internal/simd"
)

//go:generate go -C ../tools run ./gen/compose -out ../sim/compose_amd64.s

// lookahead is how far ahead of its row the kernel prefetches a parent.
const lookahead = 16

// gatheredParents holds the transform of each row's parent, or nil, and room for the kernel to
// read past the last.
type gatheredParents [arche.ChunkRows + lookahead]*Transform

// composeAll sets each row from its parent. complete says that none of those is nil; a row whose
// parent is nil is left alone.
func composeAll(out []Transform, parents *gatheredParents, locals []Local, complete bool) {
	done := 0
	if simd.Vectors && complete && len(out) >= 4 {
		done = len(out) &^ 3
		composeWide(&out[0], parents, &locals[:done][0], done/2)
	}
	for i := done; i < len(out); i++ {
		if parents[i] != nil {
			out[i].Compose(parents[i], &locals[i])
		}
	}
}
