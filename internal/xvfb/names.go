package xvfb

// CountNames counts live OpenGL objects, given the functions that recognise each kind. Mesa deals
// names out from 1, so a leak shows long before it passes the last that is tried.
func CountNames(kinds ...func(name uint32) bool) (count int) {
	for _, is := range kinds {
		for name := range uint32(4096) {
			if is(name + 1) {
				count++
			}
		}
	}
	return count
}
