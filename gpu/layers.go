package gpu

import "math"

// Layers is a set of the layers that [Order] puts entities on. The zero value is empty.
type Layers struct{ bits [4]uint64 }

// AllLayers returns every layer.
func AllLayers() Layers { return LayerRange(math.MinInt8, math.MaxInt8) }

// LayerRange returns the layers from first to last, both included.
func LayerRange(first, last int8) (set Layers) {
	for layer := int(first); layer <= int(last); layer++ {
		set = set.With(int8(layer))
	}
	return set
}

// With returns the set with more layers in it.
func (l Layers) With(layers ...int8) Layers {
	for _, layer := range layers {
		l.bits[uint8(layer)/64] |= 1 << (uint8(layer) % 64)
	}
	return l
}

// Without returns the set with some layers left out.
func (l Layers) Without(layers ...int8) Layers {
	for _, layer := range layers {
		l.bits[uint8(layer)/64] &^= 1 << (uint8(layer) % 64)
	}
	return l
}

// Has reports whether a layer is in the set.
func (l Layers) Has(layer int8) bool { return l.bits[uint8(layer)/64]>>(uint8(layer)%64)&1 != 0 }

// allows is Has, but takes nil for all layers.
func (l *Layers) allows(layer int8) bool { return l == nil || l.Has(layer) }

// among returns a bit for each row of a strip that may be on one of the layers, or on any if l is nil.
func (l *Layers) among(rows *spriteRows, first int) (mask uint64) {
	if l == nil || rows.orders == nil && l.Has(0) {
		return math.MaxUint64
	}
	for i, order := range stripOf(rows.orders, first) {
		var inherits uint64 // and so has its owner's layer, which is not known yet
		if order.Inherit {
			inherits = 1
		}
		layer := uint8(order.Layer)
		mask |= (l.bits[layer/64]>>(layer%64)&1 | inherits) << (i % stripRows)
	}
	return mask
}

func (c class) layer() int8 { return int8(uint8(c>>1) ^ 0x80) }

func (l Layers) union(other Layers) Layers {
	for i := range l.bits {
		l.bits[i] |= other.bits[i]
	}
	return l
}
