// Package desktop runs an app in a window, with keyboard, mouse, gamepad and sound. It needs cgo:
// built without, [Run] and [Open] return an error that says what to install.
//
// [Run] does everything, and is all that most games call. To drive frames yourself or to take
// screenshots, [Open] a window and hand it to app.New.
//
// Call this package from the main goroutine only: importing it keeps that goroutine on the main
// thread, where the operating system delivers events. One window can be open at a time.
package desktop
