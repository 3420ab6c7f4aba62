// Package message makes errors that are safe to print, whatever the files and names in them hold.
package message

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The most bytes that are shown. What is longer loses its middle, since a path ends in its file's
// name and an error in its cause.
const (
	maxQuoted = 100
	maxPlain  = 300
	maxError  = 1500
)

// Errorf is [fmt.Errorf], but cuts long texts and errors among args, and spells out any character
// in them that a terminal would act on or hide.
func Errorf(format string, args ...any) error {
	sanitize(args)
	return fmt.Errorf(format, args...)
}

func sanitize(args []any) {
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			args[i] = text(arg)
		case []byte:
			args[i] = text(arg)
		case error:
			args[i] = cause{arg}
		}
	}
}

type text string

func (t text) Format(f fmt.State, verb rune) {
	if verb == 'q' {
		_, _ = io.WriteString(f, Quote(string(t)))
		return
	}
	shown := cut(string(t), maxPlain)
	if strings.ContainsFunc(shown, hidden) {
		shown = strconv.Quote(shown)
	}
	fmt.Fprintf(f, fmt.FormatString(f, verb), shown)
}

type cause struct{ error }

func (c cause) Unwrap() error { return c.error }

func (c cause) Error() string {
	var shown strings.Builder
	for _, r := range cut(c.error.Error(), maxError) {
		if hidden(r) && r != '\n' {
			shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// Quote returns s in quotes, cut if it is long.
func Quote(s string) string { return strconv.Quote(cut(s, maxQuoted)) }

func hidden(r rune) bool { return !strconv.IsGraphic(r) || r == utf8.RuneError }

func cut(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit/2], "") + "…" + strings.ToValidUTF8(s[len(s)-limit/2:], "")
}
