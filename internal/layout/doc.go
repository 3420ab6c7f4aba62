// Package layout holds the tests of the repository's shape: which way imports point, and where cgo is.
package layout
