package level_test

import (
	"fmt"
	"image"
	"testing"

	"example.com/throng/app/level"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

func TestAnLDtkProjectLoadsAllFourKindsOfLayer(t *testing.T) {
	g := newGame(t, fixtures(t))
	g.config.Kinds["Rock"], g.config.Kinds["Mud"] = tile.Solid(), tile.Kind{Cost: 3}
	l := g.load("caves.ldtk")
	g.wantWarnings("only if Config.Maps names them: Cellar, Sky")
	equal(t, "bounds", l.Bounds, image.Rect(100, 0, 164, 32))

	rock, props := g.layer(l, "Rock"), g.layer(l, "Props")
	costs := make([]uint8, 4)
	get[tile.Map](g, rock.Entity).Costs(image.Rect(0, 0, 2, 2), costs)
	equal(t, "an IntGrid's costs", [4]uint8(costs), [4]uint8{1, 1, tile.Impassable, 3})
	equal(t, "its values are dressed", get[tilemap.Look](g, rock.Entity).Layers[0].Hidden, true)
	piled := get[tile.Map](g, props.Entity)
	cell := piled.At(0, image.Pt(1, 0))
	equal(t, "a tagged tile", fmt.Sprint(len(piled.Spec().Layers), cell&tile.FlipX != 0, piled.Kind(0, cell)), fmt.Sprint(2, true, tile.Solid()))
	equal(t, "its data", string(props.Tiles[cell.ID()].Properties["data"]), `"mossy"`)
	equal(t, "a layer that drifts", get[tile.Map](g, g.layer(l, "Far").Entity).Spec().Layers[0].Decor, true)

	door, chest := g.object(l, "Door").Entity, g.object(l, "Chest").Entity
	equal(t, "the door", fmt.Sprint(get[Door](g, door)), fmt.Sprint(Door{chest, 1.5, gpu.RGB(0, 255, 0), "shut", []geom.Vec2{xy(108, 24), xy(124, 8)}}))
	equal(t, "its place", g.placeOf(door), xy(108, 8))
	equal(t, "from another file", get[Chest](g, chest).Gold, 7)
	equal(t, "the level's own", g.World.Text(get[Jukebox](g, g.object(l, "Mouth").Entity).Music), "sound/drip.ogg")
}

func TestLDtksTilesAreDrawnWhereTheFilePutsThem(t *testing.T) {
	g := newGame(t, fixtures(t))
	g.load("caves.ldtk")
	var got []string
	for _, q := range g.draw(xy(116, 16)) {
		got = append(got, fmt.Sprint(q.Center, q.Right.X, q.Aspect, q.Tint))
	}
	equal(t, "the quads", fmt.Sprintf("%q", got), fmt.Sprintf("%q", []string{
		"{108 8} 8 1 #ffffff", "{127 22} 8 -1 #ffffff", "{108 24} 8 1 #ffffff", "{124 8} -8 -1 #ffffff", "{124 8} 8 1 #ffffff7f", "{156 24} 8 1 #ffffff",
	}))
}

func TestMapsAndWorldsAreChosenByName(t *testing.T) {
	for want, names := range map[image.Rectangle][]string{
		image.Rect(0, 0, 64, 32):     {"Sky"},
		image.Rect(48, 0, 64, 32):    {"Moon"},
		image.Rect(100, 0, 132, 32):  {"Cellar", "Mouth"},
		image.Rect(132, 16, 164, 32): nil,
	} {
		g, path := newGame(t, fixtures(t)), "caves.ldtk"
		g.config.Maps = names
		if names == nil {
			path = "caves/Deep.ldtkl"
		}
		equal(t, fmt.Sprint(names), g.load(path).Bounds, want)
		if len(names) == 2 {
			g.wantWarnings(`property "Key" of object "Door" is left empty: the object "b" that it refers to is not loaded`)
		}
	}
}

func TestInspectCountsWhatAFileHolds(t *testing.T) {
	for path, want := range map[string]string{
		"caves.ldtk":      "{ldtk project (64,32) (2,2) (16,16) orthogonal 2 5 5 1 7 2 []}",
		"maps/land.world": "{tiled world (128,64) (4,3) (16,16) orthogonal 1 2 8 1 16 10 []}",
		"chest.tx":        "{tiled template (0,0) (0,0) (0,0)  0 0 0 0 8 0 []}",
	} {
		info, err := level.Inspect(fixtures(t), path)
		must(t, err)
		info.Warnings = nil
		equal(t, path, fmt.Sprint(info), want)
	}
}
