package input

import (
	"encoding/binary"
	"math"

	"example.com/throng/arche"
	"example.com/throng/internal/wire"
	"example.com/throng/sim/geom"
)

// A sample is stored as one byte of these flags, followed by the parts that they name, in this order.
// What lasts is stored when it changes, and events when there are any.
const (
	hasButtons = 1 << iota
	hasAnalog
	hasPointer
	hasPicked
	hasWheel
	hasText
	hasWidgets
	isOverUI
)

func encode(b []byte, last, s *Sample) []byte {
	at, flags := len(b), byte(0)
	b = append(b, 0)
	if s.held != last.held || s.pressed.or(s.released).or(s.repeated) != (buttonSet{}) {
		flags |= hasButtons
		b = append(appendMembers(appendMembers(b, s.held), s.repeated), endOfList)
		b = append(appendMembers(b, s.pressed), endOfList)
		b = append(appendMembers(b, s.released), endOfList)
	}
	if s.analog != last.analog {
		flags |= hasAnalog
		b = appendFloats(b, s.analog[:]...)
	}
	if !sameBits(s.Pointer, last.Pointer) || !sameBits(s.World, last.World) {
		flags |= hasPointer
		b = appendFloats(b, s.Pointer.X, s.Pointer.Y, s.World.X, s.World.Y)
	}
	if s.Picked != last.Picked {
		flags |= hasPicked
		b = binary.LittleEndian.AppendUint64(b, s.Picked.Bits())
	}
	if !sameBits(s.Wheel, geom.Vec2{}) {
		flags |= hasWheel
		b = appendFloats(b, s.Wheel.X, s.Wheel.Y)
	}
	if len(s.Text) > 0 {
		flags |= hasText
		b = binary.LittleEndian.AppendUint32(b, uint32(len(s.Text)))
		for _, r := range s.Text {
			b = binary.LittleEndian.AppendUint32(b, uint32(r))
		}
	}
	if len(s.Widgets) > 0 {
		flags |= hasWidgets
		b = binary.LittleEndian.AppendUint32(b, uint32(len(s.Widgets)))
		for _, w := range s.Widgets {
			b = appendFloats(binary.LittleEndian.AppendUint64(b, w.Widget.Bits()), w.Value)
		}
	}
	if s.OverUI {
		flags |= isOverUI
	}
	b[at] = flags
	return b
}

// sameBits tells 0 from −0, as the world's hash does.
func sameBits(a, b geom.Vec2) bool {
	return math.Float32bits(a.X) == math.Float32bits(b.X) && math.Float32bits(a.Y) == math.Float32bits(b.Y)
}

// endOfList is the zero button, which is in no set.
const endOfList = 0

func appendMembers(b []byte, s buttonSet) []byte {
	for button := range s.all {
		b = append(b, byte(button))
	}
	return b
}

func appendFloats(b []byte, values ...float32) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v))
	}
	return b
}

// decoder reads zeros once its data runs out, and remembers that it did.
type decoder struct {
	wire.Reader
	sample Sample
}

func (d *decoder) next() bool {
	if len(d.Data) == 0 {
		return false
	}
	s, flags := &d.sample, d.Byte()
	s.forgetEvents()
	if flags&hasButtons != 0 {
		s.held, s.repeated = d.buttons()
		s.pressed, _ = d.buttons()
		s.released, _ = d.buttons()
	}
	if flags&hasAnalog != 0 {
		for i := range s.analog {
			s.analog[i] = d.float()
		}
	}
	if flags&hasPointer != 0 {
		s.Pointer, s.World = d.vec(), d.vec()
	}
	if flags&hasPicked != 0 {
		s.Picked = d.entity()
	}
	if flags&hasWheel != 0 {
		s.Wheel = d.vec()
	}
	if flags&hasText != 0 {
		for n := d.uint32(); n > 0 && !d.Failed(); n-- {
			s.Text = append(s.Text, rune(d.uint32()))
		}
	}
	if flags&hasWidgets != 0 {
		for n := d.uint32(); n > 0 && !d.Failed(); n-- {
			s.Widgets = append(s.Widgets, WidgetEvent{d.entity(), d.float()})
		}
	}
	s.OverUI = flags&isOverUI != 0
	return !d.Failed()
}

func (d *decoder) uint32() uint32 { return uint32(d.Fixed(4)) }
func (d *decoder) uint64() uint64 { return d.Fixed(8) }
func (d *decoder) float() float32 { return math.Float32frombits(d.uint32()) }
func (d *decoder) vec() geom.Vec2 { return geom.Vec2{X: d.float(), Y: d.float()} }

func (d *decoder) entity() arche.Entity { return arche.EntityFromBits(d.uint64()) }

// buttons reads a list. A held key that repeats is listed twice.
func (d *decoder) buttons() (listed, twice buttonSet) {
	for b := Button(d.Byte()); b != endOfList; b = Button(d.Byte()) {
		twice.put(b, listed.has(b))
		listed.put(b, true)
	}
	return listed, twice
}
