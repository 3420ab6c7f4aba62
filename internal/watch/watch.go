// Package watch tells when the files that something was loaded from have changed.
package watch

import (
	"io/fs"
	"time"
)

// Files is a folder that notes which files are opened through it, missing ones included.
type Files struct {
	folder fs.FS
	opened []file
}

type file struct {
	name         string
	loaded, seen stamp // when it was opened, and at the last look
}

// A stamp is what changes when a file does. It is zero for a missing one.
type stamp struct {
	size     int64
	modified time.Time
}

func (s stamp) equal(t stamp) bool { return s.size == t.size && s.modified.Equal(t.modified) }

// New returns a view of folder, which may be nil, to load one thing through.
func New(folder fs.FS) *Files { return &Files{folder: folder} }

// FS returns f, or nil if it has no folder, so that a loader can say so.
func (f *Files) FS() fs.FS {
	if f.folder == nil {
		return nil
	}
	return f
}

// Open implements [fs.FS].
func (f *Files) Open(name string) (fs.File, error) {
	opened, err := f.folder.Open(name)
	var now stamp
	if err == nil {
		now = stampOf(opened.Stat())
	}
	f.opened = append(f.opened, file{name, now, now})
	return opened, err
}

func stampOf(info fs.FileInfo, err error) stamp {
	if err != nil || info.IsDir() {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime()}
}

// Changed looks at the files, and reports whether it is time to load them again through a new Files.
// That is when one differs from what was opened, and none has changed since the last look, as it
// would while a program is writing it.
func (f *Files) Changed() bool {
	differs, settled := false, true
	for i := range f.opened {
		file := &f.opened[i]
		now := stampOf(fs.Stat(f.folder, file.name))
		differs = differs || !now.equal(file.loaded)
		settled = settled && now.equal(file.seen)
		file.seen = now
	}
	return differs && settled
}
