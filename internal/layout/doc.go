// Package layout holds the tests of the repository as a whole: which way imports point, where cgo
// is, that the simulation has no fused arithmetic, and that the manual matches the code.
package layout
