//go:build (!unix && !windows) || aix || solaris

package atomicfile

// With no locks, a leftover can't be told from a draft that is being written, and so it stays.

func hold(string) (release func()) { return func() {} }
func removeUnlessHeld(string)      {}
func inUse(error) bool             { return false }
func syncFolder(string)            {}
