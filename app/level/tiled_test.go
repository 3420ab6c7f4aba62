package level_test

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
	"example.com/throng/sim/tile"
)

func TestATiledMapsLayersBecomeTileMaps(t *testing.T) {
	g := newGame(t, fixtures(t))
	l := g.load("maps/town.tmx")
	g.wantWarnings(polygonWarning)
	equal(t, "bounds", l.Bounds, image.Rect(0, 0, 64, 48))
	equal(t, "extent", l.PictureBounds, image.Rect(0, -2, 67, 48))
	equal(t, "background", l.Background, gpu.RGB(0x10, 0x20, 0x30))
	for name, order := range map[string]int8{"sky": -2, "ground": -1, "things": 0, "roofs": 1} {
		equal(t, name, g.layer(l, name).Order, order)
	}
	ground, roofs := g.layer(l, "ground"), g.layer(l, "roofs")
	cells := get[tile.Map](g, ground.Entity)
	equal(t, "a flipped cell", cells.At(ground.Index, image.Pt(3, 1)), 3|tile.FlipX)
	equal(t, "kinds", fmt.Sprint(cells.Kind(0, 1), cells.Kind(0, 2), cells.Kind(0, 3), cells.Kind(0, 4)), fmt.Sprint(
		tile.Solid(), tile.Kind{Boxes: []tile.Box{{Max: xy(1, 0.25)}}, OneWay: true}, tile.Kind{Boxes: []tile.Box{{Min: xy(0, 0.5), Max: xy(1, 1)}}}, tile.Kind{Cost: 5}))
	equal(t, "a tile's own property", string(ground.Tiles[2].Properties["sound"]), `"creak"`)
	equal(t, "a group's offset", g.placeOf(roofs.Entity), xy(3, -2))
	look := get[tilemap.Look](g, roofs.Entity)
	equal(t, "a group's opacity", look.Layers[0].Tint, gpu.RGB(255, 128, 0).Fade(0.5))
	equal(t, "animations", fmt.Sprint(get[tilemap.Tileset](g, look.Tileset).Animations), "[{4 [{4 0.1} {5 0.25}]}]")
	sky := get[tilemap.Stamp](g, g.object(l, "sky").Entity)
	equal(t, "the sky", fmt.Sprint(sky.RepeatX, sky.RepeatY, sky.Parallax.Drift), "true false {0.75 0}")
}

func TestObjectsBecomeTheirPrefabsWithTheirProperties(t *testing.T) {
	g := newGame(t, fixtures(t))
	child := g.World.Spawn(arche.With(sim.At(1, 0)), arche.With(arche.Disabled{}))
	must(t, sim.Attach(g.World, child, g.config.Prefabs["Door"], sim.KeepLocal))
	l := g.load("maps/town.tmx")
	gate, chest, rich := g.object(l, "Door").Entity, g.object(l, "chest").Entity, g.object(l, "rich").Entity
	equal(t, "the gate", fmt.Sprint(get[Door](g, gate)), fmt.Sprint(Door{rich, 2.5, gpu.RGBA(255, 0, 0, 128), "Go <away>\nnow", []geom.Vec2{{}}}))
	equal(t, "its collider", get[collide.Collider](g, gate), collide.Collider{Size: geom.XY(10, 20), Layer: 1, Solid: collide.All})
	equal(t, "its child", g.placeOf(sim.Children(g.World, gate)[0]), xy(14, 12))
	equal(t, "its prefab", get[Door](g, g.config.Prefabs["Door"]).Sign, "shut")

	equal(t, "from a template", get[Chest](g, chest), Chest{10, "Für Elise"})
	equal(t, "over a template", get[Chest](g, rich), Chest{99, "Für Elise"})
	equal(t, "a tile object's place", g.placeOf(chest), xy(24, 24))
	equal(t, "its stamp", get[tilemap.Stamp](g, rich).Cell, 6|tile.FlipX)
	equal(t, "its tile's shape", get[collide.Collider](g, chest), collide.Collider{Size: geom.XY(12, 8), Offset: geom.XY(-2, 4), Solid: collide.All})
	equal(t, "flipped", get[collide.Collider](g, rich).Offset, geom.XY(2, 4))

	patrol := get[sim.Path](g, g.object(l, "patrol").Entity)
	equal(t, "a polyline", fmt.Sprint(patrol.Waypoints, patrol.Length()), "[{10 40 0} {40 40 0} {40 0 0}] 70")
	equal(t, "a point", g.placeOf(g.object(l, "start").Entity), xy(5, 41))
	equal(t, "the map's own", g.World.Text(get[Jukebox](g, g.object(l, "town").Entity).Music), "town.ogg")
}

