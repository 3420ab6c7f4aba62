package collide

import (
	"fmt"
	"slices"
	"strings"

	"example.com/throng/arche"
	"example.com/throng/sim/collide/internal/model"
)

// Action is what one side of a contact does about it. Those that move act only on bodies.
type Action uint8

const (
	// Default is Stop for solids and world bounds, and EventOnly for triggers.
	Default Action = iota
	// Stop pushes the body out, and takes away its speed into the contact.
	Stop
	// Bounce pushes the body out, and turns its closing speed round, times the restitution. Two
	// bodies that both bounce share the change by mass.
	Bounce
	// Reflect pushes the body out, and mirrors its own velocity whatever the other side does.
	Reflect
	// Stick pushes the body out, takes away all its velocity, and switches its gravity off.
	Stick
	// Despawn removes the collider's entity once this tick's gameplay has seen the contact. At the
	// world bounds it waits until the collider is wholly outside.
	Despawn
	// EventOnly leaves this side as it is.
	EventOnly
)

func actionNames() []string {
	return []string{"default", "stop", "bounce", "reflect", "stick", "despawn", "eventOnly"}
}

// String returns the action's name as scene files spell it.
func (a Action) String() string {
	if a > EventOnly {
		return fmt.Sprintf("Action(%d)", uint8(a))
	}
	return actionNames()[a]
}

// UnmarshalText reads an action's name, in any letter case.
func (a *Action) UnmarshalText(text []byte) error {
	i := slices.IndexFunc(actionNames(), func(name string) bool { return strings.EqualFold(name, string(text)) })
	if i < 0 {
		return fmt.Errorf("collide: unknown action %q; use one of %s", text, strings.Join(actionNames(), ", "))
	}
	*a = Action(i)
	return nil
}

// Response is an action with its setting.
type Response struct {
	Action      Action
	Restitution float32 // for Bounce: 0 keeps none of the closing speed, and 1 all of it
}

// Responses is an optional component, beside a [Collider], that chooses its side's response to each
// opposing layer. A pair that is both solid and a trigger uses the solid choice. It is shared, so it
// costs no memory per entity, but each distinct value makes a table.
type Responses struct {
	Solid, Trigger [32]Response // by the other side's layer
	Bounds         Response     // at the world bounds, in place of their own
}

// Traits implements [arche.Traited].
func (Responses) Traits() arche.Traits { return arche.Shared }

// OnSolid returns r with the given response to solids on some layers.
func (r Responses) OnSolid(layers Mask, response Response) Responses {
	choose(&r.Solid, layers, response)
	return r
}

// OnTrigger returns r with the given response to triggers on some layers.
func (r Responses) OnTrigger(layers Mask, response Response) Responses {
	choose(&r.Trigger, layers, response)
	return r
}

func choose(byLayer *[32]Response, layers Mask, response Response) {
	for layer := range byLayer {
		if layers.Has(uint8(layer)) {
			byLayer[layer] = response
		}
	}
}

// stops reports whether r, which may be nil, has a body stop at the solids of any layer.
func (r *Responses) stops() bool {
	return r == nil || slices.ContainsFunc(r.Solid[:], func(r Response) bool { return r.Action <= Stop })
}

// toEverySolid returns the response that r, which may be nil, has to the solids of all layers alike,
// or the default if there is none.
func (r *Responses) toEverySolid() model.Response {
	stop := model.DefaultResponse(model.Solid)
	if r == nil {
		return stop
	}
	for _, other := range r.Solid[1:] {
		if other.Action != r.Solid[0].Action || bitDiff(other.Restitution, r.Solid[0].Restitution) != 0 {
			return model.Response{}
		}
	}
	return r.Solid[0].model().Or(stop)
}

// modelResponses is Responses as the stages see it.
type modelResponses Responses

func (c *modelResponses) To(kind model.Kind, layer uint8) model.Response {
	if kind&model.Solid != 0 {
		return c.Solid[layer&31].model()
	}
	return c.Trigger[layer&31].model()
}

func (c *modelResponses) ToBounds() model.Response { return c.Bounds.model() }

func (r Response) model() model.Response {
	return model.Response{Action: model.Action(r.Action), Restitution: r.Restitution}
}

func responseOf(r model.Response) Response { return Response{Action(r.Action), r.Restitution} }
