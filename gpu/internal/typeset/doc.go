// Package typeset turns UTF-8 into lines of placed glyphs. It is the only user of the shaping library.
//
// A paragraph is cut into characters, and those into runs of one direction, script and font. Each
// run is shaped in the font's own units, so one cached result serves every size. Nothing here is safe
// for concurrent use.
package typeset
