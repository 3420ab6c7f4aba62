// Package typed reads the JSON files that people type or export: sprite sheets,
// projects and scenes.
//
// It accepts UTF-8 and UTF-16 with or without a byte-order mark, any line
// ending, comments, trailing commas, keys in any letter case and single
// backslashes in paths. Every value knows where it stands in its file, so that
// every error reads "file:line:column: cause".
package typed

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/throng/internal/message"
)

// The limits on a typed file.
const (
	MaxBytes  = 64 << 20
	MaxDepth  = 256
	MaxValues = 4_000_000
)

// A File is the text that values were parsed from. It takes far less memory than they do.
type File struct{ name, text string }

func (s *File) errorf(offset int, format string, args ...any) error {
	line, column := position(s.text, offset)
	return message.Errorf("%s:%d:%d: %w", s.name, line, column, message.Errorf(format, args...))
}

type parser struct {
	*File
	at, depth, values int
}

// Parse reads the one value in data. Errors call the file name.
func Parse(name string, data []byte) (*Value, error) {
	if len(data) > MaxBytes {
		return nil, message.Errorf("%s: %d bytes exceed the limit of %d; split the file", name, len(data), MaxBytes)
	}
	return (&File{name, decode(data)}).Parse()
}

// Parse reads the file's one value.
func (s *File) Parse() (*Value, error) {
	p := parser{File: s}
	v, err := p.value()
	if err != nil {
		return nil, err
	}
	if err := p.skipSpace(); err != nil {
		return nil, err
	}
	if p.at < len(p.text) {
		return nil, p.expected("the end of the file")
	}
	return v, nil
}

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	if p.at == len(p.text) {
		return 0
	}
	return p.text[p.at]
}

func (p *parser) accept(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.at++
	return true
}

func (p *parser) expected(what string) error {
	if p.at == len(p.text) {
		return p.errorf(p.at, "the file ends where %s should be; is it cut short?", what)
	}
	r, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return p.errorf(p.at, "found %q where %s should be", r, what)
}

func (p *parser) skipSpace() error {
	for {
		rest := strings.TrimLeftFunc(p.text[p.at:], unicode.IsSpace)
		p.at = len(p.text) - len(rest)
		switch {
		case strings.HasPrefix(rest, "//"):
			end := strings.IndexAny(rest, "\r\n")
			if end < 0 {
				end = len(rest)
			}
			p.at += end
		case strings.HasPrefix(rest, "/*"):
			end := strings.Index(rest[2:], "*/")
			if end < 0 {
				return p.errorf(p.at, "this comment has no closing */")
			}
			p.at += end + len("/**/")
		default:
			return nil
		}
	}
}

func (p *parser) value() (*Value, error) {
	if err := p.skipSpace(); err != nil {
		return nil, err
	}
	p.values++
	if p.values > MaxValues {
		return nil, p.errorf(p.at, "the file has more than %d values; split it", MaxValues)
	}
	v := &Value{source: p.File, offset: p.at}
	var err error
	switch p.peek() {
	case '{':
		v.Kind = Object
		err = p.items(v, '}', p.member)
	case '[':
		v.Kind = Array
		err = p.items(v, ']', p.value)
	case '"':
		v.Kind = String
		v.raw, err = p.quoted()
	default:
		v.Kind, v.raw, err = p.word()
	}
	return v, err
}

// items reads from an opening bracket to its closing one.
func (p *parser) items(v *Value, closing byte, item func() (*Value, error)) error {
	p.depth++
	if p.depth > MaxDepth {
		return p.errorf(p.at, "values are nested more than %d deep", MaxDepth)
	}
	p.at++
	for {
		if err := p.skipSpace(); err != nil {
			return err
		}
		if p.accept(closing) {
			p.depth--
			return nil
		}
		child, err := item()
		if err != nil {
			return err
		}
		v.Items = append(v.Items, child)
		if err := p.skipSpace(); err != nil {
			return err
		}
		if !p.accept(',') && p.peek() != closing {
			return p.expected(fmt.Sprintf("a comma or %q", closing))
		}
	}
}

func (p *parser) member() (*Value, error) {
	start := p.at
	if p.peek() != '"' {
		return nil, p.expected("a key in double quotes")
	}
	key, err := p.quoted()
	if err != nil {
		return nil, err
	}
	if err := p.skipSpace(); err != nil {
		return nil, err
	}
	if !p.accept(':') {
		return nil, p.expected("a colon")
	}
	v, err := p.value()
	if err != nil {
		return nil, err
	}
	v.Key, v.offset = unescape(key), start
	return v, nil
}

// quoted returns a string's text as it was typed, escapes and all.
func (p *parser) quoted() (string, error) {
	for i := p.at + 1; i < len(p.text) && p.text[i] != '\n' && p.text[i] != '\r'; i++ {
		switch p.text[i] {
		case '\\':
			i++
		case '"':
			raw := p.text[p.at+1 : i]
			if !utf8.ValidString(raw) {
				return "", p.errorf(p.at, "this text is not UTF-8; save the file as UTF-8")
			}
			p.at = i + 1
			return raw, nil
		}
	}
	return "", p.errorf(p.at, "this text has no closing quote")
}

// word reads a number, true, false or null.
func (p *parser) word() (Kind, string, error) {
	word := p.text[p.at:]
	if end := strings.IndexFunc(word, endsWord); end >= 0 {
		word = word[:end]
	}
	kind := Number
	switch {
	case word == "":
		return Null, "", p.expected("a value")
	case word == "null":
		kind = Null
	case word == "true" || word == "false":
		kind = Bool
	case !json.Valid([]byte(word)):
		return Null, "", p.errorf(p.at, "%.40s is not a number, true, false or null; text needs double quotes", word)
	}
	p.at += len(word)
	return kind, word, nil
}

func endsWord(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("+-._", r)
}
