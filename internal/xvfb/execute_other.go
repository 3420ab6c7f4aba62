//go:build !windows

package xvfb

import (
	"context"
	"os/exec"
	"testing"

	"example.com/throng/internal/testenv"
)

func underWine() bool { return false }

func execute(t testing.TB, program string, args []string) ([]byte, error) {
	t.Helper()
	testenv.Program(t, program)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return exec.CommandContext(ctx, program, args...).CombinedOutput()
}
