// Package protocol is a match as a state machine. It has no clock, socket or goroutine: it is handed
// the time and the datagrams, and tells a [Game] which steps to run and a [Network] what to send. So a
// test can play thousands of bad networks from seeds.
//
// Guests talk only to the host, which passes their turns on. It has three layers:
//
//   - A link makes an ordered stream of datagrams, by repeating what has not been acknowledged.
//   - A timeline holds a lane of turns for each seat, runs steps, guesses and rolls back, as GGPO does.
//   - A host or a guest decides who fills which lane.
//
// Each lane has one writer at a time, and the host writes those of empty seats. So joining and leaving
// are turns like any other, and fall on the same step everywhere.
package protocol