func TestADressedPrefabLeavesTheLevelAsAServerHasIt(t *testing.T) {
	type gate struct{}
	server, client := newGame(t, fixtures(t)), newGame(t, fixtures(t))
	worn := gpu.Order{Layer: 9}
	arche.Dress[gate](client.World, arche.With(worn))
	var door arche.Entity
	for _, g := range []*game{server, client} {
		g.World.Add(g.config.Prefabs["Door"], arche.With(gate{}))
		door = g.object(g.load("maps/town.tmx"), "Door").Entity
	}
	if d, differ := client.World.Diff(server.World); differ {
		t.Error(d)
	}
	equal(t, "the client's order", get[gpu.Order](client, door), worn)
}

func TestABodyLandsOnALoadedMap(t *testing.T) {
	g := newGame(t, fixtures(t))
	g.config.Prefabs = nil
	g.load("maps/town.tmx")
	drop := func(x float32) arche.Entity {
		return g.World.Spawn(arche.With(sim.At(x, 0)), arche.With(collide.Box(geom.XY(4, 4))), arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1, Gravity: true}))
	}
	onWall, onPlank := drop(8), drop(24)
	for range 60 {
		g.World.Step()
	}
	equal(t, "on the wall", math.Round(float64(g.placeOf(onWall).Y)), 30)
	equal(t, "on the plank", math.Round(float64(g.placeOf(onPlank).Y)), 14)
}

func TestALayersNameCanStandForTheClassOfAllOnIt(t *testing.T) {
	g := newGame(t, fixtures(t).replace("maps/town.tmx", ` offsetx="3"`, "").replace("maps/town.tmx", ` offsety="-2"`, ""))
	g.config.Kinds["roofs"], g.config.Prefabs["things"] = tile.Kind{Cost: 9}, g.config.Prefabs["Chest"]
	l := g.load("maps/town.tmx")
	ground, roofs := g.layer(l, "ground"), g.layer(l, "roofs")
	equal(t, "the layers' map", roofs.Entity, ground.Entity)
	cells := get[tile.Map](g, ground.Entity)
	equal(t, "on the layer", cells.Kind(roofs.Index, 7).Cost, 9)
	equal(t, "on another", cells.Kind(ground.Index, 7).Cost, 0)
	equal(t, "an object", get[collide.Collider](g, g.object(l, "patrol").Entity).Size, geom.XY(30, 40))
	g.wantWarnings(polygonWarning, `town.tmx:33: the polyline of object "patrol" collides as the box around it`)
}

func TestAgentsAndBodiesHeedEveryLayerThatKindsNames(t *testing.T) {
	// One tile is grass, mud or a wall by its layer. The wall has a gap at each end, and the upper is muddy.
	g := newGame(t, fixtures(t).put("yard.tmx", `<map width="3" height="4" tilewidth="16" tileheight="16">
		<tileset firstgid="1" name="one"><tile id="0"><image source="tiles.png" width="16" height="16"/></tile></tileset>
		<layer name="grass"><data encoding="csv">1,1,1, 1,1,1, 1,1,1, 1,1,1</data></layer>
		<layer name="mud"><data encoding="csv">  0,1,0, 0,0,0, 0,0,0, 0,0,0</data></layer>
		<layer name="walls"><data encoding="csv">0,0,0, 0,1,0, 0,1,0, 0,0,0</data></layer></map>`))
	g.config.Kinds = map[string]tile.Kind{"mud": {Cost: 9}, "walls": tile.Solid()}
	yard, w := g.load("yard.tmx"), g.World
	must(t, w.AddSystems(nav.System()))
	body := func(x, y float32, more arche.Value) arche.Entity {
		return w.Spawn(arche.With(sim.At(x, y)), arche.With(collide.Circle(2)), arche.With(sim.RigidBody{Mass: 1}), arche.With(sim.Velocity{}), more)
	}
	goal := w.Spawn(arche.With(sim.At(40, 24)), arche.With(nav.Goal{Map: g.layer(yard, "grass").Entity}))
	agent, blind := body(8, 24, arche.With(nav.Agent{Goal: goal, Speed: 60})), body(13, 30, arche.With(Chest{}))
	var lowest float32
	for range 200 {
		arche.Edit[sim.Velocity](w, blind).Linear = geom.XY(30, 0)
		w.Step()
		lowest = max(lowest, g.placeOf(agent).Y)
	}
	equal(t, "the agent has arrived", g.placeOf(agent).Sub(xy(40, 24)).Len() < 1, true)
	equal(t, "it took the dry gap", lowest > 48, true)
	equal(t, "where the wall stops a body", math.Round(float64(g.placeOf(blind).X)), 14)
	g.wantWarnings()
}

