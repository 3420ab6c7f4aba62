package input

import (
	"fmt"
	"math"

	"example.com/throng/arche"
	"example.com/throng/internal/turn"
)

// Systems returns the set "input", which every app has. "input-tick" starts each tick by
// filling [State] from the [Latch], and "input-frame" ends each frame with [Latch.EndFrame].
func Systems() []arche.System {
	return systems(func(s *arche.Scope) arche.Job { return takeInput(s, arche.ReadResource[Bindings](s)) })
}

func systems(setUpTick func(*arche.Scope) arche.Job) []arche.System {
	return []arche.System{
		{Name: "input-tick", Set: "input", Phase: arche.Input, Priority: -1000, RealTime: true, Setup: setUpTick},
		{Name: "input-frame", Set: "input", Phase: arche.Output, Priority: math.MaxInt32, Setup: endFrame},
	}
}

func takeInput(s *arche.Scope, bindings *Bindings) arche.Job {
	latch, state := arche.WriteResource[Latch](s), arche.WriteResource[State](s)
	clock, waiting := arche.ReadResource[arche.GameClock](s), arche.WriteResource[backlog](s)
	live, warned := new(State), false
	return func(c *arche.Chunk) {
		if latch.Players > 0 && len(bindings.actions) > turn.MaxActions && !warned {
			warned = true
			s.Warn(fmt.Errorf("input: only %d actions can be rebound or reach a match, so %q and those bound after it can't; use commands for some",
				turn.MaxActions, bindings.actions[turn.MaxActions].name))
		}
		latch.BeginTick(bindings)
		state.CopyFrom(&latch.Tick)
		state.bindings = append(state.bindings[:0], bindings.actions...)
		latch.EndTick()
		if !c.Idle() && !waiting.waiting {
			return
		}
		live.CopyFrom(&state.Sample)
		live.bindings, state.live = state.bindings, live
		switch {
		case !c.Idle():
			waiting.deliver(&state.Sample)
		case clock.Stopped():
			waiting.keepReleases(&state.Sample)
		default:
			waiting.keep(&state.Sample)
			state.forgetEvents()
		}
	}
}

func endFrame(s *arche.Scope) arche.Job {
	latch := arche.WriteResource[Latch](s)
	return func(*arche.Chunk) { latch.EndFrame() }
}
