//go:build cgo && !wayland

package desktop

/*
#cgo LDFLAGS: -lX11
#include <X11/Xlib.h>

Display *glfwGetX11Display(void);
void *glfwGetCurrentContext(void);
Window glfwGetX11Window(void *window);

static Atom atom(const char *name) { return XInternAtom(glfwGetX11Display(), name, False); }

static Window owner(void) { return XGetSelectionOwner(glfwGetX11Display(), atom("CLIPBOARD")); }

static void ask(void) {
	Window window = glfwGetX11Window(glfwGetCurrentContext());
	XConvertSelection(glfwGetX11Display(), atom("CLIPBOARD"), atom("TARGETS"), atom("THRONG_TARGETS"), window, CurrentTime);
}

static int answered(void) {
	XEvent event;
	return XCheckTypedWindowEvent(glfwGetX11Display(), glfwGetX11Window(glfwGetCurrentContext()), SelectionNotify, &event);
}
*/
import "C"

import "time"

// clipboardPatience is how long a game may stand still for another program.
const clipboardPatience = time.Second

// On X11 the program that copied keeps the text, and GLFW would wait for good on one that hangs.
type clipboard struct {
	own C.Window // the owner, when that is this program
}

func (c *clipboard) noteOwn() { c.own = C.owner() }

// answers reports whether the owner is awake, by asking what formats it has.
func (c *clipboard) answers() bool {
	if owner := C.owner(); owner == C.None || owner == c.own {
		return true
	}
	C.ask()
	for start := time.Now(); time.Since(start) < clipboardPatience; time.Sleep(time.Millisecond) {
		if C.answered() != 0 {
			return true
		}
	}
	return false
}
