package arche

import (
	"errors"

	"example.com/throng/arche/internal/savefile"
	"example.com/throng/internal/atomicfile"
	"example.com/throng/internal/envelope"
	"example.com/throng/internal/message"
)

// ErrNotSave is wrapped by the error for data that is no save at all.
var ErrNotSave = errors.New("it is not a Throng save")

// saveFormat frames the body that docs/formats.md describes.
var saveFormat = envelope.Format{Magic: "THRONGSV", Version: 1, MaxGiB: 8, ErrOther: ErrNotSave}

// Save is a world's state in a versioned, checksummed form that any process can load.
type Save struct {
	source  string // for errors
	data    []byte
	state   []byte // the part of data after the summary
	summary savefile.Summary
}

// Note returns the text that was given to [World.Save].
func (s *Save) Note() string { return s.summary.Note }

// Tick returns the tick after which the save was made.
func (s *Save) Tick() int64 { return s.summary.Tick }

// Entities returns the number of entities in the save.
func (s *Save) Entities() int { return s.summary.Entities }

// Bytes returns the save as it is stored, for sending elsewhere. It must not be changed.
func (s *Save) Bytes() []byte { return s.data }

// WriteFile stores the save atomically: if it fails, a file that was at path is left whole.
func (s *Save) WriteFile(path string) error {
	if err := atomicfile.Write(path, s.data); err != nil {
		return message.Errorf("arche: cannot write the save %s: %w", path, err)
	}
	return nil
}

// ReadSave reads a save file and checks its version, length and checksum.
func ReadSave(path string) (*Save, error) {
	data, err := saveFormat.ReadFile(path)
	if err != nil {
		return nil, loadError(path, err)
	}
	return parseSave(path, data)
}

// ParseSave is [ReadSave] for the result of [Save.Bytes]. It keeps data.
func ParseSave(data []byte) (*Save, error) { return parseSave("the save", data) }

func loadError(source string, err error) error {
	return message.Errorf("arche: cannot load %s: %w", source, err)
}

func parseSave(source string, data []byte) (*Save, error) {
	body, err := saveFormat.Open(data)
	if err != nil {
		return nil, loadError(source, err)
	}
	summary, state, err := savefile.ReadSummary(body)
	if err != nil {
		return nil, loadError(source, err)
	}
	return &Save{source, data, state, summary}, nil
}
