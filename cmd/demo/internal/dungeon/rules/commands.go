package rules

import (
	"errors"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// A Player is a creature that obeys commands. Those that can't be obeyed at once wait in its buffer,
// so a click that comes a moment early still counts.
type Player struct {
	Dash     float32 // the impulse of a dash
	DashRest float32 // seconds between dashes

	rest     float32
	onStick  bool      // the gamepad aimed last, and not the mouse
	pointer  geom.Vec2 // where the mouse was
	facing   geom.Vec3 // where the stick pointed
	commands [verbs]command
	waiting  int
}

type verb uint8

const (
	move verb = iota
	aim
	switchTo
	switchBy
	reload
	dash
	fire
	verbs // how many there are
)

type command struct {
	verb   verb
	vector geom.Vec3 // of move and aim
	slot   int       // of switchTo and switchBy
	until  int64     // the last tick on which it may be obeyed
}

// push queues a command, in place of any of its kind that is still waiting.
func (p *Player) push(c command) {
	i := slices.IndexFunc(p.commands[:p.waiting], func(old command) bool { return old.verb == c.verb })
	if i < 0 {
		i, p.waiting = p.waiting, p.waiting+1
	}
	c.until = max(c.until, p.commands[i].until)
	p.commands[i] = c
}

// Controls are the settings of the system "commands".
type Controls struct {
	Patience int64 // how many ticks a command waits to be obeyed
	Bindings []Binding
}

// A Binding gives an action its buttons.
type Binding struct {
	Action  string
	Buttons []input.Button
}

// Validate has a project file refuse settings that would drop every shot.
func (controls Controls) Validate() error {
	if controls.Patience < 0 {
		return errors.New("patience is a number of ticks, and can't be negative")
	}
	return nil
}

// Commands returns the system "commands", which turns each tick's input into a player's commands.
func Commands(controls Controls) arche.System {
	return arche.System{Name: "commands", Phase: arche.Input, Setup: controls.setUp}
}

func (controls Controls) setUp(s *arche.Scope) arche.Job {
	arche.Serial(s)
	bindings := arche.WriteResource[input.Bindings](s)
	for _, b := range controls.Bindings {
		bindings.Bind(b.Action, b.Buttons...)
	}
	in, players, transforms := arche.ReadResource[input.State](s), arche.Write[Player](s), arche.Read[sim.Transform](s)
	return func(c *arche.Chunk) {
		for i, t := range transforms.In(c) {
			players.In(c)[i].listen(in, t.Position, c.Tick(), c.Tick()+controls.Patience)
		}
	}
}

func (p *Player) listen(in *input.State, at geom.Vec3, now, soon int64) {
	p.push(command{verb: move, vector: in.Direction("left", "right", "up", "down"), until: now})
	p.push(command{verb: aim, vector: p.target(in, at), until: now})
	for slot, action := range [...]string{"gun", "spell", "blade"} {
		if in.Action(action).Pressed {
			p.push(command{verb: switchTo, slot: slot, until: now})
		}
	}
	switch {
	case in.Action("next").Pressed || in.Wheel.Y < 0:
		p.push(command{verb: switchBy, slot: 1, until: now})
	case in.Wheel.Y > 0:
		p.push(command{verb: switchBy, slot: -1, until: now})
	}
	if in.Action("reload").Pressed {
		p.push(command{verb: reload, until: now})
	}
	if in.Action("dash").Pressed {
		p.push(command{verb: dash, until: soon})
	}
	// Only the press waits. Were holding buffered too, letting go would fire one shot too many.
	switch trigger := in.Action("fire"); {
	case in.OverUI:
	case trigger.Pressed:
		p.push(command{verb: fire, until: soon})
	case trigger.Held:
		p.push(command{verb: fire, until: now})
	}
}

// target returns the point that is aimed at, by the mouse or the stick, whichever moved last.
func (p *Player) target(in *input.State, at geom.Vec3) geom.Vec3 {
	const stickReach = 80
	if stick := in.Direction("aim-left", "aim-right", "aim-up", "aim-down"); stick.Len() > 0.3 {
		p.onStick, p.facing = true, stick.Unit()
	} else if in.Pointer != p.pointer {
		p.onStick = false
	}
	p.pointer = in.Pointer
	if p.onStick {
		return at.Add(p.facing.Scale(stickReach))
	}
	return in.World.Vec3()
}
