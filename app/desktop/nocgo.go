//go:build !cgo

package desktop

import (
	"errors"
	"image"

	"example.com/throng/app"
	"example.com/throng/sim/input"
)

// Go turns cgo off without a word when it finds no C compiler. This file lets a game compile all the
// same, so that it can say what is missing.
var errNoCgo = errors.New("desktop: this program was built without cgo, so it can't open a window; install a C compiler " +
	"(Debian or Ubuntu: Throng's scripts/setup.sh build; macOS: xcode-select --install; Windows: MinGW-w64's gcc), " +
	"and build again with CGO_ENABLED=1; to build for Windows on Linux, use Throng's `make windows`")

// Window can't be opened without cgo.
type Window struct{ methods }

type methods interface {
	app.DisplayWindow
	input.Desktop
	Screenshot() (*image.RGBA, error)
	Renderer() string
	Close()
}

// Open returns an error that says what to install.
func Open(Config) (*Window, error) { return nil, errNoCgo }

// Run returns an error that says what to install.
func Run(Config, func(a *app.App) error) error { return errNoCgo }
