package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/throng/app"
	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/input"
)

// facts is what -inspect prints.
type facts map[string]any

// inspectFile offers the file to each reader in turn, since its content decides its kind.
func inspectFile(path string, out io.Writer) error {
	if err := checkReadable(path); err != nil {
		return err
	}
	for _, reader := range []struct {
		read      func(path string) (facts, error)
		otherKind error
	}{
		{inspectSave, arche.ErrNotSave},
		{inspectRecording, input.ErrNotRecording},
		{inspectLevel, level.ErrNotLevel},
		{inspectProject, app.ErrNotProject},
		{inspectPicture, atlas.ErrNotAsset},
		{inspectSound, audio.ErrNotSound},
	} {
		found, err := reader.read(path)
		if err == nil {
			return printJSON(out, found)
		}
		if !errors.Is(err, reader.otherKind) {
			return err
		}
	}
	return errors.New("its content is not an image, a sprite sheet, a font, a sound, a map, a project, a scene, a save or a recording")
}

// rooted finds a path in a file system that holds its whole volume, so that the file may refer to
// others above its folder.
func rooted(path string) (files fs.FS, name string) {
	if full, err := filepath.Abs(path); err == nil {
		path = full
	}
	root := filepath.VolumeName(path) + string(filepath.Separator)
	return os.DirFS(root), filepath.ToSlash(path[len(root):])
}

func inspectPicture(path string) (facts, error) {
	info, err := atlas.Inspect(rooted(path))
	switch info.Kind {
	case "font":
		return facts{"kind": info.Kind, "glyphs": info.Glyphs}, err
	case "sheet":
		clips := append([]string{}, info.Clips...) // none prints as [], not null
		return facts{"kind": info.Kind, "width": info.Width, "height": info.Height, "frames": info.Frames, "clips": clips}, err
	}
	return facts{"kind": info.Kind, "width": info.Width, "height": info.Height}, err
}

func inspectSound(path string) (facts, error) {
	info, err := audio.Inspect(rooted(path))
	return facts{"kind": "sound", "rate": info.Rate, "channels": info.Channels, "frames": info.Frames, "peak": info.Peak}, err
}

func inspectSave(path string) (facts, error) {
	save, err := arche.ReadSave(path)
	if err != nil {
		return nil, err
	}
	return facts{"kind": "save", "tick": save.Tick(), "entities": save.Entities(), "note": save.Note()}, nil
}

func inspectRecording(path string) (facts, error) {
	r, err := input.ReadRecording(path)
	if err != nil {
		return nil, err
	}
	return facts{"kind": "recording", "ticks": r.Len(), "hash": fmt.Sprintf("%016x", r.EndHash), "note": r.Note}, nil
}
