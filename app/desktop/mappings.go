//go:build cgo

package desktop

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Mappings say which of a pad's buttons is which. These names are SDL's, which Steam and players know.
const (
	mappingsFile         = "gamecontrollerdb.txt"
	mappingsFileVariable = "SDL_GAMECONTROLLERCONFIG_FILE"
	mappingsVariable     = "SDL_GAMECONTROLLERCONFIG"
)

const (
	maxMappingsBytes = 8 << 20 // SDL's whole list takes under 1 MiB
	maxMappingBytes  = 1022    // GLFW's limits, for a line
	maxPadNameBytes  = 127     // and for the name in it
)

// loadMappings teaches GLFW the game's mappings and then the player's, which therefore win.
func loadMappings(files fs.FS) (faults []error) {
	add := func(source, text string, err error) {
		if err == nil {
			text, err = usableMappings(text)
			glfw.UpdateGamepadMappings(text)
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("desktop: gamepad mappings in %s: %w", source, err))
		}
	}
	if files != nil {
		if text, err := readMappings(files.Open(mappingsFile)); !errors.Is(err, fs.ErrNotExist) {
			add(mappingsFile, text, err)
		}
	}
	if path := os.Getenv(mappingsFileVariable); path != "" {
		text, err := readMappings(os.Open(path))
		add(path, text, err)
	}
	add(mappingsVariable, os.Getenv(mappingsVariable), nil)
	return faults
}

func readMappings(file fs.File, err error) (string, error) {
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxMappingsBytes+1))
	if len(data) > maxMappingsBytes {
		return "", fmt.Errorf("the file is larger than %d MiB", maxMappingsBytes>>20)
	}
	return string(data), err
}

// usableMappings returns the lines that GLFW can take, and names the first of the others. GLFW would
// keep its own error, and panic with it at some later call.
func usableMappings(text string) (usable string, err error) {
	text = strings.NewReplacer("\uFEFF", "", "\r\n", "\n", "\r", "\n").Replace(text)
	var kept strings.Builder
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = trimFields(line)
		id, _, _ := strings.Cut(line, ",")
		if line == "" || line[0] == '#' || id == "xinput" || id == "default" || id == "hidapi" { // these are for SDL alone
			continue
		}
		if isMapping(line) {
			kept.WriteString(line + ",\n") // without the comma, GLFW reads past the end of a cut field
		} else if err == nil {
			err = fmt.Errorf("line %d is left out, with any others like it; write 32 hex digits, a name of up to %d bytes "+
				"and fields such as a:b0, with commas between", number, maxPadNameBytes)
		}
	}
	return kept.String(), err
}

// trimFields removes the spaces around commas, after which GLFW would pass over a field without a word.
func trimFields(line string) string {
	fields := strings.Split(line, ",")
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return strings.Join(fields, ",")
}

func isMapping(line string) bool {
	id, rest, _ := strings.Cut(line, ",")
	name, fields, _ := strings.Cut(rest, ",")
	return len(id) == 32 && strings.Trim(id, "0123456789abcdefABCDEF") == "" && strings.Contains(fields, ":") &&
		len(name) <= maxPadNameBytes && len(line) <= maxMappingBytes && !strings.Contains(line, "\x00")
}
