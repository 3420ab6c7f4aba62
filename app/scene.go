package app

import (
	"maps"
	"slices"

	"example.com/throng/app/internal/project"
	"example.com/throng/arche"
	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// sceneSystem is the name of the system that applies scene changes.
const sceneSystem = "scenes"

// Scenes is the resource that says which of a project's scenes are open. Read it, but change it
// only by sending a [SceneChange].
type Scenes struct {
	Open []arche.Name // from the bottom up; all have their entities, but only the last one's systems run
}

// Current returns the scene on top, or the zero Name if no project is loaded.
func (s *Scenes) Current() arche.Name {
	if len(s.Open) == 0 {
		return arche.Name{}
	}
	return s.Open[len(s.Open)-1]
}

// Owner is a component that has its entity despawned when a scene is left. The entities of a scene
// file have one. Give it to those that you spawn, or they outlive the scene.
type Owner struct{ Scene arche.Name }

// A SceneChange is an event that takes effect at the end of its tick, or of the next if it is sent
// between ticks. Make one with [Switch], [Push] or [Pop].
type SceneChange struct {
	leave int8 // how many scenes
	enter arche.Name
}

const leaveAll = -1

// Switch leaves every open scene and enters the given one. Switching to the current scene restarts it.
func Switch(scene arche.Name) SceneChange { return SceneChange{leaveAll, scene} }

// Push enters a scene over the open ones, which keep their entities, as a pause menu does.
func Push(scene arche.Name) SceneChange { return SceneChange{0, scene} }

// Pop leaves the current scene, and gives the one below it its systems back.
func Pop() SceneChange { return SceneChange{leave: 1} }

// A director moves a world between a project's scenes. It holds only what the files say; what is
// open is in the world, so that snapshots and saves have it.
type director struct {
	world  *arche.World
	scenes map[string]*project.Scene // each with the systems to enable, spelled out
	loaded []string                  // the project's systems that are in the world

	owned  *arche.Query
	owners arche.Reader[Owner]
}

func newDirector(w *arche.World) (*director, error) {
	d := &director{world: w, owned: w.Query()}
	d.owners = arche.Read[Owner](d.owned)
	arche.MaybeRead[arche.Disabled](d.owned) // prefabs go too
	// It comes just before history is recorded, so that a new scene's first frame is drawn in place.
	return d, w.AddSystems(arche.System{Name: sceneSystem, Phase: arche.Upkeep, Priority: 950, RealTime: true, Setup: d.setUp})
}

func (d *director) setUp(s *arche.Scope) arche.Job {
	w, changes := s.World(), arche.Listen[SceneChange](s)
	arche.Resource[Scenes](w)
	return func(*arche.Chunk) {
		for _, change := range changes.Events() {
			if err := d.apply(change); err != nil {
				w.Warn(message.Errorf("app: %w", err))
			}
		}
	}
}

// apply changes nothing if the change makes no sense.
func (d *director) apply(change SceneChange) error {
	w, state := d.world, arche.Resource[Scenes](d.world)
	staying := 0
	if change.leave != leaveAll {
		staying = max(len(state.Open)-int(change.leave), 0)
	}
	top, entering := change.enter, change != Pop()
	switch {
	case !entering && staying == 0:
		return message.Errorf("there is no scene under %q to pop back to; use Switch", w.Text(state.Current()))
	case !entering:
		top = state.Open[staying-1]
	case slices.Contains(state.Open[:staying], top):
		return message.Errorf("the scene %q is open already, so it can't be pushed", w.Text(top))
	}
	scene := d.scenes[w.Text(top)]
	if scene == nil {
		return message.Errorf("the project has no scene %q%s", w.Text(top), typed.Suggest(w.Text(top), slices.Collect(maps.Keys(d.scenes))))
	}
	if err := w.EnableOnly(scene.Systems...); err != nil {
		return err
	}
	d.despawnOwnedBy(state.Open[staying:])
	state.Open = state.Open[:staying]
	if !entering {
		return nil
	}
	state.Open = append(state.Open, top)
	return scene.Spawn(w, arche.With(Owner{top}))
}

func (d *director) despawnOwnedBy(scenes []arche.Name) {
	if len(scenes) == 0 {
		return
	}
	var leaving []arche.Entity
	for c := range d.owned.Chunks {
		for i, owner := range d.owners.In(c) {
			if slices.Contains(scenes, owner.Scene) {
				leaving = append(leaving, c.Entities()[i])
			}
		}
	}
	for _, e := range leaving {
		d.world.Despawn(e)
	}
}
