// Package simd chooses at run time between the vector kernels and their plain Go twins.
package simd
