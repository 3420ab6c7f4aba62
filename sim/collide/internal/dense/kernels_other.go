//go:build !amd64 || purego

package dense

func enlistVector([]walker, *Batch, *extent) (done int) { return 0 }

func (*Sorter) scanVector(_, _ int, _ []uint8) (done int) { return 0 }

func (*Sorter) fillVector(_, _ int) (done int) { return 0 }
