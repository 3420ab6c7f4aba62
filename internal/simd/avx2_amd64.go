//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// AVX2 reports whether the amd64 kernels can run here.
var AVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT
