package main

import (
	"os"
	"strconv"
	"time"
)

// progress keeps one line of a terminal up to date. It allocates nothing, since the run that it
// shows is being measured.
type progress struct {
	terminal *os.File // nil if there is none
	total    int      // 0 if the run has no set end
	next     time.Time
	line     []byte
}

func newProgress(out *os.File, total int) *progress {
	p := &progress{total: total, next: time.Now().Add(time.Second), line: make([]byte, 0, 128)}
	if info, err := out.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		p.terminal = out
	}
	return p
}

func (p *progress) show(now time.Time, ticks int) {
	if p.terminal == nil || now.Before(p.next) {
		return
	}
	p.next = now.Add(time.Second / 4)
	p.line = strconv.AppendInt(append(p.line[:0], "\rtick "...), int64(ticks), 10)
	if p.total > 0 {
		p.line = strconv.AppendInt(append(p.line, " of "...), int64(p.total), 10)
	}
	p.line = append(p.line, "; Ctrl-C stops"...)
	_, _ = p.terminal.Write(p.line) // the run matters more than its progress
}

func (p *progress) erase() {
	if len(p.line) > 0 {
		_, _ = p.terminal.WriteString("\r\x1b[K")
	}
}
