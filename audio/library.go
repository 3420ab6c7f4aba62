package audio

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/throng/audio/internal/codec"
	"example.com/throng/audio/internal/mix"
	"example.com/throng/audio/internal/pcm"
	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// A Clip is a sound made by the program, for [Library.Add].
type Clip struct {
	Rate     int       // frames a second; zero means 48,000
	Channels int       // zero means 1; more than two are in WAV's order, and are mixed down to stereo
	Samples  []float32 // channels in turn, full scale at 1
}

// A Library holds sounds by name. A name that was not added is a path in the library's file system,
// and is read once, when first needed. A Library is safe for concurrent use, and worlds may share one.
type Library struct {
	files   fs.FS
	version atomic.Uint64 // rises when a name changes its meaning

	// Each loader runs once, outside the mutex, so that loading on one goroutine doesn't hold up
	// playing on another. It keeps a failure too.
	mutex   sync.Mutex
	loaders map[string]loader
}

type loader func() (*mix.Sound, error)

// NewLibrary returns an empty library that loads from files, which may be nil.
func NewLibrary(files fs.FS) *Library { return &Library{files: files} }

// Add gives a name to a copy of clip, replacing any sound of that name. Voices that are playing the
// old sound carry on with it.
func (l *Library) Add(name string, clip Clip) error {
	format, err := clip.format()
	if err != nil {
		return message.Errorf("audio: clip %q: %w", name, err)
	}
	sound := mix.NewSound(format, slices.Clone(clip.Samples))
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.store(typed.Clean(name), func() (*mix.Sound, error) { return sound, nil })
	l.version.Add(1)
	return nil
}

func (c Clip) format() (pcm.Format, error) {
	f := pcm.Format{Rate: cmp.Or(c.Rate, defaultRate), Channels: cmp.Or(c.Channels, 1)}
	if err := f.Check(); err != nil {
		return f, err
	}
	if len(c.Samples)%f.Channels != 0 {
		return f, fmt.Errorf("%d samples don't divide among %d channels", len(c.Samples), f.Channels)
	}
	if !pcm.Finite(c.Samples) {
		return f, errors.New("a sample is infinite or not a number")
	}
	f.Frames = int64(len(c.Samples) / f.Channels)
	return f, nil
}

// Load reads a file now rather than on the frame that first plays it, and says if it can't be
// played. The content decides the format, not the name.
func (l *Library) Load(path string) error {
	_, err := l.sound(path)
	return err
}

func (l *Library) sound(name string) (*mix.Sound, error) {
	name = typed.Clean(name)
	l.mutex.Lock()
	load := l.loaders[name]
	if load == nil {
		load = sync.OnceValues(func() (*mix.Sound, error) { return l.read(name) })
		l.store(name, load)
	}
	l.mutex.Unlock()
	return load()
}

func (l *Library) store(name string, load loader) {
	if l.loaders == nil {
		l.loaders = map[string]loader{}
	}
	l.loaders[name] = load
}

func (l *Library) read(path string) (*mix.Sound, error) {
	if l.files == nil {
		return nil, message.Errorf("audio: there is no sound named %q; add it to the library, or give the library files", path)
	}
	file, err := readFile(l.files, path)
	if err != nil {
		return nil, err
	}
	sound, err := mix.Load(path, func() (pcm.Decoder, error) { return codec.Open(file) })
	if err != nil {
		return nil, message.Errorf("audio: %s: %w", path, err)
	}
	return sound, nil
}
