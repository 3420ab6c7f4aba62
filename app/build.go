package app

import (
	"encoding/binary"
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

// describeBuild returns what a recording's hashes depend on beside the state: the revision, and
// then a checksum of the name and of the fields of each type.
func describeBuild(w *arche.World) []byte {
	build := binary.LittleEndian.AppendUint64(nil, revision)
	for t := range w.Types {
		fields := crc32.NewIEEE()
		_, _ = t.Make(func(v reflect.Value) error {
			describeFields(fields, v.Type(), nil)
			return nil
		})
		build = fields.Sum(binary.LittleEndian.AppendUint32(build, crc32.ChecksumIEEE([]byte(t.Name()))))
	}
	return build
}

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

// sameBuild reports whether two builds have one revision, and agree on every type that both know.
// Which types they know says nothing, since that depends on the scene.
func sameBuild(a, b []byte) bool {
	if len(a) < 8 || len(b) < 8 || len(a)%8+len(b)%8 > 0 || [8]byte(a) != [8]byte(b) {
		return false
	}
	fields := map[[4]byte][4]byte{}
	for entry := range slices.Chunk(a[8:], 8) {
		fields[[4]byte(entry)] = [4]byte(entry[4:])
	}
	for entry := range slices.Chunk(b[8:], 8) {
		if theirs, known := fields[[4]byte(entry)]; known && theirs != [4]byte(entry[4:]) {
			return false
		}
	}
	return true
}
