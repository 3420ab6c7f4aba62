package protocol

import (
	"time"

	"example.com/throng/internal/turn"
)

// version starts every datagram. Raise it with any change to what is sent.
const version = 1

// The limits that docs/match.md states.
const (
	// MaxDatagram fits a QUIC packet on any path.
	MaxDatagram = 1100
	// MaxDelay is in steps: two seconds, at the usual rate.
	MaxDelay = 120
	// MaxPrediction is in steps.
	MaxPrediction = 120
	// MaxCheckEvery is in steps: a minute.
	MaxCheckEvery = 3600
	// MaxText is the most bytes in a game's name, a revision or a key.
	MaxText = 256
	// MaxBuild is the most bytes that describe a build: about 2,000 types.
	MaxBuild = 16 << 10

	// datagramRate is how many datagrams a second a peer may send. An honest one sends 31, which the
	// network may double, or hold up and deliver at once.
	datagramRate, datagramBurst = 200, 1000
	// commandRate is the bytes of commands that a player may send in a second of steps. With more, the
	// repeats would not fit sendBudget. The burst lets the largest command through.
	commandRate, commandBurst = 1000, turn.MaxCommand + 8
	// maxBacklog is how many bytes may wait for a peer to acknowledge them.
	maxBacklog = 256 << 10
	// maxUnidentified is how many peers may be connected without having said who they are.
	maxUnidentified = 16
	// joinTimeout is how long it may take to fetch the save and catch up, or to finish after the end.
	joinTimeout = time.Minute
	// maxLag is how far a guest may fall behind before it gives up, rather than hold ever more turns.
	maxLag = 2 * time.Minute
	// maxStep is over 500 years at 60 a second, and leaves room for any sum.
	maxStep = 1 << 40
)
