package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/internal/message"
	"example.com/throng/sim/tile"
)

// chunkSide is the grain, in cells, at which Tiled measures an infinite map.
const chunkSide = 16

// readPatches reads a layer's cells: all at once, or in the chunks of an infinite map.
func (m *mapReader) readPatches(layer *source.Node, name string) (patches []model.Patch) {
	what, format := "layer "+message.Quote(name), layer
	if layer.IsXML() {
		format = layer.Get("data")
	}
	chunks := directItems(format, "chunks", "chunk")
	if !m.infinite && len(chunks) == 0 {
		layer.Need(what, "data")
		size := image.Pt(layer.Int("width", m.layout.cells.X, 0, tile.Reach), layer.Int("height", m.layout.cells.Y, 0, tile.Reach))
		return []model.Patch{m.readPatch(what, format, format, image.Rectangle{Max: size})}
	}
	for _, n := range chunks {
		n.Need("a chunk of "+what, "x", "y", "width", "height")
		corner := image.Pt(n.Int("x", 0, -tile.Reach, tile.Reach-1), n.Int("y", 0, -tile.Reach, tile.Reach-1))
		size := image.Pt(n.Int("width", 0, 0, tile.Reach-corner.X), n.Int("height", 0, 0, tile.Reach-corner.Y))
		patches = append(patches, m.readPatch(what, format, n, image.Rectangle{corner, corner.Add(size)}))
	}
	return patches
}

// readPatch reads the cells that holder has, in the encoding that format names.
func (m *mapReader) readPatch(what string, format, holder *source.Node, area image.Rectangle) model.Patch {
	// A tile map keeps whole blocks, however few of their cells are given.
	if !m.Cells(holder.Place(), model.Blocks(area).Size()) {
		return model.Patch{}
	}
	data, count := holder, area.Dx()*area.Dy()
	if !holder.IsXML() {
		holder.Need(what, "data")
		data = holder.Get("data")
	}
	var cells []uint32
	const noEncoding, base64Encoding = 0, 2 // among the choices
	switch encoding := format.Choice("encoding", "", "csv", "base64"); {
	case m.Err != nil:
	case encoding == base64Encoding:
		cells = m.unpack(what, format, data, count)
	case encoding == noEncoding && data.IsXML():
		cells = readTileElements(what, data, count)
	default:
		cells = data.Cells(what, count)
	}
	if m.Err != nil {
		return model.Patch{}
	}
	p := model.Patch{Area: area, Cells: cells}
	m.checkCells(what, data, p)
	return p
}

// readTileElements reads the old form that has an element for each cell.
func readTileElements(what string, data *source.Node, count int) (cells []uint32) {
	for _, n := range data.Children("tile") {
		cells = append(cells, gidOf(n))
	}
	if len(cells) != count {
		data.Fail("%s has %d cells, but its size calls for %d", what, len(cells), count)
	}
	return cells
}

func gidOf(n *source.Node) uint32 {
	text := n.Text("gid", "0")
	gid, err := strconv.ParseUint(strings.TrimSpace(text), 10, 32)
	if err != nil {
		n.Fail(`"gid" should be a tile id, not %q`, text)
	}
	return uint32(gid)
}

func (m *mapReader) unpack(what string, format, data *source.Node, count int) []uint32 {
	const cellBytes = 4
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(data.Value), ""))
	if err != nil {
		data.Fail("%s is not base64: %w", what, err)
		return nil
	}
	method := compressions[format.Choice("compression", compressions[:]...)]
	plain, err := m.inflater.inflate(method, packed, int64(count)*cellBytes+1)
	switch {
	case len(plain) > count*cellBytes, errors.Is(err, zstd.ErrDecoderSizeExceeded):
		data.Fail("%s unpacks to more than the %d cells that its size calls for", what, count)
	case err != nil:
		data.Fail("%s has damaged %s data: %w", what, method, err)
	case len(plain) < count*cellBytes:
		data.Fail("%s has %d cells, but its size calls for %d", what, len(plain)/cellBytes, count)
	}
	if m.Err != nil {
		return nil
	}
	cells := make([]uint32, count)
	for i := range cells {
		cells[i] = binary.LittleEndian.Uint32(plain[i*cellBytes:])
	}
	return cells
}

var compressions = [...]string{"", "gzip", "zlib", "zstd"}

// An inflater keeps the decoder that is costly to make, for an infinite map's many chunks.
type inflater struct{ zstd *zstd.Decoder }

// inflate stops after limit bytes.
func (f *inflater) inflate(method string, packed []byte, limit int64) (plain []byte, err error) {
	var r io.Reader = bytes.NewReader(packed)
	switch method {
	case "gzip":
		r, err = gzip.NewReader(r)
	case "zlib":
		r, err = zlib.NewReader(r)
	case "zstd":
		return f.unzstd(packed, limit)
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, limit))
}

// unzstd unpacks in one step, since a stream would first take whatever window the data asks for.
func (f *inflater) unzstd(packed []byte, limit int64) (plain []byte, err error) {
	if f.zstd == nil {
		// With one at a time it starts no goroutine, and so needs no closing.
		if f.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true)); err != nil {
			return nil, err
		}
	}
	return f.zstd.DecodeAll(packed, make([]byte, 0, limit))
}

// checkCells makes sure that every cell is of some tileset, and notes where the tiles are.
func (m *mapReader) checkCells(what string, data *source.Node, p model.Patch) {
	var sheet *model.Sheet // of the last cell, which is likely this one's too
	for i, gid := range p.Cells {
		cell := tile.Cell(gid)
		if cell.ID() == 0 {
			p.Cells[i] = 0
			continue
		}
		if m.layout.grid.Orientation != tilemap.Hexagonal {
			p.Cells[i] &^= uint32(tile.Turn120) // Tiled keeps it when a map's orientation is changed
		}
		if !sheet.Has(cell.ID()) {
			sheet, _ = m.tileset.Find(cell.ID())
		}
		if sheet == nil {
			at := p.Place(i)
			data.Fail("%s, column %d, row %d: tile id %d is in no tileset of the map", what, at.X, at.Y, cell.ID())
			return
		}
		if m.infinite {
			at := p.Place(i)
			corner := image.Pt(at.X&^(chunkSide-1), at.Y&^(chunkSide-1))
			m.used = m.used.Union(image.Rect(0, 0, chunkSide, chunkSide).Add(corner))
		}
	}
}
