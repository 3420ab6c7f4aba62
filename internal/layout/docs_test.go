package layout

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// readAll returns the project's files that have the given extension, by path.
func readAll(t *testing.T, extension string) map[string]string {
	root, files := os.DirFS("../.."), map[string]string{}
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == extension {
			var data []byte
			data, err = fs.ReadFile(root, name)
			files[name] = string(data)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d %s files: %v", len(files), extension, err)
	}
	return files
}

// Each Go block in the manual is a quotation from a file that is compiled, so it cannot go stale.
// A line that holds only "// …" stands for lines left out.
func TestCodeInTheManualIsQuotedFromCompiledFiles(t *testing.T) {
	squeeze := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	var compiled strings.Builder
	for _, code := range readAll(t, ".go") {
		compiled.WriteString(squeeze(code) + "\n")
	}
	for page, text := range readAll(t, ".md") {
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(text, -1) {
			for piece := range strings.SplitSeq(block[1], "// …\n") {
				if !strings.Contains(compiled.String(), squeeze(piece)) {
					t.Errorf("%s shows code that is in no Go file:\n%s", page, piece)
				}
			}
		}
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	for page, text := range readAll(t, ".md") {
		prose := regexp.MustCompile("(?s)```.*?```|`[^`]*`").ReplaceAllString(text, "")
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`).FindAllStringSubmatch(prose, -1) {
			if _, err := os.Stat(path.Join("../..", path.Dir(page), link[1])); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, link[1])
			}
		}
	}
}