func TestAMistypedNameIsAnErrorThatListsTheRightOnes(t *testing.T) {
	town := newGame(t, fixtures(t)).load("maps/town.tmx")
	_, err := town.Layer("Ground")
	equal(t, "a layer", fmt.Sprint(err),
		`level: maps/town.tmx has no layer "Ground" (it has "ground", "roofs", "sky", "things"); did you mean "ground"?`)
	for _, name := range []string{"dragon", ""} {
		_, err = town.Object(name)
		equal(t, "an object", fmt.Sprint(err), fmt.Sprintf(`level: maps/town.tmx has no object or class %q (it has %s)`, name,
			`"Chest", "Door", "chest", "gate", "patrol", "rich", "sky", "start", "town"`))
	}
	for i := range 1000 {
		town.Objects = append(town.Objects, level.Object{Name: fmt.Sprint("z", i)})
	}
	if _, err = town.Object("dragon"); !strings.HasSuffix(fmt.Sprint(err), "and 979 more)") {
		t.Errorf("a long list gives %v", err)
	}
}

func TestASlipInTheConfigIsAWarningButANameForAnotherLevelIsNot(t *testing.T) {
	g := newGame(t, fixtures(t))
	g.config.Kinds = map[string]tile.Kind{"wall": tile.Solid(), "Lava": {Cost: 9}}
	g.config.YSort = []string{"thing", "forest", "ground"}
	g.load("maps/town.tmx")
	g.wantWarnings(polygonWarning, `"wall" in Config.Kinds matches nothing; did you mean "Wall"?`,
		`"thing" in Config.YSort matches nothing; did you mean "things"?`)
}

func TestLayersThatYSortShareLayerZero(t *testing.T) {
	g := newGame(t, fixtures(t))
	g.config.YSort = []string{"ground", "things"}
	l := g.load("maps/town.tmx")
	equal(t, "the tiles", get[tilemap.Look](g, g.layer(l, "ground").Entity).Layers[0], tilemap.Layer{YSort: true})
	equal(t, "an object", get[gpu.Order](g, g.object(l, "chest").Entity), gpu.Order{YSort: true})
	equal(t, "the layer below", g.layer(l, "sky").Order, -1)
}

func TestAWorldsMapsLieApartAndKeepTheirOwnReferences(t *testing.T) {
	f := fixtures(t)
	f.put("maps/a-1-2.tmx", f.text("maps/town.tmx")).replace("maps/land.world", `"type"`,
		`"patterns": [{"regexp": "a-(\\d+)-(\\d+)\\.tmx", "multiplierX": 100, "multiplierY": 50, "offsetX": 28}], "type"`)
	g := newGame(t, f)
	l := g.load("maps/land.world")
	equal(t, "bounds", l.Bounds, image.Rect(0, -16, 192, 148))
	var keys []geom.Vec2
	for _, o := range l.Objects {
		if o.Class == "Door" {
			keys = append(keys, g.placeOf(get[Door](g, o.Entity).Key))
		}
	}
	equal(t, "the keys", fmt.Sprint(keys), "[{40 25} {104 9} {168 125}]")
}

