//go:build (amd64 || arm64) && !purego

package sim

// composeWide is [Transform.Compose] for the given number of pairs of rows, which must be even.
//
//go:noescape
func composeWide(out *Transform, parents *gatheredParents, locals *Local, pairs int)
