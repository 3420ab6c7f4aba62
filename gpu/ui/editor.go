package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/throng/arche"
)

// padLetters are what a gamepad can enter.
const padLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 -"

// An editor holds a text field's text while it is being typed.
type editor struct {
	field    arche.Entity // zero while none is edited
	sent     arche.Entity // the field whose text is on its way to a tick
	text     string
	original string // which the game may change meanwhile
	limit    int    // in code points

	caret, anchor int     // byte offsets; the selection lies between them
	shift         float32 // how far the text has moved left, to keep the caret in sight
	idle          float32 // seconds since the caret moved
}

func (e *editor) selected() string { return e.text[min(e.caret, e.anchor):max(e.caret, e.anchor)] }

func (e *editor) moveTo(offset int, extend bool) {
	e.caret, e.idle = offset, 0
	if !extend {
		e.anchor = offset
	}
}

// step moves the caret to the next character, or out of a selection at its edge.
func (e *editor) step(next, edge int, extend bool) {
	if e.caret != e.anchor && !extend {
		next = edge
	}
	e.moveTo(next, extend)
}

// insert replaces the selection with as much of text as there is room for. Line breaks and tabs
// within it become a space, and other control characters are dropped.
func (e *editor) insert(text string) {
	before, after := e.text[:min(e.caret, e.anchor)], e.text[max(e.caret, e.anchor):]
	room := e.limit - utf8.RuneCountInString(before) - utf8.RuneCountInString(after)
	var kept []rune
	for _, r := range strings.Trim(text, "\r\n") {
		switch {
		case len(kept) >= room:
		case r == '\n' || r == '\t' || unicode.In(r, unicode.Zl, unicode.Zp):
			kept = append(kept, ' ')
		case !unicode.IsControl(r):
			kept = append(kept, r)
		}
	}
	before += string(kept)
	e.text = before + after
	e.moveTo(len(before), false)
}

// erase deletes the selection or, if there is none, up to an offset.
func (e *editor) erase(offset int) {
	if e.caret == e.anchor {
		e.anchor = offset
	}
	e.insert("")
}

// spin changes the character between an offset and the caret to the next of padLetters, or the last.
func (e *editor) spin(offset, by int) {
	next := 0
	if i := strings.Index(padLetters, e.text[offset:e.caret]); i >= 0 && offset < e.caret {
		next = (i + by + len(padLetters)) % len(padLetters)
	}
	e.anchor = offset
	e.insert(padLetters[next : next+1])
}
