// Package device plays through the system's default sound card. It needs cgo.
//
// Give a [Speaker] to the audio system as its output. Where there is no card, or no sound server,
// the system reports that once and the game runs silent. A card that is lost later is reported once
// too, and taken up again when it comes back.
package device
