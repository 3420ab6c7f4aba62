//go:build !cgo

package desktop

import (
	"strings"
	"testing"
)

func TestWithoutCgoAGameSaysWhatToInstall(t *testing.T) {
	_, err := Open(Config{})
	for _, err := range []error{err, Run(Config{}, nil)} {
		if err == nil || !strings.Contains(err.Error(), "install a C compiler") {
			t.Errorf("got %v", err)
		}
	}
}
