package desktop

import "example.com/throng/app"

// Config describes a window as it starts. The app's [app.Display] has more settings, and changes these.
type Config struct {
	// Title is "Throng" by default.
	Title string
	// Width and Height are in screen units, 1280 by 720 by default. On a HiDPI screen a unit covers
	// several pixels.
	Width, Height int
	// NoVsync shows frames as fast as they come, without waiting for the screen.
	NoVsync bool
	// App holds the settings of the app that [Run] makes. Gamepad mappings are read from its Files.
	App app.Config
}
