package level

import (
	"encoding/json"
	"fmt"
	"image"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// Config says what the words in a level stand for. With the zero value a level is drawn, and tiles
// that have collision shapes are solid.
type Config struct {
	// Prefabs has the entity that is copied, with its children, for each class of object. An object
	// with no class goes by its layer's class or name, and a map by its own class or else "Level".
	Prefabs map[string]arche.Entity
	// Kinds says what tiles do. A key is a tile's class, an LDtk tag or the name of an IntGrid value. It
	// may also be a layer's class or name, and then covers that layer's other tiles. A tile's own collision
	// shapes and properties override it.
	Kinds map[string]tile.Kind
	// CollisionLayers gives names to the collision layers from 0 up, for properties to use.
	CollisionLayers []string
	// YSort names the layers that are sorted among sprites by their Y, so that figures can walk behind trees.
	YSort []string
	// Maps names the maps, LDtk levels or whole LDtk worlds to load. With none, it is those of the file's
	// first world that lie at depth 0.
	Maps []string
}

// A Level tells what [Load] made. The world does not need it kept.
type Level struct {
	Entity arche.Entity    // stands for the level, in each [Part] and for [Unload]
	Bounds image.Rectangle // the part of the world that its cells cover
	// PictureBounds is the part that Tiled's "Export As Image" shows. For a lone map that is Bounds, grown
	// to hold any layers that have an offset. Otherwise it is Bounds.
	PictureBounds image.Rectangle
	Background    gpu.Color // the colour of the first map that has one; otherwise transparent
	Layers        []Layer   // map by map, each from the bottom up
	Objects       []Object  // map by map: the map itself, and then its objects in draw order

	path string
}

// A Layer describes one of the editor's layers. A group is not listed, but the layers in it are.
type Layer struct {
	Name       string
	MapName    string // of the Tiled map or the LDtk level that it is in
	Order      int8   // its gpu.Order.Layer
	Properties Properties

	// Entity has the tile.Map that holds the layer's cells, and is zero for a layer with no tiles. The
	// layers of one Tiled map share it, unless their offsets differ. Each LDtk layer has its own.
	Entity arche.Entity
	// Index is the layer's number in that map. Where LDtk piles several tiles on a cell they take several
	// numbers, and this is the lowest. For an IntGrid it is the one that holds the values.
	Index int
	// Tiles describes, by id, the tiles that have a class or properties.
	Tiles map[int]Tile
}

// A Tile is what the editor says of a tile id.
type Tile struct {
	Class      string
	Properties Properties
}

// An Object is a Tiled object, an LDtk entity, the image of a layer, or a whole map.
type Object struct {
	Entity      arche.Entity // its Transform is at the object's middle, or at an image's top left corner
	Name, Class string
	// Shape is "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile", "image" or
	// "map". The entity of a polygon or a polyline has its points as a sim.Path.
	Shape      string
	Size       geom.Vec2
	Color      gpu.Color // of its outline in the editor; transparent if it is hidden there
	Order      int8      // its layer's gpu.Order.Layer
	Properties Properties
}

// Properties are the values that were set in the editor, as JSON.
type Properties map[string]json.RawMessage

// Part is a component of every entity that [Load] makes, other than prefabs' children. Give it to any
// other that should go when the level does.
type Part struct{ Level arche.Entity }

// Prepare adds [tilemap.System] to a world that lacks it, and registers the types that levels use. [Load]
// does this too. So call it only if you will open a save that holds a level, or call Load from a system.
func Prepare(w *arche.World) error {
	w.Register(arche.TypeOf[Part](), arche.TypeOf[sim.Path]())
	system := tilemap.System()
	if _, added := w.System(system.Name); added {
		return nil
	}
	return w.AddSystems(system)
}

// Load reads a Tiled map or world, or an LDtk project or level, from the app's files, and makes its
// entities. On an error the world is as it was. What can't be honoured is a warning.
//
// Call it between ticks or, after [Prepare], from an exclusive system.
func Load(a *app.App, path string, config Config) (*Level, error) {
	w := a.World
	p := newPlan(a.Atlas.Files(), config, func(name string) (image.Point, error) {
		region, err := a.Atlas.Region(name)
		return region.Size, err
	})
	err := p.read(path)
	if err == nil {
		err = p.bindPrefabs(w)
	}
	if err == nil {
		err = Prepare(w)
	}
	if err != nil {
		return nil, fmt.Errorf("level: %w", err)
	}
	level := p.spawn(w)
	level.path = path
	for _, warning := range p.Warnings {
		w.Warn(fmt.Errorf("level: %w", warning))
	}
	return level, nil
}

// Unload despawns the entities whose [Part] names a level, with their children.
func Unload(w *arche.World, level arche.Entity) {
	q := w.Query()
	parts := arche.Read[Part](q)
	arche.MaybeRead[arche.Disabled](q)
	var leaving []arche.Entity
	for c := range q.Chunks {
		for i, part := range parts.In(c) {
			if part.Level == level {
				leaving = append(leaving, c.Entities()[i])
			}
		}
	}
	for _, e := range leaving {
		w.Despawn(e)
	}
}
