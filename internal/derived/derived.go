// Package derived lets a built-in resource point to what can be worked out again from the state.
package derived

import "reflect"

// A Pointer is a field that is not hashed, snapshotted or saved. Whoever sets it must set it again
// after a restore.
type Pointer[T any] struct{ To *T }

// IsPointer reports whether a field's type is a [Pointer].
func IsPointer(t reflect.Type) bool { return t.PkgPath() == reflect.TypeFor[Pointer[int]]().PkgPath() }
