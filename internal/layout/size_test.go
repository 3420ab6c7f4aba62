package layout

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/throng/internal/testenv"
)

// goTool runs the go command at the module's root, for a program with a window.
func goTool(t *testing.T, arguments ...string) string {
	t.Helper()
	command := exec.Command("go", arguments...)
	command.Dir, command.Env = "../..", append(os.Environ(), "CGO_ENABLED=1")
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%.2000s", arguments[0], err, out)
	}
	return string(out)
}

// Each of these would add a third of a megabyte or more to every game.
func TestTheFirstProgramImportsNoHeavyPackage(t *testing.T) {
	imported := strings.Fields(goTool(t, "list", "-deps", "./examples/first"))
	if !slices.Contains(imported, module+"app/desktop") {
		t.Fatalf("it imports only %v", imported)
	}
	for _, heavy := range []string{"regexp", "text/template", "net", "golang.org/x/image/font/sfnt"} {
		if slices.Contains(imported, heavy) {
			t.Errorf("examples/first links %s", heavy)
		}
	}
}

// Most growth is from generic functions, whose bodies are copied for each type: go tool nm -size shows them.
func TestTheFirstProgramStaysSmall(t *testing.T) {
	testenv.Long(t)
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the limit is for Linux on amd64")
	}
	const limit = 17_100_000
	path := filepath.Join(t.TempDir(), "first")
	if strings.Contains(goTool(t, "build", "-ldflags=-dumpdep", "-o", path, "./examples/first"), "<ReflectMethod>") {
		t.Error("a method is looked up by a name that is not constant, so the linker keeps them all")
	}
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	if info.Size() > limit {
		t.Errorf("examples/first is %d bytes, want at most %d", info.Size(), limit)
	}
}
