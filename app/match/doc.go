// Package match keeps one game in step on several machines, by sending only what the players do.
//
// One app calls [Host] and the others [Join], each with a [Transport]; package quic has a real one.
// Ticks then read input.State.Player and input.Commands, and find the same there on every machine.
// [Config] chooses between lockstep and rollback. A [SyncTest] finds a system that would make the
// machines drift apart, with or without a network.
package match
