package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"example.com/throng/arche"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// after has a shell run a command first, and then become the demo.
func (p *process) after(script string) *process {
	p.Args = append([]string{"sh", "-c", script + `; exec "$0" "$@"`}, p.Args...)
	p.Path = "/bin/sh"
	return p
}

// unprivileged keeps the demo from ignoring permissions where the tests run as root.
func (p *process) unprivileged() *process {
	if os.Getuid() == 0 {
		const nobody = 65534
		p.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		p.Path = "/proc/self/exe" // the test's binary is in a private folder
	}
	return p
}

// runningDemo returns once an endless run has begun, with the pipe of its messages closed.
func runningDemo(t *testing.T, p *process) *process {
	p.Stderr = nil
	messages, err := p.StderrPipe()
	must(t, err)
	p.start()
	line, err := bufio.NewReader(messages).ReadString('\n')
	must(t, err, messages.Close())
	if !strings.Contains(line, "until Ctrl-C") {
		t.Fatalf("the demo says %q", line)
	}
	return p
}

func TestAHangupStillWritesTheSave(t *testing.T) {
	inTempDir(t)
	// Under nohup the demo would inherit deafness to the signal, unless this process listens for it.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	defer signal.Reset(syscall.SIGHUP)
	p := runningDemo(t, command(t, "-headless -entities 100 -save F -report -"))
	must(t, p.Process.Signal(syscall.SIGHUP))
	_ = p.Process.Signal(syscall.SIGHUP) // the shell passes one on too, unless the demo has ended
	stopped := p.report()
	if loaded := run(t, "-headless -load F -ticks 0"); loaded.Hash != stopped.Hash {
		t.Errorf("stopped with hash %s, but saved %s", stopped.Hash, loaded.Hash)
	}
}

func TestAClosedPipeDoesNotLoseTheSave(t *testing.T) {
	inTempDir(t)
	reader, writer, err := os.Pipe()
	must(t, err, reader.Close())
	defer writer.Close()
	p := command(t, "-headless -scene gallery -entities 5 -ticks 2 -save F") // which warns of -entities
	p.Stdout, p.Stderr = writer, writer
	p.start().wait()
	if loaded := run(t, "-headless -load F -ticks 0"); loaded.Tick != 2 {
		t.Errorf("the save is of tick %d", loaded.Tick)
	}
}

func TestAnOutputThatCannotBeWrittenIsRefusedBeforeTheRun(t *testing.T) {
	inTempDir(t)
	write(t, "open", nil)
	write(t, "locked", nil)
	must(t, os.Chmod("open", 0o666), os.Chmod("locked", 0o444), os.Symlink("absent/F", "astray"), os.Chmod(".", 0o555))
	defer func() { must(t, os.Chmod(".", 0o755)) }()
	for flag, want := range map[string]string{
		"-save open": "folder takes no new file", "-record open": "folder takes no new file", "-report locked": "permission denied",
		"-save new": "permission denied", "-save /dev/null": "not a regular file", "-save astray": "folder is missing",
	} {
		command(t, "-headless -entities 10 -ticks 1 "+flag).unprivileged().wantRefusal(flag, want)
	}
}

func TestTwoNamesForOneFileAreRefused(t *testing.T) {
	inTempDir(t)
	run(t, "-headless -entities 10 -ticks 1 -save F")
	saved := read(t, "F")
	must(t, os.Symlink("F", "soft"), os.Link("F", "hard"), os.Symlink(".", "here"), os.Symlink("later", "ahead"))
	for _, flags := range []string{
		"-load F -report soft", "-load soft -record F", "-load F -report hard", "-load F -report here/F", "-save later -report ahead",
	} {
		wantRefusal(t, "-headless -ticks 1 "+flags, "names the same file")
	}
	if entries, _ := os.ReadDir("."); len(entries) != 5 || !bytes.Equal(read(t, "F"), saved) {
		t.Errorf("the save has changed, or the folder has: %v", entries)
	}
	run(t, "-headless -ticks 1 -load F -save soft")
}

func TestWhatWouldNotFitInMemoryIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector cannot start under a limit on memory")
	}
	inTempDir(t)
	const size = 6 << 30
	for _, magic := range []string{"THRONGSV", "THRONGIN"} {
		write(t, magic, binary.LittleEndian.AppendUint64([]byte(magic+"\x01\x00\x00\x00"), size-24))
		must(t, os.Truncate(magic, size))
	}
	for _, flag := range []string{"-load THRONGSV", "-replay THRONGIN", "-entities 10000000"} {
		command(t, "-headless -ticks 1 "+flag).after("ulimit -v 4000000").wantRefusal(flag, "more than this process can get")
	}
}

func TestInspectReadsASoundLargerThanAnyImage(t *testing.T) {
	if testing.Short() {
		t.Skip("it decodes 260 MiB")
	}
	inTempDir(t)
	const size = 260 << 20
	header := binary.LittleEndian.AppendUint32([]byte("RIFF"), size+36)
	header = append(header, "WAVEfmt \x10\x00\x00\x00\x03\x00\x02\x00\x40\x1f\x00\x00\x00\xf4\x01\x00\x10\x00\x40\x00data"...)
	write(t, "long", binary.LittleEndian.AppendUint32(header, size))
	must(t, os.Truncate("long", size+44))
	if got := string(command(t, "-inspect long").start().wait()); !strings.Contains(got, `"frames": 17039360`) {
		t.Errorf("got %s", got)
	}
}

func TestAMessageNamesAnLFSPointerAndNeverRepeatsASavesText(t *testing.T) {
	inTempDir(t)
	write(t, "pointer", []byte("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"))
	wantRefusal(t, "-inspect pointer", "Git LFS pointer")
	wantRefusal(t, "-headless -load pointer", "Git LFS pointer")

	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	save, err := w.Save(`{"project": "\u001b[2J` + strings.Repeat("p", 1<<20) + `"}`)
	must(t, err)
	must(t, save.WriteFile("F"))
	p := command(t, "-headless -load F")
	p.wantRefusal("-project")
	if p.stderr.Len() > 3000 || strings.Contains(p.stderr.String(), "\x1b") {
		t.Errorf("%d bytes: %.100q", p.stderr.Len(), &p.stderr)
	}
}
