package grid

// quantized is a box packed into one word, so that one subtraction compares all six faces, and sorting
// moves a third of the bytes. The low half holds the low 11, 11 and 10 bits of the lowest corner's X,
// Y and Z, in steps. The high half holds the same of the highest corner, negated.
//
// The test never misses an overlap, but it has false positives: boxes that are one step apart, or so
// far apart that the fields wrap round. So each hit is confirmed against the real boxes.
type quantized uint64

const (
	stepBits = 7 // a bin has 2⁷ steps, and a body of its level spans fewer than 2⁸
	// maxWidthSteps is the most steps across a box that can be compared with a level's bodies. The gap from
	// the end of one to the start of another that it overlaps must stay below the sign of 10 bits.
	maxWidthSteps = 2 << stepBits

	yShift, zShift = 11, 22
	// signs has the highest bit of each field.
	signs quantized = (1<<(yShift-1) | 1<<(zShift-1) | 1<<31) * (1<<32 + 1)
)

// A corner is a point in steps.
type corner struct{ x, y, z int32 }

// packed adds the fields up and does not mask them, so that the difference of two corners is that of
// their fields.
func (c corner) packed() uint32 { return uint32(c.x) + uint32(c.y)<<yShift + uint32(c.z)<<zShift }

func quantize(lo, hi corner) quantized { return quantized(lo.packed()) | quantized(-hi.packed())<<32 }

// limit returns the most that each field of a body may be, if it is to overlap q. The upper half has
// one to spare, which the lower may borrow.
func (q quantized) limit() quantized {
	return quantized(-uint32(q>>32)) | quantized(1-uint32(q))<<32
}

func (q quantized) within(limit quantized) bool { return (limit-q)&signs == 0 }
