package user

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/throng/arche"
	"example.com/throng/internal/message"
)

// A Folder is the path of the folder that holds one game's files. It is made when the first is written.
// To use another place, as a test does, convert its path: user.Folder(path).
type Folder string

// FolderFor returns a game's folder: in %AppData% on Windows, in ~/Library/Application Support on macOS,
// and elsewhere in $XDG_CONFIG_HOME or ~/.config.
func FolderFor(game string) (Folder, error) {
	if err := checkName("game", game); err != nil {
		return "", err
	}
	home, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("user: there is no folder for options and saves: %w", err)
	}
	return Folder(filepath.Join(home, game)), nil
}

// maxName leaves room, in the 255 bytes that file systems allow, for what is added to a name.
const maxName = 200

// unportable matches what some system would take for a path or a device, or would drop.
var unportable = regexp.MustCompile(`[\x00-\x1f/\\:*?"<>|]|^[. ]|[. ]$|(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)

// checkName refuses the same names on every system, so that a folder can be copied to any other.
func checkName(what, name string) error {
	switch found := unportable.FindString(name); {
	case name == "" || len(name) > maxName:
		return message.Errorf("user: the %s name %q has %d bytes; give it 1 to %d", what, name, len(name), maxName)
	case found != "":
		return message.Errorf("user: the %s name %q can't be a file's name on every system, because of the %q", what, name, found)
	}
	return nil
}

func (f Folder) create() error {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return message.Errorf("user: cannot make the folder for options and saves: %w", err)
	}
	return nil
}

const saveSuffix = ".save"

func (f Folder) savePath(slot string) (string, error) {
	return filepath.Join(string(f), slot+saveSuffix), checkName("slot", slot)
}

// WriteSave puts a save in a slot. If that fails, what the slot held is left whole.
func (f Folder) WriteSave(slot string, save *arche.Save) error {
	path, err := f.savePath(slot)
	if err != nil {
		return err
	}
	if err := f.create(); err != nil {
		return err
	}
	return save.WriteFile(path)
}

// ReadSave returns the save in a slot, to load or to show the note of.
func (f Folder) ReadSave(slot string) (*arche.Save, error) {
	path, err := f.savePath(slot)
	if err != nil {
		return nil, err
	}
	return arche.ReadSave(path)
}

// Slots returns the names of the saves, in order of name.
func (f Folder) Slots() ([]string, error) {
	entries, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, message.Errorf("user: cannot list the saves: %w", err)
	}
	var slots []string
	for _, entry := range entries {
		if slot, isSave := strings.CutSuffix(entry.Name(), saveSuffix); isSave && !entry.IsDir() && checkName("slot", slot) == nil {
			slots = append(slots, slot)
		}
	}
	return slots, nil
}
