//go:build !(amd64 || arm64) || purego

package gpu

func (*strip) placeWide(*spriteRows, int, int, *cullRect) (done int, shown uint64) { return 0, 0 }
