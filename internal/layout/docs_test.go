package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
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

// goBlock matches a block of Go in a page. A line in it that holds only "// …" stands for lines left out.
var goBlock = regexp.MustCompile("(?s)```go\n(.*?)```")

const elision = "// …\n"

// wholeLines drops blank lines and evens out spaces. It keeps a newline on each side of every line, so
// that one result contains another only line for line.
func wholeLines(code string) string {
	var lines strings.Builder
	for line := range strings.Lines(code) {
		if words := strings.Fields(line); len(words) > 0 {
			lines.WriteString("\n" + strings.Join(words, " "))
		}
	}
	return lines.String() + "\n"
}

// A quotation from a file that is compiled cannot go stale.
func TestCodeInTheManualIsQuotedFromCompiledFiles(t *testing.T) {
	var compiled strings.Builder
	for _, code := range readAll(t, ".go") {
		compiled.WriteString(wholeLines(code))
	}
	for page, text := range readAll(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			for piece := range strings.SplitSeq(block[1], elision) {
				if !strings.Contains(compiled.String(), wholeLines(piece)) {
					t.Errorf("%s shows lines that are in no Go file:\n%s", page, piece)
				}
			}
		}
	}
}

// parses reports whether code is a whole file, whole declarations or whole statements.
func parses(code string) bool {
	forms := []string{code, "package p\n" + code, "package p\nfunc _() {\n" + code + "}"}
	return slices.ContainsFunc(forms, func(file string) bool {
		_, err := parser.ParseFile(token.NewFileSet(), "", file, parser.SkipObjectResolution)
		return err == nil
	})
}

// isWhole reports whether a block parses, or else each of its pieces does, as when a type is followed by its use.
func isWhole(block string) bool {
	return parses(block) || !slices.ContainsFunc(strings.Split(block, elision), func(piece string) bool { return !parses(piece) })
}

func TestOnlyWholeStatementsCountAsWhole(t *testing.T) {
	for block, want := range map[string]bool{
		"x := f()\n":                               true,
		"func f() {\n// …\n}\n":                    true,
		"func f() {}\n// …\nf()\n":                 true,
		"if err := f(); err != nil {\n":            false,
		"if err := f(); err != nil {\n// …\ng()\n": false,
		"w.Spawn(a,\n":                             false,
		"b, c)\n":                                  false,
		"g()\n}\n":                                 false,
	} {
		if isWhole(block) != want {
			t.Errorf("isWhole(%q) is %t", block, !want)
		}
	}
}

func TestCodeInTheManualIsNotCutInMidStatement(t *testing.T) {
	for page, text := range readAll(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			if !isWhole(block[1]) {
				t.Errorf("%s cuts a statement short; quote it up to its closing bracket:\n%s", page, block[1])
			}
		}
	}
}

// anchors returns the names under which a page's headings can be linked to.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	pages := readAll(t, ".md")
	for page, text := range pages {
		prose := regexp.MustCompile("(?s)```.*?```|`[^`]*`").ReplaceAllString(text, "")
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(prose, -1) {
			target, heading := page, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			if _, err := os.Stat(path.Join("../..", target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if heading != "" && !slices.Contains(anchors(pages[target]), heading) {
				t.Errorf("%s links to #%s, which is no heading of %s", page, heading, target)
			}
		}
	}
}
