package message

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
)

func TestTextsAreCutAndSpelledOut(t *testing.T) {
	long := "start" + strings.Repeat("é", 1<<20) + "end"
	for want, err := range map[string]error{
		`art/café 2.png: 7`:              Errorf("%s: %d", "art/café 2.png", 7),
		`"a\x1b[2J\n" and "b\u202e"`:     Errorf("%s and %q", "a\x1b[2J\n", []byte("b\u202e")),
		`open \x1b: file does not exist`: Errorf("%w", &fs.PathError{Op: "open", Path: "\x1b", Err: fs.ErrNotExist}),
		`abc`:                            Errorf("%.3s", "abcdef"),
	} {
		if err.Error() != want {
			t.Errorf("got %q, want %q", err, want)
		}
	}
	for _, err := range []error{Errorf("%s", long), Errorf("%q", long), Errorf("%w", errors.New(long))} {
		if got := err.Error(); len(got) > 2000 || !strings.Contains(got, "starté") || !strings.Contains(got, "é…é") || !strings.Contains(got, "éend") {
			t.Errorf("got %d bytes: %.200q", len(got), got)
		}
	}
	if !errors.Is(Errorf("%w", fs.ErrNotExist), fs.ErrNotExist) {
		t.Error("the cause is lost")
	}
}
