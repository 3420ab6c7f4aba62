package typed

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// plain returns v as encoding/json would decode it, with UseNumber.
func plain(v *Value) any {
	switch v.Kind {
	case Bool:
		b, _ := v.Bool()
		return b
	case Number:
		return json.Number(v.Literal())
	case String:
		s, _ := v.Text()
		return s
	case Array:
		list := []any{}
		for _, item := range v.Items {
			list = append(list, plain(item))
		}
		return list
	case Object:
		object := map[string]any{}
		for _, item := range v.Items {
			object[item.Key] = plain(item)
		}
		return object
	}
	return nil
}

func parse(t *testing.T, text string) *Value {
	t.Helper()
	v, err := Parse("f.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error is %v, want one with %q", err, want)
	}
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestFilesSavedInOtherWaysReadAlike(t *testing.T) {
	const text = "{\n\"name\": \"Zoë 🙂\",\n\"list\": [1, true, null]\n}\n"
	want := map[string]any{"name": "Zoë 🙂", "list": []any{json.Number("1"), true, nil}}
	for way, saved := range map[string]string{
		"plain":           text,
		"byte-order mark": "\uFEFF" + text,
		"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
		"CR and comments": strings.ReplaceAll(text, "\n", " // note\r"),
		"block comments":  "/* a\n*b */" + strings.ReplaceAll(text, ":", "/**/:/* \" */"),
		"trailing commas": strings.Replace(text, "null]", "null,],", 1),
		"no-break spaces": strings.ReplaceAll(text, ": ", ":\u00A0"),
		"escapes":         strings.Replace(text, "ë 🙂", `\u00eb \ud83d\ude42`, 1),
		"UTF-16LE":        inUTF16("\uFEFF"+text, binary.LittleEndian),
		"UTF-16BE":        inUTF16("\uFEFF"+text, binary.BigEndian),
		"bare UTF-16LE":   inUTF16(text, binary.LittleEndian),
		"bare UTF-16BE":   inUTF16(text, binary.BigEndian),
	} {
		if got := plain(parse(t, saved)); !reflect.DeepEqual(got, want) || !IsObject([]byte(saved)) {
			t.Errorf("%s: got %v; IsObject is %v", way, got, IsObject([]byte(saved)))
		}
	}
}

func TestSyntaxErrorsGiveLineColumnAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "f.json:1:1: the file ends where a value should be",
		"{\r\n \"é\": 1 \"b\": 2}":     `f.json:2:9: found '"' where a comma or '}' should be`,
		"{\r\r name: 1}":               "f.json:3:2: found 'n' where a key in double quotes should be",
		`{"a" 1}`:                      "where a colon should be",
		`{"a": True}`:                  "True is not a number, true, false or null",
		`[1,,2]`:                       "1:4: found ',' where a value",
		`[01]`:                         "01 is not a number",
		"[\"a\n\"]":                    "1:2: this text has no closing quote",
		"[\"caf\xE9\"]":                "save the file as UTF-8",
		"[1] /* x":                     "1:5: this comment has no closing */",
		"{} {}":                        "where the end of the file should be",
		strings.Repeat("[", 1_000_000): "nested more than 256 deep",
	} {
		_, err := Parse("f.json", []byte(text))
		wantError(t, err, want)
	}
}

func TestBackslashesSeparateFoldersInPaths(t *testing.T) {
	for typed, want := range map[string]string{
		`"art\\hero.png"`:       "art/hero.png",
		`"art\hero.png"`:        "art/hero.png",
		`"art\new\tiles.png"`:   "art/new/tiles.png",
		`"ui\units\/caf\u00e9"`: "ui/units/café",
	} {
		if got, err := parse(t, typed).Path(); got != want || err != nil {
			t.Errorf("%s is %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestKeysMatchInAnyCaseAndUnknownOnesGetASuggestion(t *testing.T) {
	v := parse(t, "{\"WIDTH\": 2.0, \"gone\": null,\n  \"hieght\": 3}")
	if n, err := v.Get("width").Int(0, 9); n != 2 || err != nil {
		t.Errorf("width is %d, %v", n, err)
	}
	if v.Get("gone") != nil || v.Get("none").Get("deeper") != nil {
		t.Error("a null or absent member is not nil")
	}
	wantError(t, v.Only("width", "gone", "height"), `f.json:2:3: unknown key "hieght"; did you mean "height"?`)
	wantError(t, parse(t, `{"a": 1, "A": 2}`).Only("a"), `"A" is given twice`)
}

func TestNumbersAreCheckedForKindAndRange(t *testing.T) {
	for text, want := range map[string]string{
		`{"n": "1"}`:   `"n" should be a number, not text in quotes`,
		`{"n": 1.5}`:   "a whole number from 0 to 9, not 1.5",
		`{"n": 10}`:    "from 0 to 9, not 10",
		`{"n": 1e999}`: "too large",
	} {
		_, err := parse(t, text).Get("n").Int(0, 9)
		wantError(t, err, want)
	}
	if n, err := parse(t, "9007199254740993").Int(0, 1<<62); n != 1<<53+1 || err != nil {
		t.Errorf("a large whole number came back as %d, %v", n, err)
	}
}

func oneMiB([]byte) (int64, error) { return 1 << 20, nil }

func TestOnlyALikelySlipGetsASuggestion(t *testing.T) {
	known := []string{"position", "rotation", "scale", "x", "hp", "RigidBody"}
	for word, want := range map[string]string{
		"postion": "position", "pos": "position", "scael": "scale", "rigid_body": "RigidBody", "mp": "hp",
		"banana": "", "colour": "", "z": "", "": "", "health": "", strings.Repeat("q", 1<<20): "",
	} {
		if want != "" {
			want = `; did you mean "` + want + `"?`
		}
		if got := Suggest(word, known); got != want {
			t.Errorf("%.20q: got %q, want %q", word, got, want)
		}
	}
}

func TestReadFileNamesTheFileAndTheCause(t *testing.T) {
	files := fstest.MapFS{"dir/big": {Data: make([]byte, 1<<20+1)}}
	for name, want := range map[string]string{
		"dir/big": "dir/big: the file is larger than the limit of 1 MiB",
		"dir":     "dir: this is a folder",
		"../up":   "../up: the path leads outside",
	} {
		_, err := ReadFile(files, name, oneMiB)
		wantError(t, err, want)
	}
	for _, files := range []fs.FS{files, nil} {
		if _, err := ReadFile(files, "none", oneMiB); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("an absent file gives %v", err)
		}
	}
}

// FuzzParse holds the parser to hujson and encoding/json on all that they accept.
func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"a": [1, -2.5e3, true, null, "x\n\u00e9\ud83d\ude42\ud83d"], /* c */ "b": {},} // end` + "\n"))
	f.Add([]byte(inUTF16("\uFEFF[\"a\\b\"]", binary.LittleEndian)))
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := Parse("f", data)
		var got any
		if err == nil {
			got = plain(v)
			_, _ = v.Path()
		}
		// hujson does not end a comment at a lone CR.
		if text := string(data); !utf8.Valid(data) || strings.ContainsAny(text, "\r\x00") || strings.Count(text, "[")+strings.Count(text, "{") > MaxDepth {
			return
		}
		standard, theirErr := hujson.Standardize([]byte(string(data)))
		if theirErr != nil {
			return
		}
		decoder := json.NewDecoder(strings.NewReader(string(standard)))
		decoder.UseNumber()
		var want any
		if decoder.Decode(&want) == nil && (err != nil || !reflect.DeepEqual(got, want)) {
			t.Errorf("got %#v, %v; want %#v", got, err, want)
		}
	})
}
