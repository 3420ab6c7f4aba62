package input

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"

	"example.com/throng/arche"
	"example.com/throng/internal/turn"
	"example.com/throng/internal/wire"
)

// commandEncoder spells a command as docs/formats.md describes. Unlike a save, it names no fields and
// shortens numbers, since every datagram repeats a command until it is acknowledged.
type commandEncoder struct {
	bytes []byte
	index uint32 // of the last entity
}

func (e *commandEncoder) unsigned(v uint64) { e.bytes = binary.AppendUvarint(e.bytes, v) }
func (e *commandEncoder) signed(v int64)    { e.bytes = binary.AppendVarint(e.bytes, v) }

func (e *commandEncoder) value(v reflect.Value) (err error) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[arche.Entity]():
		entity, _ := reflect.TypeAssert[arche.Entity](v)
		e.signed(int64(entity.Index()) - int64(e.index))
		e.unsigned(entity.Bits() & math.MaxUint32)
		e.index = entity.Index()
	case kind == reflect.Bool && v.Bool():
		e.unsigned(1)
	case kind == reflect.Bool:
		e.unsigned(0)
	case v.CanInt():
		e.signed(v.Int())
	case v.CanUint():
		e.unsigned(v.Uint())
	case v.CanFloat() && !finite(v.Float()):
		return fmt.Errorf("it holds the number %v", v.Float())
	case kind == reflect.Float32:
		e.bytes = appendFloats(e.bytes, float32(v.Float()))
	case kind == reflect.Float64:
		e.bytes = binary.LittleEndian.AppendUint64(e.bytes, math.Float64bits(v.Float()))
	case kind == reflect.String:
		e.bytes = wire.AppendBytes(e.bytes, []byte(v.String()))
	case kind == reflect.Array || kind == reflect.Slice:
		err = e.list(v)
	case kind == reflect.Struct:
		err = e.fields(v)
	default:
		return fmt.Errorf("a %v can't be sent", v.Type())
	}
	if err != nil {
		return err
	}
	return e.checkSize()
}

func (e *commandEncoder) checkSize() error {
	if len(e.bytes) > turn.MaxCommand {
		return fmt.Errorf("it takes more than %d bytes; split it", turn.MaxCommand)
	}
	return nil
}

func (e *commandEncoder) list(v reflect.Value) error {
	if v.Kind() == reflect.Slice {
		if v.Type().Elem().Size() == 0 {
			return fmt.Errorf("a %v holds nothing; send its length", v.Type())
		}
		e.unsigned(uint64(v.Len()))
	}
	err := e.checkSize()
	for i := 0; i < v.Len() && err == nil; i++ {
		err = e.value(v.Index(i))
	}
	return err
}

func (e *commandEncoder) fields(v reflect.Value) error {
	if v.Type() == reflect.TypeFor[arche.Name]() {
		return errors.New("an arche.Name differs from one process to the next; send its text")
	}
	for field, value := range v.Fields() {
		if !field.IsExported() {
			return fmt.Errorf("the field %s of %v is not exported", field.Name, v.Type())
		}
		if err := e.value(value); err != nil {
			return err
		}
	}
	return nil
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

type commandDecoder struct {
	wire.Reader
	index uint32
}

func decodeCommand(data []byte, into reflect.Value) bool {
	d := commandDecoder{Reader: wire.Reader{Data: data}}
	d.value(into)
	return !d.Failed() && len(d.Data) == 0
}

func (d *commandDecoder) signed(bits int) int64 {
	v := d.Varint(math.MaxUint64 >> (64 - bits))
	return int64(v>>1) ^ -int64(v&1)
}

func (d *commandDecoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case d.Failed():
	case !v.CanSet():
		d.Refuse()
	case v.Type() == reflect.TypeFor[arche.Entity]():
		d.index += uint32(d.signed(64))
		v.Set(reflect.ValueOf(arche.EntityFromBits(uint64(d.index)<<32 | d.Varint(math.MaxUint32))))
	case kind == reflect.Bool:
		v.SetBool(d.Varint(1) == 1)
	case v.CanInt():
		v.SetInt(d.signed(v.Type().Bits()))
	case v.CanUint():
		v.SetUint(d.Varint(math.MaxUint64 >> (64 - v.Type().Bits())))
	case kind == reflect.Float32:
		d.float(v, float64(math.Float32frombits(uint32(d.Fixed(4)))))
	case kind == reflect.Float64:
		d.float(v, math.Float64frombits(d.Fixed(8)))
	case kind == reflect.String:
		v.SetString(string(d.Bytes(len(d.Data))))
	case kind == reflect.Slice:
		// It grows as it is read, so that a false length takes no memory.
		for n := d.Varint(uint64(len(d.Data))); n > 0 && !d.Failed(); n-- {
			v.Grow(1)
			v.SetLen(v.Len() + 1)
			d.value(v.Index(v.Len() - 1))
		}
	case kind == reflect.Array:
		for i := range v.Len() {
			d.value(v.Index(i))
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d.value(v.Field(i))
		}
	default:
		d.Refuse()
	}
}

func (d *commandDecoder) float(into reflect.Value, v float64) {
	if !finite(v) {
		d.Refuse()
	}
	into.SetFloat(v)
}
