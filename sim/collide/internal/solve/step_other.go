//go:build !amd64 || purego

package solve

func (*crowd) stepTogether(uint32) bool { return false }

func (*denseCrowd) enrolTogether(_, _ int) (touches int, ok bool) { return 0, false }

func (*denseCrowd) stepTogether(_, _ int) bool { return false }
