package layout

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "example.com/throng/"

// mayImport lists, for each top-level folder, the others that it may use. All may use internal.
var mayImport = map[string][]string{
	"internal": {},
	"shaders":  {},
	"arche":    {},
	"sim":      {"arche"},
	"interp":   {"arche", "sim"},
	"gpu":      {"arche", "sim", "interp", "shaders"},
	"audio":    {"arche", "sim", "interp"},
	"app":      {"arche", "sim", "interp", "gpu", "audio"},
	"bench":    {"arche", "sim", "interp", "gpu", "audio", "app"},
	"cmd":      {"arche", "sim", "interp", "gpu", "audio", "app"},
	"examples": {"arche", "sim", "interp", "gpu", "audio", "app"},
	"docs":     {"arche", "sim", "interp", "gpu", "audio", "app"},
}

// cgoPackages maps each package that needs cgo to the C binding that it alone may import.
var cgoPackages = map[string]string{
	"gpu/opengl":   "github.com/go-gl/gl/",
	"audio/device": "github.com/gen2brain/malgo",
	"app/desktop":  "github.com/go-gl/glfw/",
}

// eachImport visits every import of every package, tests aside, as built with or without cgo.
func eachImport(t *testing.T, cgo bool, visit func(pkg, imported string)) {
	t.Helper()
	context, root, seen := build.Default, filepath.Join("..", ".."), 0
	context.CgoEnabled = cgo
	err := filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == root {
			return err
		}
		if name := entry.Name(); name[0] == '.' || name == "testdata" || name == "tools" || name == "out" {
			return fs.SkipDir
		}
		rel, err := filepath.Rel(root, dir)
		pkg, _ := context.ImportDir(dir, 0) // a folder with no Go in it has no imports
		for _, imported := range pkg.Imports {
			seen++
			visit(filepath.ToSlash(rel), imported)
		}
		return err
	})
	if err != nil || seen == 0 {
		t.Fatalf("found %d imports: %v", seen, err)
	}
}

func top(path string) string { return strings.Split(path, "/")[0] }

func TestImportsPointOneWay(t *testing.T) {
	eachImport(t, true, func(pkg, imported string) {
		path, ours := strings.CutPrefix(imported, module)
		if !ours || top(path) == top(pkg) || top(path) == "internal" {
			return
		}
		allowed := mayImport[top(pkg)]
		if pkg == "internal/lazy" { // it is a part of interp that gpu can reach
			allowed = mayImport["interp"]
		}
		if !slices.Contains(allowed, top(path)) {
			t.Errorf("%s imports %s, but may use only %v", pkg, path, allowed)
		}
	})
}

func TestProgramsUseOnlyThePublicAPI(t *testing.T) {
	eachImport(t, true, func(pkg, imported string) {
		if (top(pkg) == "cmd" || top(pkg) == "examples") && strings.HasPrefix(imported, module+"internal/") {
			t.Errorf("%s imports %s, which users can't", pkg, imported)
		}
	})
}

func TestOnlyOnePackageUsesUnsafe(t *testing.T) {
	eachImport(t, true, func(pkg, imported string) {
		if imported == "unsafe" && pkg != "internal/raw" {
			t.Errorf("%s imports unsafe; add what it needs to internal/raw, with the reason why it is sound", pkg)
		}
	})
}

func TestOnlyThreePackagesNeedCgo(t *testing.T) {
	eachImport(t, true, func(pkg, imported string) {
		if imported == "C" && cgoPackages[pkg] == "" {
			t.Errorf("%s uses cgo", pkg)
		}
		for owner, binding := range cgoPackages {
			if strings.HasPrefix(imported, binding) && pkg != owner {
				t.Errorf("%s imports %s, which only %s may", pkg, imported, owner)
			}
			if imported == module+owner && !slices.Contains([]string{"cmd", "examples", "docs"}, top(pkg)) && pkg != "app/desktop" {
				t.Errorf("%s imports %s, and so would need cgo", pkg, owner)
			}
		}
	})
}

func TestCgoPackagesAreImportedOnlyFromCgoFiles(t *testing.T) {
	eachImport(t, false, func(pkg, imported string) {
		for owner, binding := range cgoPackages {
			// Package desktop compiles without cgo, so that a game can say what is missing.
			if imported == module+owner && owner != "app/desktop" || strings.HasPrefix(imported, binding) {
				t.Errorf("%s imports %s from a file without //go:build cgo", pkg, imported)
			}
		}
	})
}
