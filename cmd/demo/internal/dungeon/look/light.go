package look

import (
	"image"
	"image/color"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

// The light map is a small picture of the whole level, multiplied over its floor and walls.
const (
	texelsPerTile = 3
	torchReach    = 9 * level.TileSize
)

func setUpLight(s *arche.Scope) arche.Job {
	m, assets, canvas := arche.ReadResource[level.Map](s), arche.WriteResource[gpu.Assets](s), arche.WriteResource[gpu.Canvas](s)
	var baked []string // the rows that region was made for; a new level or a load brings others
	var region atlas.Region
	return func(*arche.Chunk) {
		if len(m.Rows) == 0 {
			return
		}
		if !slices.Equal(baked, m.Rows) {
			baked = slices.Clone(m.Rows)
			name := "light " + m.Bounds().String() // a picture of the same size reuses its room in the atlas
			err := assets.Atlas.AddImage(name, bake(m))
			if region, _ = assets.Atlas.Region(name); err != nil {
				s.Warn(err)
			}
		}
		size := level.Area(m.Bounds()).Size()
		canvas.World(shadeLayer).Image(region, gpu.Rect{Width: size.X, Height: size.Y}, gpu.Style{Blend: gpu.Multiply, Smooth: true})
	}
}

func bake(m *level.Map) *image.RGBA {
	var torches []geom.Vec3
	for p := range level.Tiles(m.Bounds()) {
		if m.At(p) == level.Torch {
			torches = append(torches, level.Center(p).Add(geom.XY(0, level.TileSize*0.7)))
		}
	}
	picture := image.NewRGBA(image.Rectangle{Max: m.Bounds().Max.Mul(texelsPerTile)})
	for p := range level.Tiles(picture.Rect) {
		at := geom.XY(float32(p.X)+0.5, float32(p.Y)+0.5).Scale(float32(level.TileSize) / texelsPerTile)
		light := lightAt(m, at, torches).Min(geom.XYZ(1, 1, 1)).Scale(255)
		picture.SetRGBA(p.X, p.Y, color.RGBA{uint8(light.X), uint8(light.Y), uint8(light.Z), 255})
	}
	return picture
}

// lightAt returns red, green and blue: a cold gloom, deeper by the walls, and each torch in sight.
func lightAt(m *level.Map, at geom.Vec3, torches []geom.Vec3) geom.Vec3 {
	light, tile := geom.XYZ(0.44, 0.47, 0.64), level.TileOf(at)
	switch {
	case facing(m, tile):
		at.Y = level.Center(tile).Y + level.TileSize*0.6 // a face is lit as the floor at its foot is
	case !ground(m, tile):
		return geom.XYZ(0.6, 0.6, 0.74)
	default:
		for _, side := range [...]geom.Vec3{{X: 5}, {X: -5}, {Y: 5}, {Y: -5}, {Y: -10}} {
			if !m.At(level.TileOf(at.Add(side))).Open() {
				light = light.Scale(0.85)
			}
		}
	}
	for _, torch := range torches {
		if near := 1 - torch.Sub(at).Len()/torchReach; near > 0 && m.Sees(at, torch) {
			light = light.Add(geom.XYZ(0.62, 0.36, 0.04).Scale(near * near))
		}
	}
	return light
}
