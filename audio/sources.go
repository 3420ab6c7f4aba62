package audio

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
)

// A request is a source that needs a voice.
type request struct {
	entity   arche.Entity
	source   *Source
	position *geom.Vec3
}

func (sys *system) visit(c *arche.Chunk) {
	sources, poses := sys.sources.In(c), sys.sourcePoses.In(c)
	for i, e := range c.Entities() {
		r := request{entity: e, source: &sources[i]}
		if r.source.Playing {
			if poses != nil {
				r.position = &poses[i].Position
			}
			sys.updateSource(r)
		} else {
			r.source.started, r.source.began = false, start{}
		}
	}
}

// updateSource keeps a playing source's voice up to date, or asks for one, or finds that the sound is over.
func (sys *system) updateSource(r request) {
	source, h := r.source, sys.voices.find(r.entity)
	if source.began.at == 0 {
		source.began = start{sys.history.now, source.Sound}
	} else if !source.started { // a restore may have taken back the mark of a frame that did start it
		source.started = sys.history.played(r.entity, source.began)
	}
	fresh := !source.started
	if h != nil {
		fresh = fresh || h.sound != source.Sound
		if h.began != source.began && sys.history.wasRerun(h.began.at) && !source.Loop {
			h = nil // the voice is that of a later start, which a rollback has undone
		}
	}
	switch {
	case !fresh && h != nil && sys.mixer.Playing(h.playback.voice):
		voice := h.playback.voice
		h.playback = sourcePlayback(source, r.position, sys.mixer.Sound(voice))
		h.playback.voice, h.began, h.fadeOut, h.visited = voice, source.began, source.FadeOut, true
		sys.mixer.Update(voice, sys.hearing.settingsFor(&h.playback))
	case fresh || source.Loop: // a loop that lost its voice comes back when it can win one
		if !source.started {
			sys.history.remember(r.entity, source.began)
		}
		sys.waiting = append(sys.waiting, r)
	default:
		source.Playing, source.started, source.began = false, false, start{}
	}
}

// release fades out the voice of a source that has stopped, gone, or started again.
func (sys *system) release(h *sourceVoice) {
	voice := h.playback.voice
	if !sys.mixer.Playing(voice) {
		return
	}
	source := sys.sourceOf.Get(h.entity)
	if source != nil {
		h.fadeOut = source.FadeOut // it may have been set along with the stop
	}
	if source == nil || source.began != h.began {
		sys.history.forget(h.entity, h.began)
	}
	sys.mixer.FadeOut(voice, clamp(h.fadeOut, 0, maxFade))
	if sys.mixer.Playing(voice) {
		sys.detached[voice.Slot()] = h.playback
	}
}

func (sys *system) startWaiting() {
	for _, r := range sys.waiting {
		sys.start(r)
	}
	sys.voices.sort()
	if sys.slack.Excessive(len(sys.waiting), cap(sys.waiting)) {
		sys.waiting, sys.voices.list = nil, buffer.Fitted(sys.voices.list)
	}
	clear(sys.waiting) // a request would keep its source's whole column from being freed
	sys.waiting = sys.waiting[:0]
}

func (sys *system) start(r request) {
	source := r.source
	source.started = true
	sound := sys.sounds.sound(source.Sound)
	if sound == nil {
		return
	}
	if p := sourcePlayback(source, r.position, sound); sys.play(&p, sound, source.FadeIn) {
		sys.voices.add(sourceVoice{entity: r.entity, sound: source.Sound, began: source.began, fadeOut: source.FadeOut, playback: p})
	}
}

// stampSources notes in each source the step at which it was told to play, which a rerun repeats. A
// rerun does not repeat what frames wrote, such as started. So this also sets started on sources that
// began long ago. Otherwise snapshots taken during reruns would keep them unstarted for ever.
func (sys *system) stampSources() {
	now := stampOf(sys.scope.Now())
	longAgo := min(now-2*staleSteps, sys.history.now)
	for c := range sys.sourceQuery.Chunks {
		sources := sys.sources.Peek(c)
		for i := range sources {
			switch s := &sources[i]; {
			case s.Playing && s.began.at == 0:
				s.began = start{now, s.Sound}
			case s.Playing && !s.started && s.began.at < longAgo:
				s.started = true
			case !s.Playing && s.began.at != 0:
				s.started, s.began = false, start{}
			default:
				continue
			}
			sys.sources.In(c) // marks the chunk as changed
		}
	}
}

// unstampSources follows a load, since a save's stamps count from another beginning.
func (sys *system) unstampSources() {
	for c := range sys.sourceQuery.Chunks {
		sources := sys.sources.Peek(c)
		for i := range sources {
			sources[i].began.at = min(sources[i].began.at, 1)
		}
	}
}
