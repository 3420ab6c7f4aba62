//go:build cgo

package desktop

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"log"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/app"
	"example.com/throng/gpu"
	"example.com/throng/gpu/opengl"
	"example.com/throng/sim/input"
)

func init() { runtime.LockOSThread() }

const defaultTitle, defaultWidth, defaultHeight = "Throng", 1280, 720

// maxSide is the largest framebuffer that every OpenGL 4.1 driver offers.
const maxSide = 16384

// Config describes a window as it starts. The app's [app.Display] has more settings, and changes these.
type Config struct {
	// Title is "Throng" by default.
	Title string
	// Width and Height are in screen units, 1280 by 720 by default. On a HiDPI screen a unit covers
	// several pixels.
	Width, Height int
	// NoVsync shows frames as fast as they come, without waiting for the screen.
	NoVsync bool
	// App holds the settings of the app that [Run] makes.
	App app.Config
}

// Window is a window with an OpenGL 4.1 context. It is an [app.Screen].
type Window struct {
	native  *glfw.Window
	backend *opengl.Backend
	view    view
	// latch is where callbacks put input. Outside Poll it points to a spare, since some systems call
	// back from other calls too.
	latch   *input.Latch
	focused bool

	display *app.Display // what the game wants
	applied app.Display  // what it wanted at the last Poll
	warn    func(error)
	shown   bool
	// resized and rewired say that the size, or the set of monitors, has changed since the last Poll.
	resized, rewired bool
	refreshRate      int
	corner           image.Point     // where the window was before it went fullscreen
	border           image.Rectangle // how far the title bar and the edges reach out, on each side
	cursor           *glfw.Cursor
}

// Open shows a window, or says why it can't.
func Open(c Config) (*Window, error) {
	w, err := openHidden(c)
	if err == nil {
		w.apply()
	}
	return w, err
}

// openHidden makes a window that shows at its first Poll, as its app's Display then has it.
func openHidden(c Config) (*Window, error) {
	c.Title = cmp.Or(c.Title, defaultTitle)
	c.Width, c.Height = cmp.Or(c.Width, defaultWidth), cmp.Or(c.Height, defaultHeight)
	if err := checkSize(c.Width, c.Height); err != nil {
		return nil, err
	}
	if err := connect(); err != nil {
		return nil, err
	}
	w := &Window{latch: new(input.Latch), focused: true, warn: func(err error) { log.Print(err) }}
	w.applied = app.Display{Title: c.Title, Width: c.Width, Height: c.Height, NoVsync: c.NoVsync}
	w.display = new(w.applied)
	if err := w.create(c); err != nil {
		glfw.Terminate()
		return nil, err
	}
	w.followView()
	w.followMonitors()
	w.followInput()
	return w, nil
}

func connect() error {
	err := catch(func() error {
		// In a macOS app bundle, GLFW would move into the bundle, and relative paths with it.
		glfw.InitHint(glfw.CocoaChdirResources, glfw.False)
		if err := glfw.Init(); err != nil {
			return err
		}
		glfw.DefaultWindowHints() // with no display Init reports nothing, and the next call panics
		return nil
	})
	if err != nil {
		return fmt.Errorf("desktop: no display (%w); run on a desktop, under xvfb-run, or headless", err)
	}
	return nil
}

func (w *Window) create(c Config) error {
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	err := catch(func() (err error) {
		w.native, err = glfw.CreateWindow(c.Width, c.Height, c.Title, nil, nil)
		if w.native == nil && err == nil {
			return errors.New("the system refused")
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("desktop: no window with OpenGL 4.1 (%w); update the graphics driver, "+
			"or set LIBGL_ALWAYS_SOFTWARE=1 to draw in software with Mesa", err)
	}
	w.native.MakeContextCurrent()
	w.backend, err = opengl.New()
	return err
}

// catch makes one error of GLFW's three ways to fail: it returns some errors, panics with others,
// and writes those of the platform to the standard logger. The last say the most.
func catch(f func() error) (err error) {
	var logged strings.Builder
	previous := log.Writer()
	log.SetOutput(&logged)
	defer func() {
		log.SetOutput(previous)
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if _, cause, found := strings.Cut(logged.String(), "PlatformError: "); found && err != nil {
			cause, _, _ = strings.Cut(cause, "\n")
			err = errors.New(cause)
		}
	}()
	return f()
}

// Backend returns what draws into the window.
func (w *Window) Backend() gpu.Backend { return w.backend }

// Poll passes on the input that has arrived, and reports whether the user wants the window to stay.
func (w *Window) Poll(latch *input.Latch) (open bool) {
	spare := w.latch
	w.latch = latch
	w.apply()
	glfw.PollEvents()
	w.followUser()
	w.latch = spare
	if w.focused {
		setGamepad(latch, firstGamepad())
	} else {
		latch.ReleaseAll() // the releases go to whichever window has the focus now
	}
	latch.Frame.Pointer = w.view.pointer()
	return !w.native.ShouldClose()
}

// Present shows the frame that was drawn.
func (w *Window) Present() { w.native.SwapBuffers() }

// Screenshot returns the last frame, ready for png.Encode.
func (w *Window) Screenshot() (*image.RGBA, error) { return w.backend.Screenshot() }

// Renderer returns the driver's name for what draws, such as "llvmpipe" for Mesa's software.
func (w *Window) Renderer() string { return w.backend.Renderer() }

// Close closes the window. Closing it again does nothing.
func (w *Window) Close() {
	if w.native == nil {
		return
	}
	w.backend.Close()
	w.native.Destroy()
	w.native = nil
	glfw.Terminate()
}
