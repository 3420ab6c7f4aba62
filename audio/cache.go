package audio

import (
	"example.com/throng/arche"
	"example.com/throng/audio/internal/mix"
)

// A cache finds a world's names in a library without taking a lock or hashing a string.
type cache struct {
	library *Library
	scope   *arche.Scope
	version uint64
	byName  []cached
}

type cached struct {
	known bool
	sound *mix.Sound
}

// refresh forgets everything if the library has changed.
func (c *cache) refresh() {
	if version := c.library.version.Load(); version != c.version {
		c.version = version
		clear(c.byName)
	}
}

// sound returns nil, after a warning, for a sound that can't be played.
func (c *cache) sound(name arche.Name) *mix.Sound {
	if name.IsZero() {
		return nil
	}
	c.byName = grown(c.byName, name.Index())
	entry := &c.byName[name.Index()]
	if !entry.known {
		sound, err := c.library.sound(c.scope.Text(name))
		if err != nil {
			c.scope.Warn(err)
		}
		*entry = cached{true, sound}
	}
	return entry.sound
}

// disable gives up on a sound that failed while playing, which a loop would otherwise retry for ever.
func (c *cache) disable(sound *mix.Sound) {
	for i := range c.byName {
		if c.byName[i].sound == sound {
			c.byName[i].sound = nil
		}
	}
}

// grown returns s with zeros added, if need be, so that index is in range.
func grown[T any](s []T, index int) []T {
	if index < len(s) {
		return s
	}
	return append(s, make([]T, index+1-len(s))...)
}
