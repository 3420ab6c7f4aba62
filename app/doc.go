// Package app runs a world as a game: the fixed-step loop, the default systems, and scenes.
package app
