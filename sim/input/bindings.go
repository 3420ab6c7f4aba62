package input

import "slices"

// Bindings is the resource that names actions. It is simulation state, so a save keeps it, and a
// change takes effect on the next tick. Only the first 64 actions can be rebound by a player, or
// reach a match.
type Bindings struct{ actions []binding }

type binding struct {
	name    string
	buttons buttonSet
}

// Bind makes buttons the ones that work the named action, in place of any earlier ones.
func (b *Bindings) Bind(action string, buttons ...Button) {
	if i := indexOf(b.actions, action); i >= 0 {
		b.actions[i].buttons = setOf(buttons)
		return
	}
	b.actions = append(b.actions, binding{action, setOf(buttons)})
}

// Actions yields the names of the actions, oldest first. [Latch.Buttons] gives the buttons of each.
func (b *Bindings) Actions(yield func(string) bool) {
	for _, action := range b.actions {
		if !yield(action.name) {
			return
		}
	}
}

func (b *Bindings) buttons(action string) buttonSet {
	if i := indexOf(b.actions, action); i >= 0 {
		return b.actions[i].buttons
	}
	return buttonSet{}
}

func indexOf(bindings []binding, name string) int {
	return slices.IndexFunc(bindings, func(b binding) bool { return b.name == name })
}
