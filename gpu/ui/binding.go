package ui

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

// A Binding shows the buttons of an action by name, and lets the player press another in their place.
// A key or a mouse button replaces the action's keys and mouse buttons, and a gamepad's button its
// gamepad's. If another Binding of the same player that is shown had that button, the two swap.
// Escape gives up, as does waiting for five seconds.
//
// The change goes to Latch.Rebind, so it affects only this machine, and no save or recording. The handler
// is called afterwards.
type Binding struct {
	Action   string
	Player   int    // at this machine, counted from 0
	Prompt   string // shown while it waits; "Press a button" by default
	Handler  arche.Name
	Disabled bool
}

// Companions implements [arche.Accompanied].
func (Binding) Companions() []arche.Type { return needsBox() }

var errNoSuchPlayer = errors.New("ui: a Binding names a player who can't exist; count them from 0 to 7")

// patience is how many seconds a binding waits. A gamepad can't cancel, since all its buttons can be bound.
const patience = 5

func (k *keys) beginListening(n *node) {
	k.finishEditing(false)
	k.focus.listening, k.waited = n.entity, 0
}

func (k *keys) listen(dt float32) {
	n := k.tree.find(k.focus.listening)
	k.steering = steering{}
	k.waited += clamp(dt, 0, 1)
	switch {
	case n == nil || k.waited > patience || pressedAny(k.in, input.KeyEscape, input.FocusLost):
		k.focus.listening = arche.Entity{}
	case n.box.clicked: // it began with this frame's click, whose own press is no answer
	default:
		for b := range input.PadRightStickDown + 1 {
			if k.in.Pressed(b) {
				k.focus.listening = arche.Entity{}
				k.rebind(n, b)
				return
			}
		}
	}
}

func (k *keys) rebind(n *node, pressed input.Button) {
	if n.binding.Player < 0 || n.binding.Player >= input.MaxPlayers {
		k.scope.Warn(errNoSuchPlayer)
		return
	}
	sameDevice := func(b input.Button) bool { return onPad(b) == onPad(pressed) }
	buttons := k.buttonsOf(n)
	var freed input.Button
	if i := slices.IndexFunc(buttons, sameDevice); i >= 0 {
		freed = buttons[i]
	}
	for i := range k.tree.nodes {
		other := &k.tree.nodes[i]
		if other.kind != binding || other.hidden || other.binding.Player != n.binding.Player {
			continue
		}
		theirs := k.buttonsOf(other)
		if at := slices.Index(theirs, pressed); at >= 0 && !slices.Contains(buttons, pressed) {
			theirs[at] = freed
			k.latch.Rebind(other.binding.Player, other.binding.Action, theirs...)
		}
	}
	k.latch.Rebind(n.binding.Player, n.binding.Action, append(slices.DeleteFunc(buttons, sameDevice), pressed)...)
	k.send(n, 0)
}

func (k *keys) buttonsOf(n *node) []input.Button {
	return slices.Collect(k.latch.Buttons(k.bindings, n.binding.Player, n.binding.Action))
}

// A legend is the names of an action's first few buttons, kept since making it allocates.
type legend struct {
	buttons [4]input.Button
	text    string
}

func (k *keys) showBinding(n *node) {
	if n.entity == k.focus.listening {
		n.active = true
		k.setDetail(n, cmp.Or(n.binding.Prompt, "Press a button"))
		return
	}
	shown, count := &n.detail.legend, 0
	var buttons [len(shown.buttons)]input.Button
	for b := range k.latch.Buttons(k.bindings, n.binding.Player, n.binding.Action) {
		if count < len(buttons) {
			buttons[count] = b
			count++
		}
	}
	if buttons != shown.buttons {
		names := make([]string, count)
		for i := range names {
			names[i] = k.latch.ButtonName(buttons[i])
		}
		*shown = legend{buttons, strings.Join(names, ", ")}
	}
	k.setDetail(n, cmp.Or(shown.text, "—"))
}
