// Package lfs knows the short text that Git LFS leaves in place of a file that was not fetched.
package lfs

import (
	"bytes"
	"errors"
)

// Check returns an error if a file that starts with head is such a pointer. It needs 20 bytes.
func Check(head []byte) error {
	if bytes.HasPrefix(head, []byte("version https://git-")) {
		return errors.New(`it is a Git LFS pointer, not the file itself; run "git lfs pull"`)
	}
	return nil
}
