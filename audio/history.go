package audio

import (
	"cmp"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/audio/internal/mix"
	"example.com/throng/internal/buffer"
)

const (
	// keptRecords is the most sound starts that are remembered. At least half as many always are,
	// which is 256 a step for a rollback of eight steps. A sound that a rerun causes before the oldest
	// record is assumed to have been played.
	keptRecords = 4096
	// staleSteps is how far the world may move on with no frame before its events are not worth playing.
	staleSteps = 64
)

// A history remembers which sounds were started when, so that a frame after a rollback can tell those
// that it has played from those that are new, and stop those that never happened.
//
// A rollback is a restore from which the world has caught up by the next frame. Any other restore is
// seen to go back, as to a checkpoint, and what follows it is heard afresh.
type history struct {
	now, last       stamp // the times of the latest frame and of the one before it
	newest, lastRun int64 // the highest run so far, and as of the last frame

	restores   int32
	restored   bool  // since the last frame
	earliest   int64 // the lowest step among those restores
	rolledBack bool  // this frame follows a rollback
	runs       runTree

	pending       []record // events that no frame has seen
	slack         buffer.Slack
	records       []record
	sorted        int   // how many of records are in order of time, in a frame after a rollback
	forgottenUpTo stamp // records up to this time may have been dropped
}

// A record is the start of a sound.
type record struct {
	Play                  // of a source, only the Sound
	entity   arche.Entity // zero for an event
	at       stamp
	run      int64
	restores int32 // how many restores there had been when it was last sent
	byFrame  bool  // it was sent by a frame, so no rerun sends it again
	skip     bool  // if pending, it must not be played; if recorded, it no longer counts
	voice    mix.Voice
}

func byTime(a, b record) int { return cmp.Compare(a.at, b.at) }

func (h *history) init(now arche.Instant) {
	h.now, h.newest, h.lastRun = stampOf(now), now.Run, now.Run
}

func (h *history) noteStep(now arche.Instant) {
	h.newest = max(h.newest, now.Run)
	h.runs.note(now)
}

func (h *history) noteRestore(now arche.Instant) {
	if !h.restored || now.Step < h.earliest {
		h.earliest = now.Step
	}
	h.restored = true
	h.restores++
}

func (h *history) post(now arche.Instant, events []Play) {
	h.newest = max(h.newest, now.Run)
	if !now.InFrame && h.stale(now) {
		return
	}
	for _, event := range events {
		h.pending = append(h.pending, record{Play: event, at: stampOf(now), run: now.Run, restores: h.restores, byFrame: now.InFrame})
	}
}

// stale reports that frames have stopped coming, as on a server.
func (h *history) stale(now arche.Instant) bool {
	runs := h.newest - h.lastRun
	return runs > keptRuns || min(runs, now.Step-h.now.step()) > staleSteps
}

// beginFrame works out what restores since the last frame have changed. It calls amend for each
// playing event that a rerun has altered, and stop for each that the rerun did not repeat.
func (h *history) beginFrame(now arche.Instant, amend func(mix.Voice, Play), stop func(mix.Voice)) {
	h.newest = max(h.newest, now.Run)
	stale := h.stale(now)
	h.last, h.now, h.lastRun = h.now, stampOf(now), h.newest
	h.rolledBack = h.restored && h.now >= h.last
	if stale {
		h.pending = slices.DeleteFunc(h.pending, func(r record) bool { return !r.byFrame || r.at != h.now })
	}
	if !h.restored {
		return
	}
	h.restored = false
	h.runs.trace(now, h.earliest)
	h.pending = slices.DeleteFunc(h.pending, func(r record) bool { return h.undone(&r) || !r.byFrame && r.at > h.now })
	if !h.rolledBack {
		h.records, h.forgottenUpTo = h.records[:0], 0
		return
	}
	h.records = slices.DeleteFunc(h.records, func(r record) bool { return r.skip })
	slices.SortStableFunc(h.records, byTime)
	slices.SortStableFunc(h.pending, byTime)
	h.sorted = len(h.records)
	h.matchEvents(amend)
	for i := range h.records {
		if r := &h.records[i]; r.entity.IsZero() && h.undone(r) {
			r.skip = true
			stop(r.voice)
		}
	}
}

