package city

import (
	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// agentsPerBlock sizes the city, so that its streets are as busy at any number of agents.
const agentsPerBlock = 200

// A builder fills a world with agents.
type builder struct {
	*arche.World
	city    plan.Plan
	rand    *arche.Rand
	census  *census
	manners *manners
	models  [kinds]art.Model
}

// populate makes exactly o.Entities agents. Their paths, the pantographs and the HUD are extra.
func populate(a *app.App, o scene.Options) error {
	w := a.World
	b := builder{
		World: w, city: plan.New(o.Entities/agentsPerBlock, w.Rand().Uint64()),
		rand: w.Rand(), census: arche.Resource[census](w), manners: allManners(), models: models(),
	}
	*arche.Resource[plan.Plan](w) = b.city
	if err := b.addTrains(o.Entities / 20 / trainCars); err != nil {
		return err
	}
	b.addTraffic(o.Entities / 10)
	b.addAnimals(o.Entities / 25)
	b.addPedestrians(o.Entities - b.census.Carriages - b.census.Cars - b.census.Animals)
	addHUD(w)
	lookAtStation(w, b.city)
	return nil
}

// spawn makes an agent that has what every agent needs to be simulated in a group and drawn smoothly.
func (b *builder) spawn(
	a agent, group arche.Group, at, heading geom.Vec3, speed float32, status interp.Status, more ...arche.Value,
) arche.Entity {
	transform := sim.AtPoint(at)
	transform.Rotation = geom.Facing(heading)
	var room [16]arche.Value
	values := append(room[:0],
		arche.With(a), arche.With(group), arche.With(status), arche.With(transform),
		arche.With(sim.Velocity{Linear: heading.Scale(speed)}), // history starts by running this backwards
		arche.With(interp.History{}), arche.With(gpu.Sprite{Smooth: true}),
	)
	return b.Spawn(append(values, more...)...)
}

// spawnFollower makes an agent that rides a closed path.
func (b *builder) spawnFollower(a agent, group arche.Group, f sim.Follower, status interp.Status, more ...arche.Value) arche.Entity {
	f.Loop = true
	at, heading := b.path(f.Path).At(f.Distance)
	return b.spawn(a, group, at, heading, f.Speed, status, append(more, arche.With(f))...)
}

func (b *builder) anyCoat(k kind) agent { return agent{k, uint8(b.rand.IntN(b.models[k].Coats()))} }

func (b *builder) addPath(waypoints []geom.Vec3) arche.Entity {
	return b.Spawn(arche.With(sim.Path{Waypoints: waypoints, Closed: true}))
}

func (b *builder) path(e arche.Entity) *sim.Path { return arche.Edit[sim.Path](b.World, e) }

func (b *builder) blocks() []plan.Block {
	blocks := make([]plan.Block, b.city.Blocks())
	for i := range blocks {
		blocks[i] = b.city.Block(i%b.city.Columns, i/b.city.Columns)
	}
	return blocks
}

// share returns part i of a total that is split evenly into some parts.
func share(total, i, parts int) int {
	return int(int64(total)*int64(i+1)/int64(parts) - int64(total)*int64(i)/int64(parts))
}
