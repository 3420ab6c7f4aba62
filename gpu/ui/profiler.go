package ui

import (
	"time"

	"example.com/throng/arche"
	"example.com/throng/internal/clock"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// Profiler is the resource that controls an overlay of frame times, the cost of each system, and
// counts of entities, sprites and draw calls. It spawns nothing and changes no hash, and while
// hidden it measures nothing.
type Profiler struct {
	Shown bool
	// Key shows and hides it. There is none at first.
	Key input.Button
	// Anchor places it in the view, as for a [Box]. It starts at the top right.
	Anchor geom.Vec2
	// Network is shown too, while a match fills it in.
	Network Network
}

// Network holds the figures of a network match that the [Profiler] shows. Package match fills them in.
type Network struct {
	Active bool
	// Ping is the round trip to the host or, on the host, to the furthest player.
	Ping time.Duration
	// Rollback is the most ticks that one rollback has run again in the last second or two.
	Rollback int
	// Stalls counts the ticks that were due but had to wait for another player.
	Stalls int64
}

// Traits implements [arche.Traited]. Restores and loads leave the overlay as it is.
func (Profiler) Traits() arche.Traits { return arche.External }

// Defaults implements [arche.Defaulter].
func (p *Profiler) Defaults() { p.Anchor.X = 1 }

func setUpProfiler(s *arche.Scope) arche.Job {
	settings, latch, chart := arche.WriteResource[Profiler](s), arche.ReadResource[input.Latch](s), newChart(s)
	trimTree(s)
	var p profile
	return func(*arche.Chunk) {
		if latch.Frame.Pressed(settings.Key) {
			settings.Shown = !settings.Shown
		}
		if !settings.Shown {
			p.last = time.Time{}
			return
		}
		p.begin(clock.Now())
		for system := range s.Systems {
			p.note(system)
		}
		chart.paint(&p, settings)
	}
}

const (
	graphFrames  = 120
	smoothFrames = 20 // how many frames an average mostly rests on
)

// A profile holds recent times, in milliseconds.
type profile struct {
	last    time.Time // of the latest frame; zero if that was not measured
	frames  int       // measured since then
	history [graphFrames]float32
	mean    float32
	systems []systemCost // in running order
}

type systemCost struct {
	arche.SystemInfo
	mean float32 // a frame, however many ticks it held
}

// begin starts a frame, whose systems are then passed to note.
func (p *profile) begin(now time.Time) {
	if p.last.IsZero() {
		*p = profile{last: now, systems: p.systems[:0]}
		return
	}
	elapsed := now.Sub(p.last)
	p.last, p.history[p.frames%graphFrames] = now, milliseconds(elapsed)
	p.frames++
	p.smooth(&p.mean, elapsed)
	p.systems = p.systems[:0]
}

func (p *profile) note(system arche.SystemInfo) {
	cost := systemCost{SystemInfo: system}
	// What the last frame noted is still there, past the slice's end.
	if i := len(p.systems); p.frames > 0 && i < cap(p.systems) {
		if old := p.systems[:i+1][i]; old.Name == system.Name {
			cost.mean = old.mean
			p.smooth(&cost.mean, system.Total-old.Total)
		}
	}
	p.systems = append(p.systems, cost)
}

func (p *profile) smooth(mean *float32, sample time.Duration) {
	*mean += (milliseconds(sample) - *mean) / float32(min(p.frames, smoothFrames))
}

func milliseconds(d time.Duration) float32 { return float32(d.Seconds() * 1000) }
