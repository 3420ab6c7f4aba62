// Package soak holds the long test that looks for leaks. `make soak` runs it in full.
package soak
