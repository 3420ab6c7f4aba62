// Package opengl is the [gpu.Renderer] that draws through OpenGL 4.1. It needs cgo.
//
// Package desktop opens a window and sets this up. To draw in a window of your own, make a 4.1 core
// context current and call [New]; call [Backend.Resize] when the window changes, swap its buffers
// after each frame, and [Backend.Close] at the end. Every call must come from the context's thread.
//
// [Backend.Screenshot] reads the last frame back.
package opengl
