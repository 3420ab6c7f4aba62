// Package input turns keys, text, the mouse and the gamepad into per-tick data.
//
// # Reading input
//
// A tick system reads the resource [State]: by button with [Sample.Held], [Sample.Pressed] and
// [Sample.Released], or by name with [State.Action] once the name is in [Bindings]. An Output system
// reads the Frame sample of the resource [Latch] instead.
//
// # Players and commands
//
// [State.Player] has the actions of each of up to eight players, at this machine or in a match.
// [Latch.Rebind] gives a player buttons of their own. A frame gives an order with [Issue], and a tick
// finds it with [Commands].
//
// # Passing on what a frame learns
//
// A frame may not change the simulation. It writes the pointer's world position, a pick or a click
// on a widget to the latch's Frame sample, and the next tick finds them in [State].
//
// # Supplying input
//
// A window or a test feeds the [Latch]. A [Bot] works buttons from inside the simulation. [Guest]
// lets a second world share the first one's input.
//
// # Recording
//
// A [Recording] holds a [Sample] for each tick. The same world, given the same samples, ends with
// the same hash, with or without a window.
package input
