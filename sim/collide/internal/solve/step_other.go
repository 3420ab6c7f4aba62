//go:build !amd64 || purego

package solve

func (*crowd) stepVector(uint32) bool { return false }

func (*denseCrowd) enrolVector(_, _ int) (touches int, ok bool) { return 0, false }

func (*denseCrowd) stepVector(_, _ int) bool { return false }
