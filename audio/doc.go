// Package audio plays sounds from a world.
//
// # Getting sounds
//
// A [Library] loads WAV, Ogg Vorbis, MP3 and FLAC files by path, and holds generated [Clip] values
// by name. Long files are streamed. [Inspect] describes a file.
//
// # Playing them
//
// Add [System] to the world. Then send a [Play] event for a sound that needs no more attention, or
// give an entity a [Source] for one that loops, moves or may be stopped. Tag an entity with
// [Listener] to hear sounds by distance. Each sound is on a [Bus], and the [Buses] resource holds the
// player's volumes and pauses. [Guest] lets a second world play through the first.
//
// All of these are presentation: ticks may write them, from parallel jobs too, and nothing about
// sound reaches the world's hash. A rollback is heard only where it changes something.
//
// # Hearing them
//
// The mix goes to an [Output]: package device's sound card, a [Memory], or your own.
package audio
