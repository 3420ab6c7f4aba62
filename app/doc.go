// Package app runs a world as a game: the fixed-step loop, the default systems, and scenes. It needs
// no display; package desktop adds the window and the sound card.
//
// # Running
//
// [New] makes an [App], whose World has the systems of [Defaults]. Add your own, spawn entities, and
// call [App.Run]. A loop of your own calls [App.Update] instead. The app's [Clock] pauses, steps
// and scales time.
//
// # Choosing systems
//
// World.EnableOnly switches to exactly the listed systems and sets, and [App.Clear] goes back to the
// defaults. A world without an app gets a physics step from [Physics].
//
// # Projects and scenes
//
// [App.LoadProject] reads a project file, loads its systems from [Constructors], and enters its first
// scene. A tick changes scene by sending [Switch], [Push] or [Pop]; [Scenes] says which are open, and
// [Owner] what goes with each. [Inspect] checks a file without running it.
//
// # Recording input
//
// [App.Record] keeps every tick's input, and [App.Replay] plays it back to the same hash, with or
// without a window.
package app
