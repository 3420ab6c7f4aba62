package model

// Action is collide.Action, which must stay in that package because saves name it.
type Action uint8

// The actions.
const (
	Default Action = iota
	Stop
	Bounce
	Reflect
	Stick
	Despawn
	EventOnly
)

// Yields reports whether a body is pushed out by a contact to which this is its response.
func (a Action) Yields() bool { return a != Default && a != EventOnly }

// A Response is an action with its setting.
type Response struct {
	Action      Action
	Restitution float32
}

// Or returns r, or fallback if r is the default.
func (r Response) Or(fallback Response) Response {
	if r.Action == Default {
		return fallback
	}
	return r
}

// Responses are a collider's own choices, any of which may be the default.
type Responses interface {
	To(kind Kind, layer uint8) Response
	ToBounds() Response
}

// DefaultResponse returns the response to a kind of pair for a collider that makes no choice.
func DefaultResponse(kind Kind) Response {
	if kind&Solid != 0 {
		return Response{Action: Stop}
	}
	return Response{Action: EventOnly}
}

// Response returns what a node does about a pair with the given layer, which is never the default.
func (s *Scene) Response(node uint32, kind Kind, layer uint8) Response {
	if c := &s.Colliders[node]; kind&Solid != 0 && c.OnSolid != Default {
		return Response{c.OnSolid, c.Restitution}
	}
	return s.choice(node, kind, layer)
}

func (s *Scene) choice(node uint32, kind Kind, layer uint8) Response {
	if s.Colliders[node].Custom {
		return s.Responses[node].To(kind, layer).Or(DefaultResponse(kind))
	}
	return DefaultResponse(kind)
}

// ResponseToBounds returns what a node does at world bounds that have the given response.
func (s *Scene) ResponseToBounds(node uint32, theirs Response) Response {
	theirs = theirs.Or(Response{Action: Stop})
	if s.Colliders[node].Custom {
		return s.Responses[node].ToBounds().Or(theirs)
	}
	return theirs
}
