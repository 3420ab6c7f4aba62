package main

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"slices"

	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/viewer"
)

// checkMapFlags refuses the flags that mean nothing beside -map or -picture.
func (o *options) checkMapFlags() error {
	if o.picture != "" && o.level == "" {
		return errors.New("-picture draws a map; add -map FILE, or use -screenshot for a scene")
	}
	for _, name := range o.given {
		switch {
		case o.picture != "" && !slices.Contains([]string{"map", "picture", "headless", "workers"}, name):
			return fmt.Errorf("-picture runs nothing; leave out -%s", name)
		case o.level != "" && slices.Contains([]string{"scene", "project", "entities", "autoplay", "save", "load", "record", "replay"}, name):
			return fmt.Errorf("-map only shows a file; leave out -%s", name)
		}
	}
	return nil
}

// maxPicturePixels is 16384 by 16384, which take 1 GiB.
const maxPicturePixels = 1 << 28

func (o *options) writePicture() error {
	if err := o.checkOutputs(); err != nil {
		return err
	}
	if err := checkReadable(o.level); err != nil {
		return blame("map", o.level, err)
	}
	files, name := rooted(o.level)
	picture, err := viewer.Picture(files, name, arche.Config{Workers: o.workers, Warn: warn}, allowPicture)
	if err != nil {
		return blame("map", o.level, err)
	}
	return blame("picture", o.picture, writeFile(o.picture, func(w io.Writer) error { return png.Encode(w, picture) }))
}

func allowPicture(size image.Point) error {
	pixels := int64(size.X) * int64(size.Y)
	if pixels > maxPicturePixels {
		return fmt.Errorf("its picture would be %d×%d pixels, and the limit is %d in all; view it without -picture", size.X, size.Y, maxPicturePixels)
	}
	if !hasMemoryFor(4 * pixels) {
		return fmt.Errorf("its picture of %d×%d pixels needs more memory than this process can get", size.X, size.Y)
	}
	return nil
}

func inspectLevel(path string) (facts, error) {
	info, err := level.Inspect(rooted(path))
	warnings := []string{}
	for _, warning := range info.Warnings {
		warnings = append(warnings, warning.Error())
	}
	if info.Worlds == 0 {
		return facts{"kind": info.Kind, "editor": info.Editor, "tiles": info.Tiles, "warnings": warnings}, err
	}
	return facts{
		"kind": "map", "editor": info.Editor, "width": info.Size.X, "height": info.Size.Y, "orientation": info.Orientation,
		"columns": info.Cells.X, "rows": info.Cells.Y, "tile_width": info.CellSize.X, "tile_height": info.CellSize.Y,
		"worlds": info.Worlds, "maps": info.Maps, "layers": info.Layers, "tilesets": info.Tilesets, "tiles": info.Tiles, "objects": info.Objects,
		"warnings": warnings,
	}, err
}
