package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/throng/internal/testenv"
)

// openTerminal returns the two ends of a new pseudo-terminal.
func openTerminal(t *testing.T) (screen, tty *os.File) {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		testenv.Missing(t, "pseudo-terminals: "+err.Error())
	}
	t.Cleanup(func() { screen.Close() })
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0)
	}
	if err == nil {
		tty, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	return screen, tty
}

func TestLongRunShowsProgressAndCtrlCStillWritesTheReportAndTheSave(t *testing.T) {
	inTempDir(t)
	screen, tty := openTerminal(t)
	p := command(t, "-headless -entities 1000 -ticks 1000000000 -save F -report -")
	p.Stdin, p.Stderr = tty, tty
	p.SysProcAttr = &unix.SysProcAttr{Setsid: true, Setctty: true}
	p.start()
	tty.Close()

	if shown, err := bufio.NewReader(screen).ReadString(';'); err != nil || !strings.HasSuffix(shown, " of 1000000000;") {
		t.Fatalf("the terminal shows %q: %v", shown, err)
	}
	if _, err := screen.WriteString("\x03"); err != nil {
		t.Fatal(err)
	}
	stopped := p.report()
	if loaded := run(t, "-headless -load F -ticks 0"); stopped.Tick == 0 || loaded.Tick != stopped.Tick || loaded.Hash != stopped.Hash {
		t.Errorf("stopped at tick %d with hash %s, but saved tick %d with %s", stopped.Tick, stopped.Hash, loaded.Tick, loaded.Hash)
	}
}
