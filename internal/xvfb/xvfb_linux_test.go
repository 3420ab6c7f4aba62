package xvfb

import (
	"os"
	"syscall"
	"testing"
)

var display Display

func TestMain(m *testing.M) { display.Main(m) }

func TestCallsStayOnTheMainThreadAfterATestUnwinds(t *testing.T) {
	t.Run("unwinds", func(t *testing.T) {
		display.Do(t, t.SkipNow)
		t.Error("the test went on after it was skipped")
	})
	display.Do(t, func() {
		if syscall.Gettid() != os.Getpid() {
			t.Error("not on the main thread")
		}
	})
}

func TestXdotoolReachesThePrivateServer(t *testing.T) {
	if got := display.Xdotool(t, "getdisplaygeometry"); got != "1920 1200" {
		t.Errorf("the display measures %q", got)
	}
}
