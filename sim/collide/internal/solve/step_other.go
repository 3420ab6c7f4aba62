//go:build !amd64 || purego

package solve

func (*crowd) stepTogether(uint32) bool { return false }
