//go:build !purego

package sim

// composeAVX2 is [Transform.Compose] for the given number of pairs of rows.
//
//go:noescape
func composeAVX2(out *Transform, parents *gatheredParents, locals *Local, pairs int)
