package level

import (
	"fmt"
	"image"
	"io/fs"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/tiled"
	"example.com/throng/gpu/atlas"
)

// Info tells what a file holds. The counts cover all its worlds.
type Info struct {
	Editor string // "tiled" or "ldtk"
	Kind   string // "map", "world", "tileset" or "template" for Tiled; "project" or "level" for LDtk

	Size            image.Point // of the first world, in pixels
	Cells, CellSize image.Point // of the first map
	Orientation     string      // of the first map

	Worlds, Maps int
	Layers       int // without groups
	Tilesets     int // the most that one map has
	Tiles        int // cells that are not empty; for a tileset or a template, its tile ids
	Objects      int

	Warnings []error // what [Load] would say it can't honour, given the zero Config
}

// Inspect reads and checks a file and all that it refers to, images included, without a world. The
// content decides its kind, not the name.
func Inspect(files fs.FS, path string) (Info, error) {
	type measured struct {
		atlas.Info
		err error
	}
	images := map[string]measured{}
	p := newPlan(files, Config{}, func(name string) (image.Point, error) {
		m, known := images[name]
		if !known {
			m.Info, m.err = atlas.Inspect(files, name)
			images[name] = m
		}
		return image.Pt(m.Width, m.Height), m.err
	})
	info, err := p.inspect(path)
	if err != nil {
		return Info{}, fmt.Errorf("level: %w", err)
	}
	info.Warnings = p.Warnings
	return info, nil
}

func (p *plan) inspect(path string) (Info, error) {
	d, err := open(p.Source, path)
	if err != nil {
		return Info{}, err
	}
	info := Info{Editor: d.editor, Kind: d.kind, Worlds: len(d.worlds)}
	if len(d.worlds) == 0 {
		info.Tiles = tiled.CheckPart(p.Source, d.root)
		return info, p.Err
	}
	var entries []model.Entry
	for _, w := range d.worlds {
		entries = append(entries, w.Maps...)
	}
	if err := p.readMaps(d, entries); err != nil {
		return Info{}, err
	}
	var bounds image.Rectangle
	for _, m := range p.maps[:len(d.worlds[0].Maps)] {
		bounds = bounds.Union(m.Area)
	}
	info.Size = bounds.Size()
	for _, m := range p.maps {
		info.count(m)
	}
	return info, nil
}

func (info *Info) count(m *model.Map) {
	if info.Maps == 0 {
		info.Cells, info.CellSize, info.Orientation = m.Cells, m.CellSize, m.Orientation.String()
	}
	info.Maps++
	info.Layers += len(m.Layers)
	info.Tilesets = max(info.Tilesets, m.Tilesets)
	for _, l := range m.Layers {
		if l.HoldsObjects {
			info.Objects += len(l.Objects)
		}
		for _, plane := range l.Planes {
			for _, patch := range plane.Patches {
				for _, cell := range patch.Cells {
					info.Tiles += int(min(cell, 1))
				}
			}
		}
	}
}
