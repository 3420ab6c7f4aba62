package layout

import (
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// A golden hash sees only the arithmetic that its scene reaches. This sees all of it.
func TestSimulationHasNoFusedMultiplyAdd(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles for arm64")
	}
	build := exec.Command("go", "build", "-gcflags=-S", "./arche/...", "./sim/...", "./app/tween", "./app/level/...",
		"./cmd/demo/internal/horde/rules", "./cmd/demo/internal/horde/bot")
	build.Dir, build.Env = "../..", append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
	listing, err := build.CombinedOutput()
	if err != nil || !regexp.MustCompile(`\tFMULS\t`).Match(listing) {
		t.Fatalf("no assembly listing: %v\n%.2000s", err, listing)
	}
	for _, found := range regexp.MustCompile(`\((\S+)\)\tFN?M(?:ADD|SUB)[SD]\t`).FindAllSubmatch(listing, -1) {
		t.Errorf("%s is fused on arm64; write float32(a*b)+c", found[1])
	}
}
