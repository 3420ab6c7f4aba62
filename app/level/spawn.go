package level

import (
	"example.com/throng/app"
	"example.com/throng/app/level/internal/model"
	"example.com/throng/app/level/internal/source"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func (p *plan) spawn(w *arche.World) *Level {
	level := p.outline()
	level.Entity = w.Spawn()
	tags := []arche.Value{arche.With(Part{level.Entity})}
	if scene := arche.Resource[app.Scenes](w).Current(); !scene.IsZero() {
		tags = append(tags, arche.With(app.Owner{Scene: scene}))
	}
	w.Add(level.Entity, tags...)
	for _, t := range p.tilesets {
		t.entity = w.Spawn(append(tags, arche.With(t.component(w)))...)
	}
	for _, b := range p.boards {
		at, look := sim.At(b.Origin.X, b.Origin.Y).Scaled(b.Scale, b.Scale), tilemap.Look{Tileset: b.tileset.entity, Grid: b.Grid, Layers: b.looks}
		b.entity = w.Spawn(append(tags, arche.With(at), arche.With(b.cells), arche.With(look))...)
	}
	for _, l := range p.layers {
		if l.board != nil {
			l.Entity, l.Tiles = l.board.entity, l.board.tileset.tiles
		}
		level.Layers = append(level.Layers, l.Layer)
	}
	spawned := make([]arche.Entity, len(p.objects))
	for i := range p.objects {
		spawned[i] = p.spawnObject(w, i, tags)
		level.Objects = append(level.Objects, p.objects[i].record(spawned[i]))
	}
	for i, e := range spawned { // only now, so that any may refer to any
		if o := &p.objects[i]; o.prefab != nil {
			w.Add(e, p.values(w, e, o, spawned)...)
		}
		if path := arche.Edit[sim.Path](w, e); path != nil {
			path.Build()
		}
	}
	return level
}

// outline returns what can be said of the level without its entities.
func (p *plan) outline() *Level {
	level, colored := &Level{Background: gpu.RGBA(0, 0, 0, 0)}, false
	for _, m := range p.maps {
		level.Bounds = level.Bounds.Union(m.Area)
		if m.HasBackground && !colored {
			level.Background, colored = m.Background, true
		}
	}
	level.PictureBounds = level.Bounds
	if len(p.maps) == 1 {
		level.PictureBounds = p.maps[0].Extent
	}
	return level
}

func (t *tileset) component(w *arche.World) tilemap.Tileset {
	set := tilemap.Tileset{Animations: t.Animations}
	for _, s := range t.Sheets {
		if s.Path != "" && !source.IsAbsolute(s.Path) {
			s.Image = w.Name(s.Path)
			set.Sheets = append(set.Sheets, s.Sheet)
		}
	}
	return set
}

func (p *plan) spawnObject(w *arche.World, index int, tags []arche.Value) arche.Entity {
	o, prefab := &p.objects[index], arche.Entity{}
	if o.prefab != nil {
		prefab = o.prefab.entity
	}
	values := append([]arche.Value{arche.With(placed(w, prefab, o.Object))}, tags...)
	if len(o.Points) > 0 {
		values = append(values, arche.With(pathOf(w, prefab, o.Object)))
	}
	if c, ok := arche.Get[collide.Collider](w, prefab); ok && c.Size == (geom.Vec3{}) {
		p.fit(&c, o.Object)
		values = append(values, arche.With(c))
	}
	stamped := o.Portrait != nil && !o.Hidden && !o.layer.Hidden && !w.Has(prefab, arche.TypeOf[gpu.Sprite]())
	if stamped {
		values = append(values, arche.With(p.stampOf(o, index)))
	}
	if stamped || o.prefab != nil {
		// It is added even if the prefab has one. That may come from arche.Dress, which a server leaves
		// out, and the copy must be in the same table there.
		order, own := arche.Get[gpu.Order](w, prefab)
		if !own {
			order = o.order
		}
		values = append(values, arche.With(order))
	}
	if o.prefab == nil {
		return w.Spawn(values...)
	}
	return sim.CloneTree(w, prefab, values...)
}

// placed keeps a prefab's scale and its Z, and its rotation unless the object is turned.
func placed(w *arche.World, prefab arche.Entity, o *model.Object) sim.Transform {
	t, ok := arche.Get[sim.Transform](w, prefab)
	if !ok {
		t = sim.At(0, 0)
	}
	t.Position.X, t.Position.Y = o.Center.X, o.Center.Y
	if o.Angle != 0 {
		t.Rotation = geom.Turn(o.Angle)
	}
	return t
}

func pathOf(w *arche.World, prefab arche.Entity, o *model.Object) sim.Path {
	own, _ := arche.Get[sim.Path](w, prefab)
	path := sim.Path{Smooth: own.Smooth, Closed: o.Shape == model.Polygon}
	for _, point := range o.Points {
		path.Waypoints = append(path.Waypoints, point.Vec3())
	}
	return path
}

func (p *plan) stampOf(o *plannedObject, rank int) tilemap.Stamp {
	portrait := o.Portrait
	return tilemap.Stamp{
		Tileset: p.tilesetOf[portrait.Tileset].entity, Cell: portrait.Cell, Size: portrait.Size, Anchor: portrait.Anchor, Rank: int32(rank),
		Tint: o.layer.Tint.Fade(o.Opacity), Blend: o.layer.Blend, Parallax: o.layer.Parallax, RepeatX: portrait.RepeatX, RepeatY: portrait.RepeatY,
	}
}

func (o *plannedObject) record(e arche.Entity) Object {
	record := Object{Entity: e, Name: o.Name, Class: o.Class, Shape: o.shape, Size: o.Size, Order: o.order.Layer, Properties: o.listed}
	if o.Hidden || o.layer.Hidden {
		record.Color = o.Color.Fade(0)
	} else {
		record.Color = o.Color.Fade(float32(o.layer.Tint.NRGBA().A) / 255).Fade(o.Opacity)
	}
	return record
}
