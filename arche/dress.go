package arche

import (
	"fmt"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// Dress gives presentation components to every entity that has a T, in this world alone. They come and
// go with the T, and start as copies of the values, after a load too. Unlike those from [World.Add],
// they change no hash and no order of rows, call no observer and are in no save. So a server that
// leaves the call out stays in step with clients that make it.
//
// Call it before the first T is spawned or loaded. Where several calls give an entity the same type,
// the last counts, and a component that is added in the usual way takes the place of them all.
func Dress[T any](w *World, values ...Value) {
	w.mustBeBetweenTicks("Dress")
	wearer := w.types.declare(raw.TypeOf[T]())
	if len(wearer.Tables) > 0 {
		panic(fmt.Sprintf("arche: Dress[%s] after an entity has had one; call it at start-up, before spawning or loading", wearer.Name))
	}
	items := make([]storage.Worn, len(values))
	for i, v := range values {
		c := w.types.declare(v.box.Type)
		mustBeWearable(c, map[*storage.Component]bool{})
		items[i] = storage.Worn{Component: c, Initial: c.Type.Make(1)}
		c.Fill(items[i].Initial, 1, v.box.Value())
	}
	w.store.Dress(wearer, items)
}

func mustBeWearable(c *storage.Component, checked map[*storage.Component]bool) {
	if !c.Presentation || c.Shared {
		panic(fmt.Sprintf("arche: Dress takes only presentation that is not shared, and %s is not; spawn it with the entity", c.Name))
	}
	checked[c] = true
	for _, companion := range c.Companions {
		if !checked[companion] {
			mustBeWearable(companion, checked)
		}
	}
}
