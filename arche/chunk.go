package arche

import (
	"slices"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/arche/internal/storage"
)

// ChunkRows is the most rows that a chunk holds. A chunk is the unit of parallel work, of change
// tracking and of ordering.
const ChunkRows = storage.ChunkRows

// Chunk is a run of entities with the same components, and a job's view of the moment. It is good
// only until the job returns. The job of a system that asks for no components gets an empty one.
type Chunk struct {
	span
	query      *Query
	scope      *Scope
	index      int
	worker     int
	order      int           // where this chunk's events and commands go among the system's
	version    storage.Stamp // marks what the job writes
	subdivided bool          // Grain has cut the stored chunk into parts that run side by side; see stampsBefore
	dt         float32
	fraction   float32
}

// Entities returns the chunk's entities, in the order of its component slices. Do not change it.
func (c *Chunk) Entities() []Entity { return entitiesIn(c.table)[c.lo:c.hi:c.hi] }

// Len returns the number of entities in the chunk.
func (c *Chunk) Len() int { return c.hi - c.lo }

// Index returns the chunk's place among those of this run of the query.
func (c *Chunk) Index() int { return c.index }

// Offset returns the number of entities in this run's earlier chunks, so that a job can fill its
// own part of one long slice.
func (c *Chunk) Offset() int { return c.offset }

// Worker returns the number of the worker that runs the job. Results must not depend on it.
func (c *Chunk) Worker() int { return c.worker }

// Tick returns the number of the running tick or, in a frame, of the last.
func (c *Chunk) Tick() int64 { return c.scope.world.core.Tick }

// Idle reports that this step is no tick, because the [GameClock] is stopped or slowed. Only
// RealTime systems run then.
func (c *Chunk) Idle() bool { return c.scope.world.schedule.idle > 0 }

// Dt returns the time step in seconds. In a tick it is the fixed step, times the group's period if
// the query is marked [Due]. In a frame it is the time since the last frame: on the [GameClock],
// unless the system is RealTime.
func (c *Chunk) Dt() float32 {
	if c.query != nil && c.query.due {
		return float32(c.dt * float32(c.table.Group.Period))
	}
	return c.dt
}

// Fraction returns how far a frame lies between the last tick and the next, from 0 to 1. It is 0
// in a tick. While the [GameClock] is slowed it can dip below 0, for a moment before the last tick.
func (c *Chunk) Fraction() float32 { return c.fraction }

// Group returns the update group of the chunk's entities, with period 1 if they have none.
func (c *Chunk) Group() Group { return Group(c.table.Group) }

// Rand returns random numbers that depend only on the world's seed, the tick, the system's name
// and e, which may be the zero Entity.
func (c *Chunk) Rand(e Entity) Rand {
	w := c.scope.world
	moment := uint64(w.core.Tick) + schema.Mix(w.schedule.idle) // or idle steps would repeat their tick's numbers
	return Rand{schema.Mix(schema.Mix(w.core.Seed^c.scope.salt+moment) + e.Bits())}
}

func (c *Chunk) changed(component *storage.Component) bool {
	return c.Len() > 0 && c.lastChange(component) > c.query.since(c.table)
}

func (c *Chunk) lastChange(component *storage.Component) storage.Stamp {
	if c.subdivided {
		if i := slices.Index(c.query.written, component); i >= 0 {
			return c.query.run.before[c.index*len(c.query.written)+i]
		}
	}
	return component.LastChange(c.table, c.lo/ChunkRows)
}
