package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"time"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
)

// report is what -report writes. docs/demo.md describes each field.
type report struct {
	Scene          string           `json:"scene"`
	Entities       int              `json:"entities"`
	Workers        int              `json:"workers"`
	Tick           int64            `json:"tick"`
	Hash           string           `json:"hash"`
	Contacts       int64            `json:"contacts"`
	SyncTested     int              `json:"sync_tested"`
	Sprites        int              `json:"sprites"`
	DrawCalls      int              `json:"draw_calls"`
	FrameMs        frameTimes       `json:"frame_ms"`
	AllocsPerFrame float64          `json:"allocs_per_frame"`
	HeapBytes      uint64           `json:"heap_bytes"`
	Systems        []systemTime     `json:"systems"`
	Stats          map[string]int64 `json:"stats"`

	driverMs float64 // for the summary; 0 if headless
}

type frameTimes struct {
	P50 float64 `json:"p50"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
}

type systemTime struct {
	Name string  `json:"name"`
	Ms   float64 `json:"ms"`
}

func (s *session) measure() report {
	allocs := s.meter.allocsPerFrame()
	w, m := s.app.World, &s.meter
	drawn := arche.Resource[gpu.Stats](w)
	r := report{
		Scene:          s.scene.Name,
		Entities:       w.Len() - countUI(w),
		Workers:        w.Workers(),
		Tick:           w.Tick(),
		Contacts:       s.contacts,
		SyncTested:     s.syncChecked,
		Sprites:        drawn.Sprites,
		DrawCalls:      drawn.DrawCalls,
		FrameMs:        frameTimes{milliseconds(m.percentile(50)), milliseconds(m.percentile(99)), milliseconds(m.longest)},
		AllocsPerFrame: allocs,
		HeapBytes:      m.liveHeap(),
		Hash:           fmt.Sprintf("%016x", w.Hash()),
		Stats:          map[string]int64{},
	}
	for system := range w.Systems {
		r.Systems = append(r.Systems, systemTime{system.Name, milliseconds(system.Total / time.Duration(m.frames))})
	}
	if s.window != nil {
		r.driverMs = milliseconds(s.driver / time.Duration(m.frames))
	}
	if s.scene.Stats != nil {
		maps.Copy(r.Stats, s.scene.Stats(w))
	}
	return r
}

func countUI(w *arche.World) int {
	elements := w.Query()
	arche.Require[ui.Box](elements)
	arche.MaybeRead[arche.Disabled](elements)
	return elements.Len()
}

func milliseconds(d time.Duration) float64 { return math.Round(d.Seconds()*1e7) / 1e4 }

func printJSON[T any](w io.Writer, value T) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(value)
}

// summarize writes the report for a person.
func (r report) summarize(w io.Writer) {
	line := func(label, format string, args ...any) {
		fmt.Fprintf(w, "%-11s %s\n", label, fmt.Sprintf(format, args...))
	}
	line("scene", "%s at tick %d, hash %s", r.Scene, r.Tick, r.Hash)
	line("entities", "%d, with %d contacts over the run", r.Entities, r.Contacts)
	line("workers", "%d", r.Workers)
	if r.SyncTested > 0 {
		line("sync test", "%d ticks passed", r.SyncTested)
	}
	line("last frame", "%d sprites, draw calls: %d", r.Sprites, r.DrawCalls)
	line("frame time", "%.2f ms median, %.2f ms p99, %.2f ms at worst", r.FrameMs.P50, r.FrameMs.P99, r.FrameMs.Max)
	line("memory", "%.1f MB of heap, %.3g allocations a frame", float64(r.HeapBytes)/1e6, r.AllocsPerFrame)
	slowest := slices.SortedStableFunc(slices.Values(r.Systems), func(a, b systemTime) int { return cmp.Compare(b.Ms, a.Ms) })
	label := "slowest"
	for _, system := range slowest[:min(len(slowest), 5)] {
		line(label, "%-14s %7.2f ms a frame", system.Name, system.Ms)
		label = ""
	}
	if r.driverMs > 0 {
		line("driver", "%.2f ms of draw is spent in OpenGL, not in the engine", r.driverMs)
	}
	label = "stats"
	for _, name := range slices.Sorted(maps.Keys(r.Stats)) {
		line(label, "%-14s %7d", name, r.Stats[name])
		label = ""
	}
}
