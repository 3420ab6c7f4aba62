package xvfb

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

// wineFolder is set by scripts/wine.sh, to the Linux path of a scratch folder.
const wineFolder = "THRONG_WINE"

func underWine() bool { return os.Getenv(wineFolder) != "" }

// execute runs a Linux program. Wine starts one but can't wait for it, so the results come in files.
func execute(_ testing.TB, program string, args []string) ([]byte, error) {
	folder, err := os.MkdirTemp("Z:"+os.Getenv(wineFolder), "")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	const script = `cd "$0" && { timeout 60 "$@" >output 2>&1; echo $? >draft; mv draft status; }`
	words := append([]string{`Z:\bin\sh`, "-c", script, strings.ReplaceAll(folder[len("Z:"):], `\`, "/"), program}, args...)
	line := windows.StringToUTF16Ptr(windows.ComposeCommandLine(words))
	err = windows.CreateProcess(windows.StringToUTF16Ptr(words[0]), line, nil, nil, false, 0, nil, nil,
		new(windows.StartupInfo), new(windows.ProcessInformation))
	if err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(2 * patience); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		status, err := os.ReadFile(folder + "/status")
		if err != nil {
			continue
		}
		output, err := os.ReadFile(folder + "/output")
		if code := strings.TrimSpace(string(status)); code != "0" {
			err = fmt.Errorf("exit status %s", code)
		}
		return output, err
	}
	return nil, errors.New("it never ended")
}
