// Package project reads project and scene files. Reading checks everything, so that entering a
// scene later, in the middle of a tick, can't fail.
package project

import (
	"io"
	"io/fs"
	"slices"
	"strings"

	"example.com/throng/internal/lfs"
	"example.com/throng/internal/typed"
)

// Version is the newest version of the two formats.
const Version = 1

// Kinds of file.
const (
	KindProject = "project"
	KindScene   = "scene"
)

// Open parses a file.
func Open(files fs.FS, path string) (*typed.Value, error) {
	data, err := typed.ReadFile(files, path, func([]byte) (int64, error) { return typed.MaxBytes, nil })
	if err != nil {
		return nil, err
	}
	return typed.Parse(path, data)
}

// IsOtherKind reports a file that is not a JSON object. It looks only at the start, so that a long
// sound isn't taken for a project over the limit, and leaves any trouble in reading for Open to report.
func IsOtherKind(files fs.FS, path string) bool {
	if info, err := fs.Stat(files, path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := files.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 1<<16))
	return err == nil && !typed.IsObject(start) && lfs.Check(start) == nil
}

// KindOf tells the two kinds apart by their keys. It returns "" for anything else.
func KindOf(root *typed.Value) string {
	switch {
	case root.Get("scenes") != nil || root.Get("first") != nil:
		return KindProject
	case root.Get("entities") != nil || root.Get("resources") != nil || root.Get("systems") != nil:
		return KindScene
	}
	return ""
}

func checkKeys(root *typed.Value, keys ...string) error {
	if err := root.CheckVersion(Version, "engine"); err != nil {
		return err
	}
	return root.Only(append(keys, "version", "$schema")...)
}

// itemsOf returns what is in an optional list or object.
func itemsOf(v *typed.Value, kind typed.Kind) ([]*typed.Value, error) {
	if v == nil {
		return nil, nil
	}
	return v.Items, v.Expect(kind)
}

// Find returns the index of word among names, preferring a match in letter case too, or else -1.
func Find(names []string, word string) int {
	if i := slices.Index(names, word); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, word) })
}

// choose returns which of names v is.
func choose(v *typed.Value, what string, names []string) (string, error) {
	word, err := v.Text()
	if err != nil {
		return "", err
	}
	if i := Find(names, word); i >= 0 {
		return names[i], nil
	}
	return "", v.Errorf("unknown %s %q%s", what, word, typed.Suggest(word, names))
}

// newName checks a name that v introduces.
func newName(v *typed.Value, what, name string, taken bool) error {
	switch {
	case name == "":
		return v.Errorf("the %s name is empty", what)
	case taken:
		return v.Errorf("the %s name %q is given twice; rename one", what, name)
	}
	return nil
}
