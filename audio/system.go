package audio

import (
	"cmp"
	"fmt"

	"example.com/throng/arche"
	"example.com/throng/audio/internal/mix"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

const defaultVoices, maxVoices = 64, 4096

// Config holds the audio system's settings. The zero value is sensible.
type Config struct {
	Library *Library // where sounds come from; nil means an empty one
	Output  Output   // started at set-up and closed with the world; with nil, sounds pass unheard
	Voices  int      // the most sounds that play at once, up to 4,096; zero means 64
}

// System returns the "audio" system, which each frame plays every [Source] and [Play] event. An
// output that won't start and a sound that won't load are warnings, given once through the world.
func System(config Config) arche.System {
	return arche.System{Name: "audio", Phase: arche.Output, Priority: 1100, RealTime: true, Setup: config.setUp}
}

type system struct {
	mixer   *mix.Mixer
	sounds  cache
	holders holders
	ear     ear
	waiting []request
	slack   buffer.Slack

	sourceQuery, listenerQuery *arche.Query
	sources                    arche.Writer[Source]
	sourcePoses, listenerPoses arche.Reader[sim.Transform]
	events                     arche.Listener[Play]
	master                     *Master
	stats                      *Stats
}

// A request is a source that needs a voice.
type request struct {
	entity   arche.Entity
	source   *Source
	settings mix.Settings
}

func (config Config) setUp(s *arche.Scope) arche.Job {
	if config.Voices < 0 || config.Voices > maxVoices {
		s.Fail(fmt.Errorf("audio: Config.Voices is %d; it must be from 0 to %d", config.Voices, maxVoices))
		return func(*arche.Chunk) {}
	}
	sys := &system{
		mixer:  mix.New(cmp.Or(config.Voices, defaultVoices)),
		sounds: cache{library: cmp.Or(config.Library, &Library{}), scope: s},

		sourceQuery: s.Query(), listenerQuery: s.Query(),
		events: arche.Listen[Play](s), master: arche.ReadResource[Master](s), stats: arche.WriteResource[Stats](s),
	}
	sys.sources = arche.Write[Source](sys.sourceQuery)
	sys.sourcePoses = arche.MaybeRead[sim.Transform](sys.sourceQuery)
	sys.listenerPoses = arche.Read[sim.Transform](sys.listenerQuery)
	arche.Require[Listener](sys.listenerQuery)
	connect(s, sys.mixer, config.Output)
	return sys.frame
}

func connect(s *arche.Scope, mixer *mix.Mixer, output Output) {
	switch output.(type) {
	case nil:
		mixer.Pace = mix.Silent
		return
	case *Memory:
		mixer.Pace = mix.OnDemand
	}
	if err := output.Start(mixer.Render); err != nil {
		s.Warn(fmt.Errorf("audio: running silent: %w", err))
		mixer.Pace = mix.Silent
		return
	}
	s.OnClose(func() {
		if err := output.Close(); err != nil {
			s.Warn(err)
		}
		mixer.Close()
	})
}

// frame updates the voices that carry on and frees those that don't before it starts any, so that
// the voice limit judges by this frame's loudness.
func (sys *system) frame(c *arche.Chunk) {
	if sys.mixer.Pace == mix.Silent {
		sys.mixer.Skip(float64(c.Dt()))
	}
	sys.sounds.refresh()
	sys.mixer.Collect(sys.sounds.condemn)
	sys.ear = ear{sys.listenerPosition(), sys.master.Volume}

	for chunk := range sys.sourceQuery.Chunks {
		sys.visit(chunk)
	}
	sys.holders.sweep(sys.mixer)
	sys.startWaiting()
	for _, event := range sys.events.Events() {
		sys.playOnce(event)
	}
	sys.mixer.Commit()
	sys.stats.Voices = sys.mixer.Active()
}

func (sys *system) listenerPosition() (position geom.Vec3) {
	var chosen arche.Entity
	for c := range sys.listenerQuery.Chunks {
		for i, e := range c.Entities() {
			if chosen.IsZero() || e.Index() < chosen.Index() {
				chosen, position = e, sys.listenerPoses.In(c)[i].Position
			}
		}
	}
	return position
}

func (sys *system) visit(c *arche.Chunk) {
	sources, poses := sys.sources.In(c), sys.sourcePoses.In(c)
	for i, e := range c.Entities() {
		source := &sources[i]
		if !source.Playing {
			source.started = false
			continue
		}
		position := sys.ear.position
		if poses != nil {
			position = poses[i].Position
		}
		settings := sys.ear.hear(source, position)
		h := sys.holders.find(e)
		fresh := !source.started || h != nil && h.sound != source.Sound
		switch {
		case !fresh && h != nil && sys.mixer.Playing(h.voice):
			h.visited = true
			sys.mixer.Update(h.voice, settings)
		case fresh || source.Loop: // a loop that lost its voice comes back when it is loud enough
			sys.waiting = append(sys.waiting, request{e, source, settings})
		default:
			source.Playing, source.started = false, false
		}
	}
}

func (sys *system) startWaiting() {
	for _, r := range sys.waiting {
		sys.start(r)
	}
	sys.holders.sort()
	if sys.slack.Excessive(len(sys.waiting), cap(sys.waiting)) {
		sys.waiting, sys.holders.list = nil, buffer.Fitted(sys.holders.list)
	}
	clear(sys.waiting) // a request would keep its source's whole column from being freed
	sys.waiting = sys.waiting[:0]
}

func (sys *system) start(r request) {
	r.source.started = true
	sound := sys.sounds.sound(r.source.Sound)
	if sound == nil {
		return
	}
	if voice := sys.mixer.Play(sound, r.settings); sys.mixer.Playing(voice) {
		sys.holders.add(holder{entity: r.entity, sound: r.source.Sound, voice: voice})
	}
}

func (sys *system) playOnce(p Play) {
	settings := sys.ear.hear(&Source{Volume: cmp.Or(p.Volume, 1), Pitch: p.Pitch, Pan: p.Pan, Range: p.Range}, p.At)
	if sound := sys.sounds.sound(p.Sound); sound != nil && settings.Left+settings.Right > 0 {
		sys.mixer.Play(sound, settings)
	}
}
