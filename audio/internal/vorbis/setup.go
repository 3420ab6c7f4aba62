package vorbis

import (
	"errors"
	"fmt"
)

// setup is the third header: the tables that audio packets refer to.
type setup struct {
	books    []codebook
	floors   []floor
	residues []residue
	mappings []mapping
	modes    []mode
}

// A floor is the spectrum's outline, which the residue's fine detail is multiplied by.
type floor interface {
	// decode reads one channel's floor into curve, or reports that the channel is silent.
	decode(r *bitReader, curve []float32) bool
}

// A mapping says which channels are coupled, and which floor and residue each one uses.
type mapping struct {
	couplings []coupling
	submaps   []submap
	submapOf  []int // by channel
}

type coupling struct{ magnitude, angle int }

type submap struct{ floor, residue int }

type mode struct {
	long    bool
	mapping int
}

// A setupReader keeps the first error, so that parsing needn't stop to check each field. What it
// returns after an error is safe to store, but not to decode with.
type setupReader struct {
	bitReader
	books []codebook
	err   error
}

func (r *setupReader) require(ok bool, problem string) {
	if !ok && r.err == nil {
		r.err = errors.New(problem)
	}
}

// index reads a number that must be less than count.
func (r *setupReader) index(width, count int, what string) int {
	i := r.read(width)
	if i >= count {
		r.require(false, fmt.Sprintf("there is no %s %d", what, i))
		return 0
	}
	return i
}

func (r *setupReader) book() *codebook { return &r.books[r.index(8, len(r.books), "codebook")] }

func (r *setupReader) vectorBook() *codebook {
	b := r.book()
	r.require(b.vectors != nil, "a codebook is used for vectors but has none")
	return b
}

// readList reads a count of up to 64, and then that many items.
func readList[T any](r *setupReader, item func() T) []T {
	list := make([]T, r.read(6)+1)
	for i := 0; i < len(list) && r.err == nil; i++ {
		list[i] = item()
	}
	return list
}

func parseSetup(packet []byte, channels int) (setup, error) {
	r := &setupReader{bitReader: bitReader{data: packet}}
	r.books = make([]codebook, r.read(8)+1)
	budget := int64(maxBookValues)
	for i := range r.books {
		if err := r.books[i].parse(&r.bitReader, &budget); err != nil {
			return setup{}, fmt.Errorf("codebook %d: %w", i, err)
		}
	}
	s := setup{books: r.books}
	readList(r, func() int { return r.index(16, 1, "time transform of type") })
	s.floors = readList(r, func() floor {
		if r.index(16, 2, "floor of type") == 0 {
			return parseFloor0(r)
		}
		return parseFloor1(r)
	})
	s.residues = readList(r, func() residue { return parseResidue(r) })
	s.mappings = readList(r, func() mapping { return s.parseMapping(r, channels) })
	s.modes = readList(r, func() mode {
		long := r.flag()
		r.index(16, 1, "window of type")
		r.index(16, 1, "transform of type")
		return mode{long, r.index(8, len(s.mappings), "mapping")}
	})
	r.require(r.flag(), "it ends too soon")
	return s, r.err
}

func (s *setup) parseMapping(r *setupReader, channels int) mapping {
	r.index(16, 1, "mapping of type")
	m := mapping{submaps: make([]submap, 1), submapOf: make([]int, channels)}
	if r.flag() {
		m.submaps = make([]submap, r.read(4)+1)
	}
	if r.flag() {
		m.couplings = make([]coupling, r.read(8)+1)
	}
	for i := range m.couplings {
		width := bitsFor(channels - 1)
		c := coupling{r.index(width, channels, "channel"), r.index(width, channels, "channel")}
		r.require(c.magnitude != c.angle, "a channel is coupled with itself")
		m.couplings[i] = c
	}
	r.require(r.read(2) == 0, "a mapping's reserved bits are set")
	if len(m.submaps) > 1 {
		for c := range m.submapOf {
			m.submapOf[c] = r.index(4, len(m.submaps), "submap")
		}
	}
	for i := range m.submaps {
		r.read(8) // unused in Vorbis I
		m.submaps[i] = submap{r.index(8, len(s.floors), "floor"), r.index(8, len(s.residues), "residue")}
	}
	return m
}
