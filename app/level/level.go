package level

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"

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
	// Kinds says what tiles do: by their class, their LDtk tag or IntGrid value, or else their layer's
	// class or name. A tile's own collision shapes and properties then have the last word.
	Kinds map[string]tile.Kind
	// CollisionLayers names those from 0 up, so that properties may use the names.
	CollisionLayers []string
	// YSort names the layers that are sorted among sprites, as a layer's property "ysort" does.
	YSort []string
	// Maps names the maps, LDtk levels or whole LDtk worlds to load. With none, it is those of the file's
	// first world that lie at depth 0.
	Maps []string
}

// A Level tells what [Load] made. The world does not need it kept.
type Level struct {
	Entity     arche.Entity    // stands for the level, in each [Part] and for [Unload]
	Bounds     image.Rectangle // that its cells cover, in the world
	Extent     image.Rectangle // that Tiled's picture of it covers: a lone map's is wider by its layers' offsets
	Background gpu.Color       // of the first map that has one; otherwise transparent
	Layers     []Layer         // map by map, each from the bottom up
	Objects    []Object        // map by map: the map itself, and then its objects in draw order
}

// A Layer is one of the editor's, other than a group.
type Layer struct {
	Map, Name  string
	Order      int8 // its gpu.Order.Layer
	Properties Properties

	// A layer of tiles is layer Index of the tile.Map on Entity, which others may share. Where LDtk
	// piles tiles up it is the lowest of them, and for an IntGrid it is the values.
	Entity arche.Entity
	Index  int
	Tiles  map[int]Tile // by id, for those that have a class or properties
}

// A Tile is what the editor says of a tile id.
type Tile struct {
	Class      string
	Properties Properties
}

// An Object is a Tiled object, an LDtk entity, the image of a layer, or a whole map.
type Object struct {
	Entity      arche.Entity // its Transform is at the middle; that of an image, at the top left corner
	Name, Class string
	// Shape is "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile", "image" or
	// "map". The entity of a polygon or a polyline has its points as a sim.Path.
	Shape      string
	Size       geom.Vec2
	Color      gpu.Color // of its outline in the editor; transparent if it is hidden there
	Order      int8      // of its layer
	Properties Properties
}

// Properties are the values that were set in the editor, as JSON.
type Properties map[string]json.RawMessage

// Part is a component of every entity that [Load] makes, other than prefabs' children. Give it to any
// other that should go when the level does.
type Part struct{ Level arche.Entity }

// Prepare adds [tilemap.System] to a world that lacks it, and registers the types that levels use. [Load]
// does this too, so it is needed only before loading a save, or a level from within a tick.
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

// Object returns the first object that has a name or else a class, or the zero Object.
func (l *Level) Object(name string) Object {
	i := slices.IndexFunc(l.Objects, func(o Object) bool { return o.Name == name })
	if i < 0 {
		i = slices.IndexFunc(l.Objects, func(o Object) bool { return o.Class == name })
	}
	if i < 0 {
		return Object{}
	}
	return l.Objects[i]
}

// Layer returns the first layer of a name, or the zero Layer.
func (l *Level) Layer(name string) Layer {
	if i := slices.IndexFunc(l.Layers, func(layer Layer) bool { return layer.Name == name }); i >= 0 {
		return l.Layers[i]
	}
	return Layer{}
}
