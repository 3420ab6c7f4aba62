package input

import (
	"math"

	"example.com/throng/arche"
)

// Systems returns the set "input", which every app has. "input-tick" starts each tick by
// filling [State] from the [Latch], and "input-frame" ends each frame with [Latch.EndFrame].
func Systems() []arche.System {
	return []arche.System{
		{Name: "input-tick", Set: "input", Phase: arche.Input, Priority: -1000, Setup: takeInput},
		{Name: "input-frame", Set: "input", Phase: arche.Output, Priority: math.MaxInt32, Setup: endFrame},
	}
}

func takeInput(s *arche.Scope) arche.Job {
	latch, state := arche.WriteResource[Latch](s), arche.WriteResource[State](s)
	bindings := arche.ReadResource[Bindings](s)
	return func(*arche.Chunk) {
		state.CopyFrom(&latch.Tick)
		state.bindings = append(state.bindings[:0], bindings.actions...)
		latch.EndTick()
	}
}

func endFrame(s *arche.Scope) arche.Job {
	latch := arche.WriteResource[Latch](s)
	return func(*arche.Chunk) { latch.EndFrame() }
}
