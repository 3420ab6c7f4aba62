// Package build tells whether two programs would compute the same from the same state.
package build

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"reflect"
	"slices"

	"example.com/throng/arche"
)

// revision counts the releases that changed what a tick computes. Raise it with each, so that an
// older recording is not blamed on its game.
const revision = 1

// Describe returns what a recording's hashes depend on beside the state: the revision, and
// then a checksum of the name and of the fields of each type.
func Describe(w *arche.World) []byte {
	build := binary.LittleEndian.AppendUint64(nil, revision)
	for t := range w.Types {
		fields := crc32.NewIEEE()
		_, _ = t.Make(func(v reflect.Value) error {
			describeFields(fields, v.Type(), nil)
			return nil
		})
		build = fields.Sum(binary.LittleEndian.AppendUint32(build, nameSum(t)))
	}
	return build
}

func nameSum(t arche.Type) uint32 { return crc32.ChecksumIEEE([]byte(t.Name())) }

func describeFields(to io.Writer, t reflect.Type, within []reflect.Type) {
	fmt.Fprint(to, t.Kind())
	if slices.Contains(within, t) {
		return
	}
	within = append(within, t)
	switch t.Kind() {
	case reflect.Array:
		fmt.Fprint(to, t.Len())
		describeFields(to, t.Elem(), within)
	case reflect.Slice:
		describeFields(to, t.Elem(), within)
	case reflect.Struct:
		for f := range t.Fields() {
			fmt.Fprintf(to, "{%s ", f.Name)
			describeFields(to, f.Type, within)
		}
	}
}

// Compare says how another build differs from w's: in its revision, or in a type that both know.
// Which types they know says nothing, since that depends on the scene.
func Compare(w *arche.World, other []byte) error {
	own := Describe(w)
	if len(other) < 8 || len(other)%8 > 0 || [8]byte(own) != [8]byte(other) {
		return errors.New("it has another version of Throng")
	}
	theirs := map[uint32][4]byte{}
	for entry := range slices.Chunk(other[8:], 8) {
		theirs[binary.LittleEndian.Uint32(entry)] = [4]byte(entry[4:])
	}
	for t := range w.Types {
		own = own[8:]
		if fields, known := theirs[nameSum(t)]; known && fields != [4]byte(own[4:]) {
			return fmt.Errorf("its %s has other fields", t.Name())
		}
	}
	return nil
}
