package audio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"example.com/throng/audio/internal/codec"
	"example.com/throng/audio/internal/pcm"
	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// maxFileBytes bounds memory: even a streamed sound keeps its whole file there, still encoded.
const maxFileBytes = 1 << 30

// ErrNotSound is the cause when a file's content is not WAV, Ogg, MP3 or FLAC.
var ErrNotSound = codec.ErrUnknown

// Info describes a sound as its file stores it, before any mixing down or resampling.
type Info struct {
	Rate     int
	Channels int
	Frames   int64
	Peak     float32 // the greatest magnitude of any sample; full scale is 1
}

// Inspect decodes the whole of a sound file, keeping none of it. So it also finds damage deep in a
// long file, which [Library.Load] may not.
func Inspect(files fs.FS, path string) (Info, error) {
	path = typed.Clean(path)
	file, err := readFile(files, path)
	if err != nil {
		return Info{}, err
	}
	info, err := inspect(file)
	if err != nil {
		return Info{}, message.Errorf("audio: %s: %w", path, err)
	}
	return info, nil
}

func inspect(file []byte) (Info, error) {
	decoder, err := codec.Open(file)
	if err != nil {
		return Info{}, err
	}
	format := decoder.Format()
	info := Info{Rate: format.Rate, Channels: format.Channels, Frames: format.Frames}
	for {
		block, err := decoder.Next()
		if errors.Is(err, io.EOF) {
			return info, nil
		} else if err != nil {
			return Info{}, err
		}
		info.Peak = max(info.Peak, pcm.Peak(block))
	}
}

func readFile(files fs.FS, path string) ([]byte, error) {
	file, err := typed.ReadFile(files, path, func(head []byte) (int64, error) { return maxFileBytes, codec.CheckKind(head) })
	if err != nil {
		return nil, fmt.Errorf("audio: %w", err)
	}
	return file, nil
}
