package audio

import (
	"cmp"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/audio/internal/mix"
	"example.com/throng/internal/buffer"
)

const (
	// keptRecords is the most starts that are remembered, and at least half as many are: 256 a step for
	// a rollback of eight. What a rerun causes before them is taken to have been heard.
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
	now, last       stamp // of this frame, or the one before between frames; and of the one before that
	newest, lastRun int64 // the highest run so far, and as of the last frame

	restores   int32
	restored   bool  // since the last frame
	earliest   int64 // the lowest step among those restores
	rolledBack bool  // this frame follows a rollback
	lineage    lineage

	pending []record // events that no frame has seen
	slack   buffer.Slack
	records []record
	sorted  int   // how many of records are in order of time, in a frame after a rollback
	horizon stamp // some records up to this have been forgotten
}

// A record is the start of a sound.
type record struct {
	Play                  // of a source, only the Sound
	entity   arche.Entity // zero for an event
	at       stamp
	run      int64
	restores int32 // how many came before it was last sent
	byFrame  bool  // so no rerun sends it again
	settled  bool  // a pending event is not to be played, or a record is void
	voice    mix.Voice
}

func byTime(a, b record) int { return cmp.Compare(a.at, b.at) }

func (h *history) init(now arche.Instant) {
	h.now, h.newest, h.lastRun = stampOf(now), now.Run, now.Run
}

func (h *history) noteStep(now arche.Instant) {
	h.newest = max(h.newest, now.Run)
	h.lineage.note(now)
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

// beginFrame settles what restores have done since the last frame. It passes amend the events that a
// rerun has changed, and stop the voices of those that it has not repeated.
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
	h.lineage.trace(now, h.earliest)
	h.pending = slices.DeleteFunc(h.pending, func(r record) bool { return h.undone(&r) || !r.byFrame && r.at > h.now })
	if !h.rolledBack {
		h.records, h.horizon = h.records[:0], 0
		return
	}
	h.records = slices.DeleteFunc(h.records, func(r record) bool { return r.settled })
	slices.SortStableFunc(h.records, byTime)
	slices.SortStableFunc(h.pending, byTime)
	h.sorted = len(h.records)
	h.matchEvents(amend)
	for i := range h.records {
		if r := &h.records[i]; r.entity.IsZero() && h.undone(r) {
			r.settled = true
			stop(r.voice)
		}
	}
}

// undone reports whether an event was sent in a step that has been rolled away.
func (h *history) undone(r *record) bool {
	return r.at.inStep() && !h.lineage.holds(r.at.step(), r.run)
}

// matchEvents pairs the events of a rerun with those of the first run: equal ones first, and then those
// of the same step and sound.
func (h *history) matchEvents(amend func(mix.Voice, Play)) {
	for _, exact := range [...]bool{true, false} {
		for i := range h.pending {
			event := &h.pending[i]
			if event.settled || event.byFrame {
				continue
			}
			first := h.firstSending(event, recordsAt(h.records, event.at), exact)
			if first == nil && !event.at.inStep() { // then the first may be pending still
				first = h.firstSending(event, recordsAt(h.pending[:i], event.at), exact)
			}
			if first != nil {
				first.Play, first.run, first.restores = event.Play, event.run, event.restores
				if !exact {
					amend(first.voice, event.Play)
				}
			}
			event.settled = first != nil || event.at <= h.horizon && event.at < h.last
		}
	}
}

// firstSending returns the one among candidates that event repeats, or nil. An event sent between
// steps needn't be part of the rerun, so it repeats only its equal.
func (h *history) firstSending(event *record, candidates []record, exact bool) *record {
	for i := range candidates {
		r := &candidates[i]
		if r.Sound != event.Sound || !r.entity.IsZero() || r.byFrame || r.settled {
			continue
		}
		if event.at.inStep() && h.undone(r) && (!exact || r.Play == event.Play) ||
			!event.at.inStep() && h.rerun(r.at) && r.restores < event.restores && r.Play == event.Play {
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

// rerun reports whether this frame follows a rollback that went through the given time.
func (h *history) rerun(when stamp) bool { return h.rolledBack && when > stamp(2*h.earliest) }

// played reports whether an earlier frame started a source that a rollback has left unmarked.
func (h *history) played(e arche.Entity, began start) bool {
	if !h.rolledBack || began.at > h.last {
		return false
	}
	return began.at < h.last && (!h.rerun(began.at) || began.at <= h.horizon) || h.find(e, began) != nil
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

// forget voids the start of a source whose voice a rollback may have taken, in case another brings it back.
func (h *history) forget(e arche.Entity, began start) {
	if !h.rerun(began.at) {
		return
	}
	if r := h.find(e, began); r != nil {
		r.settled = true
	}
}

func (h *history) add(r record) {
	if h.records == nil {
		h.records = make([]record, 0, keptRecords)
	}
	if len(h.records) == keptRecords {
		const dropped = keptRecords / 2
		for i := range dropped {
			h.horizon = max(h.horizon, h.records[i].at)
		}
		h.records, h.sorted = slices.Delete(h.records, 0, dropped), max(h.sorted-dropped, 0)
	}
	h.records = append(h.records, r)
}

// endFrame plays the events that are new.
func (h *history) endFrame(play func(Play) mix.Voice) {
	for _, event := range h.pending {
		if !event.settled {
			event.voice = play(event.Play)
			h.add(event)
		}
	}
	if h.slack.Excessive(len(h.pending), cap(h.pending)) {
		h.pending = nil
	}
	h.pending = h.pending[:0]
}
