package vorbis

// Residue types.
const (
	residueStrided     = 0 // a vector's values are spread across its partition
	residueInOrder     = 1
	residueInterleaved = 2 // as residueInOrder, over all channels interleaved into one
)

const passes = 8 // fixed by the specification

// A residue is the spectrum's fine detail. It is cut into partitions, each of a class that names a
// codebook for each of eight passes, and the passes add up.
type residue struct {
	kind          int
	begin, end    int
	partitionSize int
	classBook     *codebook
	books         [][passes]*codebook // by class
}

func parseResidue(r *setupReader) residue {
	res := residue{kind: r.index(16, 3, "residue of type"), begin: r.read(24), end: r.read(24)}
	res.partitionSize = r.read(24) + 1
	res.books = make([][passes]*codebook, r.read(6)+1)
	res.classBook = r.book()
	r.require(res.classBook.dimensions > 0, "a residue's class book has no dimensions")
	inUse := make([]int, len(res.books))
	for class := range inUse {
		inUse[class] = r.read(3)
		if r.flag() {
			inUse[class] |= r.read(5) << 3
		}
	}
	for class, mask := range inUse {
		for pass := range passes {
			if mask>>pass&1 == 1 {
				res.books[class][pass] = r.vectorBook()
			}
		}
	}
	return res
}

// decode adds the residue to vectors, which are equally long. classes is scratch space with room
// for a byte per value. A packet may end at any point: that is how encoders hold to a bit rate.
func (res *residue) decode(r *bitReader, vectors [][]float32, classes []uint8) {
	partitions := (min(res.end, len(vectors[0])) - res.begin) / res.partitionSize
	for pass := range passes {
		for p := range partitions {
			if pass == 0 && p%res.classBook.dimensions == 0 {
				for v := range vectors {
					if !res.readClasses(r, classes[v*partitions+p:(v+1)*partitions]) {
						return
					}
				}
			}
			for v, vector := range vectors {
				book := res.books[classes[v*partitions+p]][pass]
				if book != nil && !res.addPartition(r, book, vector[res.begin+p*res.partitionSize:]) {
					return
				}
			}
		}
	}
}

// readClasses reads one codeword, whose digits are the classes of the next few partitions.
func (res *residue) readClasses(r *bitReader, classes []uint8) bool {
	digits := res.classBook.decode(r)
	if digits < 0 {
		return false
	}
	clear(classes[:min(res.classBook.dimensions, len(classes))])
	for i := res.classBook.dimensions - 1; i >= 0 && digits > 0 && len(res.books) > 1; i-- {
		if i < len(classes) {
			classes[i] = uint8(digits % len(res.books))
		}
		digits /= len(res.books)
	}
	return true
}

// addPartition adds to the partition that out begins with.
func (res *residue) addPartition(r *bitReader, book *codebook, out []float32) bool {
	out = out[:res.partitionSize]
	if res.kind == residueStrided {
		stride := len(out) / book.dimensions
		for i := range stride {
			vector := book.vector(r)
			if vector == nil {
				return false
			}
			for j, x := range vector {
				out[i+j*stride] += x
			}
		}
		return true
	}
	for len(out) > 0 {
		vector := book.vector(r)
		if vector == nil {
			return false
		}
		vector = vector[:min(len(vector), len(out))]
		for i, x := range vector {
			out[i] += x
		}
		out = out[len(vector):]
	}
	return true
}