func TestInfiniteMapsCollectionsAndClassesLoad(t *testing.T) {
	g := newGame(t, fixtures(t).put("wide.tmx", `<map orientation="isometric" width="2" height="2" tilewidth="32" tileheight="16" infinite="1">
		<tileset firstgid="1" name="some"><tile id="4" type="Wall"><image source="tiles.png" width="64" height="32"/></tile></tileset>
		<layer name="far"><data encoding="csv"><chunk x="-18" y="30" width="2" height="1">0,5</chunk></data></layer>
		<objectgroup><object id="1" class="Door" x="16" y="0"><point/><properties>
			<property name="Door" type="class"><properties><property name="sign" value="in"/></properties></property>
			<property name="stops" value="[[1, 2], [3, 4]]"/><property name="maxSpeed" value="7"/>
		</properties></object></objectgroup></map>`))
	l := g.load("wide.tmx")
	cells, door := get[tile.Map](g, g.layer(l, "far").Entity), g.object(l, "Door").Entity
	equal(t, "the cells", cells.Bounds(), image.Rect(-17, 30, -16, 31))
	equal(t, "a wall's cost", cells.Kind(0, 5).Cost, tile.Impassable)
	equal(t, "the door's place", g.placeOf(door), xy(48, 8))
	equal(t, "its fields", fmt.Sprint(get[Door](g, door)), fmt.Sprint(Door{MaxSpeed: 7, Sign: "in", Stops: []geom.Vec2{xy(1, 2), xy(3, 4)}}))
	g.wantWarnings("wide.tmx:3: the tiles of a map that is isometric don't collide")
}

func TestALevelIsSavedUnloadedAndNeedsNoImagesToSimulate(t *testing.T) {
	f := fixtures(t)
	g := newGame(t, f)
	g.World.Register(arche.TypeOf[Door](), arche.TypeOf[Chest](), arche.TypeOf[Jukebox]())
	prefabs := g.World.Len()
	l := g.load("maps/town.tmx")
	g.Update(0)
	save, err := g.World.Save("")
	must(t, err)
	g.wantWarnings(polygonWarning)

	other := newGame(t, f)
	must(t, level.Prepare(other.World))
	must(t, other.World.Load(save))
	other.Update(0)
	quads := arche.Resource[gpu.Stats](g.World).Quads
	equal(t, "quads", quads, 8+7+2+1)
	equal(t, "quads after a load", arche.Resource[gpu.Stats](other.World).Quads, quads)
	level.Unload(other.World, l.Entity)
	equal(t, "entities left", other.World.Len(), prefabs)

	delete(f.MapFS, "tiles.png")
	server := newGame(t, f)
	server.load("maps/town.tmx")
	equal(t, "a server's hash", server.World.Hash(), g.World.Hash())
	server.wantWarnings(polygonWarning, `tiles.tsx:3: image "tiles.png" is not drawn`)
}

func TestALevelGoesWithItsSceneAndCanBeLoadedInATick(t *testing.T) {
	g := newGame(t, fixtures(t).put("project.json", `{"scenes": {"play": "play.json"}}`).put("play.json", `{"entities": []}`))
	must(t, level.Prepare(g.World))
	must(t, g.LoadProject("project.json", nil))
	var l *level.Level
	must(t, g.World.AddSystems(arche.System{Name: "enter", Setup: func(s *arche.Scope) arche.Job {
		s.World()
		return func(*arche.Chunk) { l = g.load("maps/town.tmx") }
	}}))
	before := g.World.Len()
	g.World.Step()
	equal(t, "the gate's place", g.placeOf(g.object(l, "gate").Entity), xy(13, 12))
	must(t, g.LoadProject("project.json", nil))
	equal(t, "entities left", g.World.Len(), before)
}

// The names of the components that a level makes, and of their fields, are part of the save format.
func TestAStoredSaveOfALevelOpensWhole(t *testing.T) {
	save, err := arche.ReadSave("testdata/town-v1.save")
	must(t, err)
	stored, fresh := newGame(t, fixtures(t)), newGame(t, fixtures(t))
	must(t, level.Prepare(stored.World))
	must(t, stored.World.Load(save))
	fresh.load("maps/town.tmx")
	equal(t, "entities", stored.World.Len(), fresh.World.Len())
	equal(t, "the picture", fmt.Sprint(stored.draw(xy(50, 20))), fmt.Sprint(fresh.draw(xy(50, 20))))
}
