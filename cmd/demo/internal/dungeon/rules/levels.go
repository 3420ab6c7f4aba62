package rules

import (
	"fmt"
	"image"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// Kit is the resource that names the prefabs which levels are built from.
type Kit struct {
	Wall, Pillar, Gate, Barrel, Stairs arche.Entity
	Boss                               arche.Entity // guards the last room
	Foes                               []arche.Entity
}

// Lasting tags what a new level doesn't sweep away.
type Lasting struct{}

// Plan is the settings of the system "levels".
type Plan struct {
	Rooms int // on the first level; each further one has one more
}

// Validate has a project file refuse a level that can't be built.
func (plan Plan) Validate() error {
	if plan.Rooms < 2 || plan.Rooms > level.MaxRooms {
		return fmt.Errorf("a level has 2 to %d rooms", level.MaxRooms)
	}
	return nil
}

// Levels returns the system "levels", which builds a level when a run starts and whenever the hero
// takes the stairs.
func Levels(plan Plan) arche.System {
	return arche.System{Name: "levels", Phase: arche.Upkeep, After: []string{"rooms", "remains"}, Setup: plan.setUp}
}

func (plan Plan) setUp(s *arche.Scope) arche.Job {
	const stairsReach = 9
	w, run, news := s.World(), arche.WriteResource[Run](s), arche.Emit[News](s)
	w.Register(arche.TypeOf[Kit](), arche.TypeOf[Lasting]())
	scenery := w.Query()
	arche.Require[sim.Transform](scenery)
	arche.Exclude[sim.Parent](scenery)
	arche.Exclude[Lasting](scenery)
	return func(c *arche.Chunk) {
		hero, alive := arche.Get[sim.Transform](w, run.Hero)
		stairs, open := arche.Get[sim.Transform](w, run.Stairs)
		if alive && (run.Depth == 0 || open && stairs.Position.Sub(hero.Position).Len() < stairsReach) {
			w.DespawnBatch(scenery)
			build(w, level.Generate(w.Rand().Uint64(), plan.Rooms+run.Depth))
			run.Depth++
			news.Send(c, Descended)
		}
	}
}

// build makes m the current level, and puts the hero in its first room.
func build(w *arche.World, m level.Map) {
	run, kit := arche.Resource[Run](w), arche.Resource[Kit](w)
	*arche.Resource[level.Map](w) = m
	run.Rooms, run.Foes = make([]Room, len(m.Rooms)), 0
	run.Rooms[0].State = Cleared
	for _, tiles := range m.Walls() {
		area := level.Area(tiles)
		size := &arche.Edit[collide.Collider](w, spawnAt(w, kit.Wall, area.Center())).Size
		size.X, size.Y = area.Size().X, area.Size().Y
	}
	for p := range level.Tiles(m.Bounds()) {
		switch m.At(p) {
		case level.Pillar:
			spawnAt(w, kit.Pillar, level.Center(p))
		case level.Doorway:
			arche.Edit[Gate](w, spawnAt(w, kit.Gate, level.Center(p))).Room = m.RoomAt(level.Center(p), -1)
		}
	}
	for _, room := range m.Rooms[1:] {
		for range 1 + w.Rand().IntN(3) {
			spawnAt(w, kit.Barrel, openSpot(w, room.Inset(1), level.Area(room).Center(), 3*level.TileSize))
		}
	}
	arche.Edit[sim.Transform](w, run.Hero).Position = level.Area(m.Rooms[0]).Center()
	arche.Send(w, sim.Teleport{Entity: run.Hero})
}

func spawnAt(w *arche.World, prefab arche.Entity, at geom.Vec3) arche.Entity {
	return sim.CloneTree(w, prefab, arche.With(sim.AtPoint(at)))
}

// openSpot picks a tile of room at random, the given distance from a point if the room allows.
func openSpot(w *arche.World, room image.Rectangle, from geom.Vec3, distance float32) geom.Vec3 {
	m, best := arche.Resource[level.Map](w), from
	for try := 0; try < 100 && best.Sub(from).Len() < distance; try++ {
		p := room.Min.Add(image.Pt(w.Rand().IntN(room.Dx()), w.Rand().IntN(room.Dy())))
		if m.At(p).Open() && level.Center(p).Sub(from).Len() > best.Sub(from).Len() {
			best = level.Center(p)
		}
	}
	return best
}
