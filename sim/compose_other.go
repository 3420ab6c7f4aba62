//go:build !(amd64 || arm64) || purego

package sim

func composeWide(*Transform, *gatheredParents, *Local, int) {
	panic("sim: no vector kernel in this build")
}
