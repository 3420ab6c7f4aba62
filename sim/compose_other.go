//go:build !amd64 || purego

package sim

func composeAVX2(*Transform, *gatheredParents, *Local, int) {
	panic("sim: no vector kernel in this build")
}
