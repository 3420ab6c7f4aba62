//go:build throngdebug

package arche

// Debug reports whether the build has the throngdebug tag, which adds slow checks and warnings.
const Debug = true
