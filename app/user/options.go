package user

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"example.com/throng/app"
	"example.com/throng/internal/atomicfile"
	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

const (
	optionsName    = "options.json"
	optionsVersion = 1
	maxOptions     = 1 << 20 // bytes
)

// options is the file's content. docs/options.md describes it.
type options[T any] struct {
	Version int `json:"version"`
	settings
	Game T `json:"game"`
}

// LoadOptions gives an app the display, the volumes and the bindings that [StoreOptions] last wrote,
// and fills in the game's own options. Call it after binding the game's actions. What the file leaves
// out, or all if there is none yet, keeps its value, so set the defaults first.
//
// A file that can't be used changes nothing. It gives a warning, and is kept under another name.
func LoadOptions[T any](f Folder, a *app.App, own *T) {
	path := filepath.Join(string(f), optionsName)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return
	}
	root, err := f.parseOptions()
	if err == nil {
		err = apply(root, a, own)
	}
	if err == nil {
		return
	}
	kept, failure := setAside(path)
	if failure != nil {
		a.World.Warn(message.Errorf("user: the options in %s are not used: %w; nor can the file be set aside: %w", string(f), err, failure))
		return
	}
	a.World.Warn(message.Errorf("user: the options are back at their defaults: %w; the file is kept as %s", err, kept))
}

func (f Folder) parseOptions() (*typed.Value, error) {
	data, err := typed.ReadFile(os.DirFS(string(f)), optionsName, func([]byte) (int64, error) { return maxOptions, nil })
	if err != nil {
		return nil, err
	}
	root, err := typed.Parse(optionsName, data)
	if err != nil {
		return nil, err
	}
	return root, root.CheckVersion(optionsVersion, "game")
}

// apply changes nothing unless all of the file is good.
func apply[T any](root *typed.Value, a *app.App, own *T) error {
	if err := root.Only("version", "display", "volumes", "bindings", "game"); err != nil {
		return err
	}
	read, err := readSettings(root, a)
	if err != nil {
		return err
	}
	if game := root.Get("game"); game != nil {
		plain := appendJSON(nil, game)
		// A failure leaves its target half filled, so there is a trial first.
		for _, into := range []*T{new(T), own} {
			if err := json.Unmarshal(plain, into); err != nil {
				return game.Errorf("%w", err)
			}
		}
	}
	read.applyTo(a)
	return nil
}

// appendJSON spells a value as strict JSON, without the comments and the like that a person may have added.
func appendJSON(b []byte, v *typed.Value) []byte {
	quote := func(text string) []byte {
		quoted, _ := json.Marshal(text) // any string can be spelt
		return append(b, quoted...)
	}
	brackets := "[]"
	switch v.Kind {
	case typed.String:
		text, _ := v.Text()
		return quote(text)
	case typed.Object:
		brackets = "{}"
	case typed.Array:
	default:
		if whole, err := v.Int(-1<<53, 1<<53); err == nil { // encoding/json would refuse 3.0 for an int
			return strconv.AppendInt(b, whole, 10)
		}
		return append(b, v.Literal()...)
	}
	b = append(b, brackets[0])
	for i, item := range v.Items {
		if i > 0 {
			b = append(b, ',')
		}
		if v.Kind == typed.Object {
			b = append(quote(item.Key), ':')
		}
		b = appendJSON(b, item)
	}
	return append(b, brackets[1])
}

// setAside renames a file to the first name of its kind that is free, and returns that.
func setAside(path string) (string, error) {
	for n := 1; ; n++ {
		kept := fmt.Sprintf("%s.unread-%d", path, n)
		if _, err := os.Lstat(kept); err != nil {
			return kept, os.Rename(path, kept)
		}
	}
}

// StoreOptions writes the app's display, volumes and bindings, and the game's own options. If that
// fails, the old file is left whole. own is stored by encoding/json, so it is usually a struct with
// exported fields. A later version of the game may add and drop fields.
func StoreOptions[T any](f Folder, a *app.App, own T) error {
	data, err := json.MarshalIndent(options[T]{optionsVersion, settingsOf(a), own}, "", "\t")
	if err != nil {
		return fmt.Errorf("user: cannot store the options: %w", err)
	}
	if err := f.create(); err != nil {
		return err
	}
	path := filepath.Join(string(f), optionsName)
	if len(data) >= maxOptions {
		return fmt.Errorf("user: the options take %d bytes, and the limit is 1 MiB; keep large things in a save", len(data))
	}
	if err := atomicfile.Write(path, append(data, '\n')); err != nil {
		return message.Errorf("user: cannot write %s: %w", path, err)
	}
	return nil
}
