package look

import (
	"image"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/art"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

// terrain paints the tiles that are in view straight from the map, so they need no entities.
type terrain struct {
	level                                      *level.Map
	floor, rug, face, top, torch, banner, glow []atlas.Region
}

func setUpTerrain(s *arche.Scope) arche.Job {
	t := &terrain{
		level: arche.ReadResource[level.Map](s),
		floor: frames(s, "floor"), rug: frames(s, "rug"), face: frames(s, "face"), top: frames(s, "top"),
		torch: frames(s, "torch"), banner: frames(s, "banner"), glow: frames(s, "glow"),
	}
	canvas, view := arche.WriteResource[gpu.Canvas](s), arche.ReadResource[gpu.View](s)
	return func(c *arche.Chunk) {
		const margin = 3 // tiles: a torch glows that far into view
		for p := range level.Tiles(inView(t.level, view, margin)) {
			if ground(t.level, p) {
				t.paintFloor(canvas.World(floorLayer), p)
			} else {
				t.paintWall(canvas.World(wallLayer), p)
			}
			if t.level.At(p) == level.Torch {
				t.paintTorch(canvas.World(glowLayer), p, int(c.Tick()))
			}
		}
	}
}

// inView returns the tiles that are at most a margin of tiles out of view.
func inView(m *level.Map, view *gpu.View, margin int) image.Rectangle {
	seen := view.Bounds()
	tiles := image.Rectangle{level.TileOf(geom.XY(seen.X, seen.Y)), level.TileOf(geom.XY(seen.X+seen.Width, seen.Y+seen.Height))}
	return tiles.Inset(-margin).Intersect(m.Bounds())
}

// ground reports whether there is floor at p, be it under a pillar.
func ground(m *level.Map, p image.Point) bool { return m.At(p).Open() || m.At(p) == level.Pillar }

// facing reports whether p is a wall that shows its face, because there is floor to its south.
func facing(m *level.Map, p image.Point) bool {
	return !ground(m, p) && ground(m, p.Add(image.Pt(0, 1)))
}

func square(p image.Point) gpu.Rect { return around(level.Center(p), level.TileSize, level.TileSize) }

func (t *terrain) paintFloor(to gpu.Painter, p image.Point) {
	region := t.floor[art.Noise(p.X, p.Y, 0)%len(t.floor)]
	if t.level.At(p) == level.Rug {
		region = t.rug[sides(p, func(q image.Point) bool { return t.level.At(q) != level.Rug })]
	}
	to.Image(region, square(p), gpu.Style{})
}

func (t *terrain) paintWall(to gpu.Painter, p image.Point) {
	if facing(t.level, p) {
		to.Image(t.face[art.Noise(p.X, p.Y, 0)%len(t.face)], square(p), gpu.Style{})
	} else if ends := sides(p, func(q image.Point) bool { return ground(t.level, q) || facing(t.level, q) }); ends != 0 {
		to.Image(t.top[ends], square(p), gpu.Style{})
	}
	if t.level.At(p) == level.Banner {
		to.Image(t.banner[0], around(level.Center(p).Sub(geom.XY(0, 0.5)), 12, 13), gpu.Style{})
	}
}

// sides returns the frame of a tile that ends where other tiles begin.
func sides(p image.Point, other func(image.Point) bool) (frame int) {
	for bit, side := range art.Neighbours() {
		if other(p.Add(side)) {
			frame |= 1 << bit
		}
	}
	return frame
}

func (t *terrain) paintTorch(to gpu.Painter, p image.Point, tick int) {
	flicker, at := art.Noise(p.X, p.Y, tick/6), level.Center(p).Sub(geom.XY(0, 1.5))
	size := 76 + float32(flicker)/32
	to.Image(t.glow[0], around(at, size, size), gpu.Style{Color: gpu.RGBA(255, 140, 50, 120), Blend: gpu.Additive, Smooth: true})
	to.Image(t.torch[(tick/6+p.X)%len(t.torch)], around(at, 8, 11), gpu.Style{})
}