// undone reports whether an event was sent in a step that a rollback has undone.
func (h *history) undone(r *record) bool {
	return r.at.inStep() && !h.runs.isLive(r.at.step(), r.run)
}

// matchEvents pairs the events of a rerun with those of the first run: equal ones first, and then those
// of the same step and sound.
func (h *history) matchEvents(amend func(mix.Voice, Play)) {
	for _, exact := range [...]bool{true, false} {
		for i := range h.pending {
			event := &h.pending[i]
			if event.skip || event.byFrame {
				continue
			}
			first := h.findOriginal(event, recordsAt(h.records, event.at), exact)
			if first == nil && !event.at.inStep() { // then the first may be pending still
				first = h.findOriginal(event, recordsAt(h.pending[:i], event.at), exact)
			}
			if first != nil {
				first.Play, first.run, first.restores = event.Play, event.run, event.restores
				if !exact {
					amend(first.voice, event.Play)
				}
			}
			event.skip = first != nil || event.at <= h.forgottenUpTo && event.at < h.last
		}
	}
}

// findOriginal returns the one among candidates that event repeats, or nil. An event sent between
// steps needn't be part of the rerun, so it repeats only its equal.
func (h *history) findOriginal(event *record, candidates []record, exact bool) *record {
	for i := range candidates {
		r := &candidates[i]
		if r.Sound != event.Sound || !r.entity.IsZero() || r.byFrame || r.skip {
			continue
		}
		if event.at.inStep() && h.undone(r) && (!exact || r.Play == event.Play) ||
			!event.at.inStep() && h.wasRerun(r.at) && r.restores < event.restores && r.Play == event.Play {
			return r
		}
	}
	return nil
}

// recordsAt returns those of sorted records that have the given time.
func recordsAt(records []record, when stamp) []record {
	compare := func(r record, when stamp) int { return cmp.Compare(r.at, when) }
	from, _ := slices.BinarySearchFunc(records, when, compare)
	to, _ := slices.BinarySearchFunc(records, when+1, compare)
	return records[from:to]
}

// wasRerun reports whether this frame follows a rollback that went through the given time.
func (h *history) wasRerun(when stamp) bool { return h.rolledBack && when > stamp(2*h.earliest) }

// played reports whether an earlier frame started a source that a rollback has left unmarked.
func (h *history) played(e arche.Entity, began start) bool {
	if !h.rolledBack || began.at > h.last {
		return false
	}
	return began.at < h.last && (!h.wasRerun(began.at) || began.at <= h.forgottenUpTo) || h.find(e, began) != nil
}

func (h *history) find(e arche.Entity, began start) *record {
	records := recordsAt(h.records[:h.sorted], began.at)
	for i := range records {
		if r := &records[i]; r.entity == e && r.Sound == began.sound {
			return r
		}
	}
	return nil
}

// remember notes that a source starts in this frame.
func (h *history) remember(e arche.Entity, began start) {
	h.add(record{Play: Play{Sound: began.sound}, entity: e, at: began.at})
}

// forget discards the record of a source's start when a rollback may have stopped its voice, so that
// it plays again if a later rollback brings it back.
func (h *history) forget(e arche.Entity, began start) {
	if !h.wasRerun(began.at) {
		return
	}
	if r := h.find(e, began); r != nil {
		r.skip = true
	}
}

func (h *history) add(r record) {
	if h.records == nil {
		h.records = make([]record, 0, keptRecords)
	}
	if len(h.records) == keptRecords {
		const dropped = keptRecords / 2
		for i := range dropped {
			h.forgottenUpTo = max(h.forgottenUpTo, h.records[i].at)
		}
		h.records, h.sorted = slices.Delete(h.records, 0, dropped), max(h.sorted-dropped, 0)
	}
	h.records = append(h.records, r)
}

// endFrame plays the events that are new.
func (h *history) endFrame(play func(Play) mix.Voice) {
	for _, event := range h.pending {
		if !event.skip {
			event.voice = play(event.Play)
			h.add(event)
		}
	}
	if h.slack.Excessive(len(h.pending), cap(h.pending)) {
		h.pending = nil
	}
	h.pending = h.pending[:0]
}
