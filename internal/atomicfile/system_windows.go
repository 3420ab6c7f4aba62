package atomicfile

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// hold has nothing to do, since Windows will not remove a file that is open.
func hold(string) (release func()) { return func() {} }

func removeUnlessHeld(path string) { os.Remove(path) }

// inUse reports whether another program, such as a virus scanner, may have the file open.
func inUse(err error) bool {
	return errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}

// syncFolder does nothing, since Windows cannot sync a folder.
func syncFolder(string) {}
