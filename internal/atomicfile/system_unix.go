//go:build unix && !aix && !solaris

package atomicfile

import (
	"os"
	"syscall"
)

// hold marks a draft as being written, until release is called or the process ends.
func hold(path string) (release func()) {
	file, err := os.Open(path)
	if err != nil {
		return func() {}
	}
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX) // where there are no locks, nothing is removed either
	return func() { file.Close() }
}

func removeUnlessHeld(path string) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	if syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB) == nil {
		os.Remove(path)
	}
}

// inUse is always false, since a file can be replaced while it is open.
func inUse(error) bool { return false }

// syncFolder makes a rename survive a power cut. Some file systems can't, and the file is there anyway.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}
