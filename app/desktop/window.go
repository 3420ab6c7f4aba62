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
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/app"
	"example.com/throng/gpu"
	"example.com/throng/gpu/opengl"
	"example.com/throng/internal/clock"
	"example.com/throng/sim/input"
)

func init() { runtime.LockOSThread() }

const defaultTitle, defaultWidth, defaultHeight = "Throng", 1280, 720

// maxSide is the largest framebuffer that every OpenGL 4.1 driver offers.
const maxSide = 16384

// Window is a window with an OpenGL 4.1 context. It is an [app.DisplayWindow] and an
// [input.Desktop].
type Window struct{ *windowState }

// windowState is behind a pointer because a Window must stay comparable, and maps and functions are not.
type windowState struct {
	native  *glfw.Window
	backend *opengl.Backend
	view    view
	pacer   pacer
	warn    func(error)

	// latch is where callbacks put input. Outside Poll it points to a spare, since some systems call
	// back from other calls too.
	latch     *input.Latch
	keys      map[glfw.Key]input.Button
	focused   bool
	clipboard clipboard
	plugged   []glfw.Joystick // since the last Poll
	faults    []error         // in the gamepads' mappings, kept until there is an app to warn

	display *app.Display // what the game wants
	applied app.Display  // what it wanted at the last Poll
	shown   bool
	corner  image.Point     // where the window was when it last had a border
	border  image.Rectangle // how far the title bar and the edges reach out, on each side
	cursor  *glfw.Cursor
	// resized and rewired say that the size, or the monitors, may have changed since the last Poll.
	resized, rewired bool
	refreshRate      int // of the fastest monitor

	frame      func() // makes one, for the app
	inEvents   bool   // the system has control, within Poll
	stopStalls func()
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
	w := &Window{&windowState{latch: new(input.Latch), focused: true, warn: func(err error) { log.Print(err) }}}
	w.applied = app.Display{Title: c.Title, Width: c.Width, Height: c.Height, NoVsync: c.NoVsync}
	w.display = new(w.applied)
	if err := w.create(c); err != nil {
		glfw.Terminate()
		return nil, err
	}
	w.followView()
	w.followMonitors()
	w.followInput()
	w.faults = loadMappings(c.App.Files)
	w.followGamepads()
	w.stopStalls = w.followStalls()
	return w, nil
}

func connect() error {
	pinLibraries()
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
		w.native, err = glfw.CreateWindow(c.Width, c.Height, cText(c.Title), nil, nil)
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
	defer func() { w.latch = spare }()
	w.greetGamepads()
	w.apply()
	w.inEvents = true
	glfw.PollEvents()
	w.inEvents = false
	w.followUser()
	if w.focused {
		setGamepad(latch, firstGamepad())
	}
	latch.Frame.Pointer = w.view.pointer()
	return !w.native.ShouldClose()
}

// frameInEvents keeps the game going while the system does not return from PollEvents.
func (w *Window) frameInEvents() {
	if w.inEvents && w.frame != nil {
		w.inEvents = false // a frame may itself make the system call back
		w.frame()
		w.inEvents = true
	}
}

// Present shows the frame that was drawn, and waits until the next may begin.
func (w *Window) Present() {
	w.native.SwapBuffers()
	time.Sleep(w.pacer.wait(clock.Now(), frameRate(&w.applied, w.refreshRate)))
}

// Screenshot returns the last frame, ready for png.Encode.
func (w *Window) Screenshot() (*image.RGBA, error) { return w.backend.Screenshot() }

// Renderer returns the driver's name for what draws, such as "llvmpipe" for Mesa's software.
func (w *Window) Renderer() string { return w.backend.Renderer() }

// Close closes the window. Closing it again does nothing.
func (w *Window) Close() {
	if w.windowState == nil || w.native == nil {
		return
	}
	w.stopStalls()
	w.backend.Close()
	w.native.Destroy()
	w.native = nil
	glfw.Terminate()
}
