package match

import (
	"fmt"

	"example.com/throng/app/internal/build"
	"example.com/throng/app/internal/deck"
	"example.com/throng/arche"
	"example.com/throng/internal/turn"
	"example.com/throng/sim/input"
)

// game is a world as the protocol sees it.
type game struct {
	world     *arche.World
	latch     *input.Latch
	deck      *deck.Deck
	snapshots []*arche.Snapshot
	// shared has turns and nothing else, since buttons and the pointer are one machine's.
	shared input.Sample
}

func turnsOf(s *input.Sample) *turn.List { return (*turn.List)(&s.Turns) }

func (g *game) Step(turns []turn.Turn) {
	turnsOf(&g.shared).Set(turns)
	g.latch.Tick.CopyFrom(&g.shared)
	g.deck.Step(g.world)
}

func (g *game) Settle(turns []turn.Turn) {
	if r := g.deck.Recording; r != nil {
		turnsOf(&g.shared).Set(turns)
		r.Append(&g.shared)
	}
}

func (g *game) Snapshot(slot int) {
	if slot == len(g.snapshots) {
		g.snapshots = append(g.snapshots, new(arche.Snapshot))
	}
	mustSnapshot(g.world, g.snapshots[slot])
}

// mustSnapshot panics as World.Hash would, if the game has begun to use a type that holds a pointer.
func mustSnapshot(w *arche.World, into *arche.Snapshot) {
	if err := w.Snapshot(into); err != nil {
		panic(err.Error())
	}
}

func (g *game) Restore(slot int) { g.world.Restore(g.snapshots[slot]) }
func (g *game) Hash() uint64     { return g.world.Hash() }
func (g *game) Warn(err error)   { g.world.Warn(fmt.Errorf("match: %w", err)) }

func (g *game) CompareBuild(other []byte) error { return build.Compare(g.world, other) }

func (g *game) Save() ([]byte, error) { return saveOf(g.world) }

func saveOf(w *arche.World) ([]byte, error) {
	save, err := w.Save("")
	if err != nil {
		return nil, err
	}
	return save.Bytes(), nil
}

func (g *game) Load(data []byte) error {
	if err := load(g.world, data); err != nil {
		return err
	}
	if r := g.deck.Recording; r != nil {
		r.StartHash = g.world.Hash()
	}
	return nil
}

func load(w *arche.World, data []byte) error {
	save, err := arche.ParseSave(data)
	if err != nil {
		return err
	}
	return w.Load(save)
}

func (g *game) Explain(theirs []byte) string { return explain(g.world, theirs) }

// explain says how w differs from a save. It compares two scratch worlds, so that w is left alone, and
// so that what a scratch world lacks is lacking on both sides.
func explain(w *arche.World, theirs []byte) string {
	ours, err := saveOf(w)
	var copies [2]*arche.World
	for i, save := range [][]byte{ours, theirs} {
		copies[i] = scratchWorld(w)
		defer copies[i].Close()
		if err == nil {
			err = load(copies[i], save)
		}
	}
	if err != nil {
		return fmt.Sprintf("after tick %d, the two can't be compared: %v", w.Tick(), err)
	}
	d, differ := copies[0].Diff(copies[1])
	if !differ {
		d.Detail = "every entity and resource agrees, so the difference is in unread events, or in which systems there are"
	}
	return fmt.Sprintf("after tick %d, %v", w.Tick(), d)
}

// scratchWorld has w's types, and systems of the same names that do nothing.
func scratchWorld(w *arche.World) *arche.World {
	scratch := arche.NewWorld(arche.Config{Workers: 1, TickRate: w.TickRate(), Warn: func(error) {}})
	for t := range w.Types {
		scratch.Register(t)
	}
	for s := range w.Systems {
		// This fails only for a system that a type has installed already.
		_ = scratch.AddSystems(arche.System{Name: s.Name, Phase: s.Phase, Setup: func(*arche.Scope) arche.Job { return func(*arche.Chunk) {} }})
	}
	return scratch
}
