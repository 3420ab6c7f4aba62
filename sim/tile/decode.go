package tile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"example.com/throng/sim/geom"
)

// UnmarshalBinary implements [encoding.BinaryUnmarshaler]. On an error the map is unchanged.
func (m *Map) UnmarshalBinary(data []byte) error {
	if len(data) == 0 {
		*m = Map{}
		return nil
	}
	d := decoder{format: data[0], data: data[1:]}
	if d.format < firstFormat || d.format > layerKindsFormat {
		return fmt.Errorf("tile: the map is in format %d, and this program reads formats %d to %d", d.format, firstFormat, layerKindsFormat)
	}
	v, err := d.version()
	if err != nil {
		return fmt.Errorf("tile: the map is damaged: %w", err)
	}
	m.v = v
	return nil
}

// A decoder returns zeros after its first error.
type decoder struct {
	format byte
	data   []byte
	err    error
}

var errShort = errors.New("it ends too soon")

func (d *decoder) fail(err error) {
	if d.err == nil {
		d.data, d.err = nil, err
	}
}

func (d *decoder) take(n int) []byte {
	if n > len(d.data) {
		d.fail(errShort)
		return make([]byte, min(n, blockCells))
	}
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) number(what string, limit uint64) uint64 {
	v, n := binary.Uvarint(d.data)
	switch {
	case n <= 0:
		d.fail(errShort)
	case v > limit:
		d.fail(fmt.Errorf("%s is %d, where at most %d fits", what, v, limit))
	default:
		d.data = d.data[n:]
		return v
	}
	return 0
}

// count reads the length of a list whose items each take at least size bytes.
func (d *decoder) count(what string, limit, size int) int {
	return int(d.number(what, uint64(min(limit, len(d.data)/size))))
}

func (d *decoder) vec() geom.Vec2 {
	data := d.take(8)
	return geom.Vec2{X: math.Float32frombits(binary.LittleEndian.Uint32(data)), Y: math.Float32frombits(binary.LittleEndian.Uint32(data[4:]))}
}

func (d *decoder) version() (*version, error) {
	spec := d.spec()
	if err := spec.check(); err != nil {
		d.fail(err)
	}
	if d.err != nil {
		return nil, d.err
	}
	v := newVersion(spec.seal())
	for layer := range v.trees {
		for next := key(0); ; next++ {
			step := key(d.number("the distance to a block", uint64(keyLimit-next)))
			if step == 0 {
				break
			}
			next += step - 1
			v.put(layer, next.place(), d.block())
		}
	}
	if len(d.data) > 0 {
		d.fail(fmt.Errorf("%d bytes follow its end", len(d.data)))
	}
	return v, d.err
}

func (d *decoder) spec() Spec {
	s := Spec{CellSize: d.vec(), Layers: make([]Layer, d.count("the number of layers", MaxLayers, 2))}
	for i := range s.Layers {
		s.Layers[i].Name = string(d.take(d.count("the length of a name", math.MaxInt32, 1)))
		s.Layers[i].Decor = d.number("a layer's flags", 1) != 0
		if d.format >= layerKindsFormat {
			s.Layers[i].Kinds = d.kinds()
		}
	}
	s.Kinds = d.kinds()
	return s
}

func (d *decoder) kinds() []Kind {
	kinds := make([]Kind, d.count("the number of kinds", maxKinds, 4))
	for i := range kinds {
		head, flags := d.take(2), d.number("a kind's flags", oneWayFlag|triggerFlag)
		k := Kind{Layer: head[0], Cost: head[1], OneWay: flags&oneWayFlag != 0, Trigger: flags&triggerFlag != 0}
		for range d.count("a kind's number of boxes", MaxBoxes, 16) {
			k.Boxes = append(k.Boxes, Box{d.vec(), d.vec()})
		}
		kinds[i] = k
	}
	return kinds
}

func (d *decoder) block() *Block {
	var palette [blockCells]Cell
	n := int(d.take(1)[0]) + 1
	for i := range n {
		palette[i] = Cell(bits.RotateLeft32(uint32(d.number("a cell", math.MaxUint32)), -flipBits))
	}
	width := indexBits(n)
	indexes := d.take(blockCells * width / 8)
	var c cells
	for i := range blockCells {
		index := int(indexes[i*width/8]) >> (i * width % 8) & (1<<width - 1)
		if index >= n {
			d.fail(fmt.Errorf("a block uses entry %d of a palette of %d", index, n))
			return nil
		}
		c[i/BlockSize][i%BlockSize] = palette[index]
	}
	return newBlock(&c)
}
