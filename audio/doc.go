// Package audio plays sounds.
package audio
