package atomicfile

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func listing() string {
	entries, _ := os.ReadDir(".")
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

func TestANewFileFollowsTheUmaskAndAnOldOneKeepsItsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o077))
	must(t, Write("new", nil), Write("old", nil), os.Chmod("old", 0o664), Write("old", nil))
	for name, want := range map[string]fs.FileMode{"new": 0o600, "old": 0o664} {
		info, err := os.Stat(name)
		must(t, err)
		if info.Mode() != want {
			t.Errorf("%s has the mode %v, want %v", name, info.Mode(), want)
		}
	}
}

func TestLinksAreWrittenThroughAlsoToAFileThatIsNotThereYet(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("cloud/slots", 0o755), os.Symlink("cloud/slots", "slots"),
		os.Symlink("slots/../second", "first"), os.Symlink("game.save", "cloud/second"))
	for _, data := range []string{"new", "replaced"} {
		must(t, Write("first", []byte(data)))
		got, _ := os.ReadFile("cloud/game.save")
		if _, err := os.Readlink("first"); err != nil || string(got) != data {
			t.Fatalf("the target holds %q, and the link: %v", got, err)
		}
	}
	must(t, os.Symlink("circle", "circle"), os.Symlink("absent/game.save", "astray"))
	for _, link := range []string{"circle", "astray"} {
		failure := Write(link, nil)
		if _, err := os.Readlink(link); failure == nil || err != nil {
			t.Errorf("writing to %s gave %v, and the link: %v", link, failure, err)
		}
	}
}

func TestAGoodWriteClearsUpAfterAKilledOne(t *testing.T) {
	const child = "ATOMICFILE_TEST_CHILD"
	if os.Getenv(child) != "" {
		for start := time.Now(); time.Since(start) < time.Minute; {
			must(t, Write("game.save", make([]byte, 8<<20)))
		}
	}
	self, err := os.Executable()
	t.Chdir(t.TempDir())
	for tries := 0; !strings.Contains(listing(), ".throng-"); tries++ {
		if tries == 50 {
			t.Fatal("no writer was caught in the act")
		}
		writer := exec.Command(self, "-test.run=^"+t.Name()+"$")
		writer.Env = append(os.Environ(), child+"=1")
		must(t, err, writer.Start())
		for start := time.Now(); !strings.Contains(listing(), ".throng-") && time.Since(start) < 10*time.Second; {
			time.Sleep(100 * time.Microsecond)
		}
		must(t, writer.Process.Kill())
		_ = writer.Wait()
	}
	must(t, os.WriteFile(".throng-notes", nil, 0o644), Write("game.save", nil))
	if got := listing(); got != ".throng-notes game.save" {
		t.Errorf("the folder holds %s", got)
	}
}

func TestWritersInOneFolderLeaveEachOtherAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	var writers sync.WaitGroup
	for _, name := range []string{"a", "b", "c"} {
		writers.Go(func() {
			for i := range 20 {
				data := bytes.Repeat([]byte(name), i<<12)
				err := Write(name, data)
				if got, _ := os.ReadFile(name); err != nil || !bytes.Equal(got, data) {
					t.Errorf("%s has %d of %d bytes: %v", name, len(got), len(data), err)
				}
			}
		})
	}
	writers.Wait()
}
