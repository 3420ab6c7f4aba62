package arche

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/throng/arche/internal/savefile"
	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/envelope"
	"example.com/throng/internal/raw"
)

// Save returns the world's state, between ticks. The note is for the program's own use, such as
// knowing which systems to add before loading. Types are refused as by [World.Snapshot], and so is
// anything that [World.Load] would refuse. It warns of a type that a new process might not know.
func (w *World) Save(note string) (*Save, error) {
	w.mustBeBetweenTicks("Save")
	if err := w.types.refusal(func(c *storage.Component) bool { return c.Unsaved }); err != nil {
		return nil, err
	}
	w.types.warnOfUndeclared()
	state := savedWorld(w, &w.core)
	state.Events = map[*storage.Component]storage.Values{}
	for _, q := range w.queues {
		state.Events[q.head().component] = unread(q)
	}
	for _, sys := range w.schedule.inOrder() {
		state.Systems = append(state.Systems, sys.saved())
	}
	summary := savefile.Summary{Note: note, Tick: w.core.Tick, Entities: w.Len()}
	data, err := savefile.Append(make([]byte, envelope.HeaderBytes), summary, &w.store, w.schedule.pinnedTables(), state)
	if err != nil {
		return nil, fmt.Errorf("arche: cannot save: %w", err)
	}
	if size := uint64(len(data)); size > saveFormat.MaxGiB<<30 {
		return nil, fmt.Errorf("arche: the save would take %d bytes, and the limit is %d GiB", size, saveFormat.MaxGiB)
	}
	return ParseSave(saveFormat.Seal(data))
}

func savedWorld(w *World, c *core) savefile.World {
	return savefile.World{TickRate: w.rate, Core: raw.To(c), CoreType: w.types.core.Schema}
}

func (s *system) saved() savefile.System {
	saved := savefile.System{Name: s.Name, Enabled: !s.Disabled, Ran: s.scope.ran}
	for _, c := range s.scope.cursors {
		if count := c.queue.len() - c.at; count > 0 && s.Phase != Output {
			saved.Unread = append(saved.Unread, savefile.Unread{Event: c.queue.head().component, Count: count})
		}
	}
	return saved
}

// warnOfUndeclared tells the programmer now of what would stop a player's load later.
func (k *knownTypes) warnOfUndeclared() {
	var names []string
	for _, c := range k.world.store.Types.ByName {
		needed := c.InUse() && c.Saved() || !c.Resource.IsNil() && !c.Presentation
		if needed && !k.of(c).declared {
			names = append(names, c.Name)
		}
	}
	if len(names) > 0 {
		k.world.Warn(fmt.Errorf("arche: the save holds types that no system's Setup asks for, so a new process may be unable to load it; "+
			"pass them to World.Register at start-up: %s", strings.Join(names, ", ")))
	}
}

// Load replaces the world's state with the save's, between ticks. Add the systems first, and
// [World.Register] any type that none of them uses. Fields are matched by name: one that the save
// lacks gets its default, and one that the type lacks is dropped. On an error the world is unchanged.
func (w *World) Load(save *Save) error {
	w.mustBeBetweenTicks("Load")
	// Everything is read into a snapshot first, which is what keeps a bad save from doing harm.
	var into Snapshot
	into.prepare(w)
	state := savedWorld(w, &into.core)
	if err := savefile.Read(save.state, &w.store, &into.image, &state); err != nil {
		return loadError(save.source, err)
	}
	if into.core.Tick < 0 {
		return loadError(save.source, errors.New("its tick is negative"))
	}
	for i, q := range w.queues {
		into.events[i] = state.Events[q.head().component]
	}
	// A system that the save lacks stays as it is, and one that the world lacks is passed over.
	for i, sys := range w.schedule.graph.systems {
		into.systems[i].disabled = sys.Disabled
	}
	for _, saved := range state.Systems {
		if sys := w.schedule.graph.named(saved.Name); sys != nil {
			into.systems[sys.serial] = sys.loaded(saved)
		}
	}
	into.appliedFrame, w.frames.shownStep = -1, -1 // so that a load is never mistaken for a rollback
	w.Restore(&into)
	return nil
}

func (s *system) loaded(saved savefile.System) systemState {
	state := systemState{disabled: !saved.Enabled, ran: saved.Ran, unread: make([]int, len(s.scope.cursors))}
	for _, u := range saved.Unread {
		if i := slices.IndexFunc(s.scope.cursors, func(c *cursor) bool { return c.queue.head().component == u.Event }); i >= 0 {
			state.unread[i] = u.Count
		}
	}
	return state
}
