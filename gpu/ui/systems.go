package ui

import "example.com/throng/arche"

// Systems returns the set "ui", which every app has. "ui-handlers" runs each tick. "ui-layout",
// "ui-pointer", "ui-keys" and "ui-paint" run each frame, between the camera and drawing. All five are
// skipped while there is no [Box]. "profiler" paints the [Profiler] while that is shown.
func Systems() []arche.System { return systems(seat{}) }

func systems(p seat) []arche.System {
	return []arche.System{
		{Name: "ui-handlers", Set: "ui", Phase: arche.Input, Priority: -900, RealTime: true, Setup: setUpHandlers},
		{Name: "ui-layout", Set: "ui", Phase: arche.Output, Priority: 500, Setup: setUpLayout},
		{Name: "ui-pointer", Set: "ui", Phase: arche.Output, Priority: 600, Setup: p.setUpPointer},
		{Name: "ui-keys", Set: "ui", Phase: arche.Output, Priority: 610, RealTime: true, Setup: p.setUpKeys},
		{Name: "ui-paint", Set: "ui", Phase: arche.Output, Priority: 700, Setup: setUpPaint},
		{Name: "profiler", Set: "ui", Phase: arche.Output, Priority: 900, Setup: setUpProfiler},
	}
}

// needBoxes skips a system while there is no UI, and returns the query for all of it.
func needBoxes(s *arche.Scope) *arche.Query {
	q := s.Query()
	arche.Require[Box](q)
	s.Needs(q)
	return q
}
