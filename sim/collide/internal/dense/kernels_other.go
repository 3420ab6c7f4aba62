//go:build !amd64 || purego

package dense

func enlistTogether([]walker, *Batch, *extent) (done int) { return 0 }

func (*Sorter) scanTogether(_, _ int, _ []uint8) (done int) { return 0 }

func (*Sorter) fillTogether(_, _ int) (done int) { return 0 }
