package atomicfile

import (
	"errors"
	"testing"
)

func TestOnlyAPassingFailureIsTriedAgain(t *testing.T) {
	busy, broken := errors.New("busy"), errors.New("broken")
	for _, c := range []struct {
		failure, want   error
		failures, tries int
	}{{busy, nil, 3, 4}, {broken, broken, 3, 1}, {busy, busy, 99, 11}} {
		tries := 0
		err := retry(func() error {
			tries++
			if tries <= c.failures {
				return c.failure
			}
			return nil
		}, func(err error) bool { return errors.Is(err, busy) })
		if !errors.Is(err, c.want) || tries != c.tries {
			t.Errorf("%+v: got %v after %d tries", c, err, tries)
		}
	}
}
