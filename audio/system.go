package audio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/audio/internal/mix"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// Each playing voice is mixed in every callback, so with very many the callback comes late.
const defaultVoices, maxVoices = 64, 4096

// Config holds the audio system's settings. The zero value is sensible.
type Config struct {
	Library *Library // where sounds come from; nil means an empty one
	Output  Output   // started at set-up and closed with the world; with nil, sounds pass unheard
	Voices  int      // the most sounds that play at once, up to 4,096; zero means 64
}

// System returns the "audio" system, which each frame plays every [Source] and [Play] event. An
// output that won't start and a sound that won't load are warnings, given once through the world.
func System(config Config) arche.System { return describe(config.setUp) }

// Guest returns the "audio" system for a second world, whose sounds join those of host. It uses the
// host's library, voices, output, [Buses] and [Master], and the host's [Listener] unless it has one.
// The host must have its [System] already, and the two worlds must not run frames at the same time.
func Guest(host *arche.World) arche.System {
	d := arche.Resource[hostDesk](host).shared
	return describe(func(s *arche.Scope) arche.Job {
		if d == nil {
			s.Fail(errors.New("audio: the host world has no audio system; add that before calling Guest"))
			return func(*arche.Chunk) {}
		}
		sys := newSystem(s, d)
		s.OnClose(sys.stopAll)
		return func(*arche.Chunk) {
			sys.hearing = d.hearing
			sys.hearing.position = sys.listenerPosition(d.hearing.position)
			sys.frame()
		}
	})
}

func describe(setUp func(*arche.Scope) arche.Job) arche.System {
	return arche.System{Name: "audio", Phase: arche.Output, Priority: 1100, RealTime: true, Setup: setUp}
}

type system struct {
	scope   *arche.Scope
	shared  *sharedMixer
	mixer   *mix.Mixer
	sounds  cache
	hearing hearing
	history history

	voices   sourceVoices
	detached []playback // by slot: events, and sources that are fading out
	waiting  []request
	slack    buffer.Slack

	sourceQuery, listenerQuery *arche.Query
	sources                    arche.Writer[Source]
	sourceOf                   arche.Finder[Source]
	sourcePoses, listenerPoses arche.Reader[sim.Transform]
	stats                      *Stats
}

func (config Config) setUp(s *arche.Scope) arche.Job {
	if config.Voices < 0 || config.Voices > maxVoices {
		s.Fail(fmt.Errorf("audio: Config.Voices is %d; it must be from 0 to %d", config.Voices, maxVoices))
		return func(*arche.Chunk) {}
	}
	d := &sharedMixer{voices: cmp.Or(config.Voices, defaultVoices), library: cmp.Or(config.Library, &Library{})}
	d.mixer = mix.New(d.voices)
	master, buses := arche.ReadResource[Master](s), arche.ReadResource[Buses](s)
	d.hearing = hearing{volume: master.Volume, buses: *buses}
	arche.WriteResource[hostDesk](s).shared = d
	sys := newSystem(s, d)
	d.connect(s, config.Output)
	return func(c *arche.Chunk) {
		d.tick(s, c.Dt())
		d.hearing = hearing{sys.listenerPosition(geom.Vec3{}), master.Volume, *buses}
		sys.hearing = d.hearing
		sys.frame()
	}
}

func newSystem(s *arche.Scope, d *sharedMixer) *system {
	sys := &system{
		scope: s, shared: d, mixer: d.mixer, sounds: cache{library: d.library, scope: s}, detached: make([]playback, d.voices),
		sourceQuery: s.Query(), listenerQuery: s.Query(), stats: arche.WriteResource[Stats](s),
	}
	d.caches = append(d.caches, &sys.sounds)
	sys.sources, sys.sourceOf = arche.Write[Source](sys.sourceQuery), arche.Lookup[Source](s)
	sys.sourcePoses = arche.MaybeRead[sim.Transform](sys.sourceQuery)
	sys.listenerPoses = arche.Read[sim.Transform](sys.listenerQuery)
	arche.Require[Listener](sys.listenerQuery)

	sys.history.init(s.Now())
	arche.OnDelivery(s, func(events []Play) { sys.history.post(s.Now(), events) })
	s.AroundSteps(func() {
		sys.history.noteStep(s.Now())
		sys.stampSources()
	})
	s.OnRestore(func() {
		sys.history.noteRestore(s.Now())
		if s.Now().Step == 0 {
			sys.unstampSources()
		}
	})
	return sys
}

// frame updates the voices that carry on and frees those that don't before it starts any, so that
// the voice limit judges by this frame's loudness.
func (sys *system) frame() {
	sys.sounds.refresh()
	sys.shared.collect(sys.scope)
	sys.history.beginFrame(sys.scope.Now(), sys.amend, sys.mixer.Stop)

	for chunk := range sys.sourceQuery.Chunks {
		sys.visit(chunk)
	}
	sys.voices.sweep(sys.release)
	for i := range sys.detached {
		if p := &sys.detached[i]; sys.mixer.Playing(p.voice) {
			sys.mixer.Update(p.voice, sys.hearing.settingsFor(p))
		}
	}
	sys.startWaiting()
	sys.history.endFrame(sys.playOnce)
	sys.mixer.Commit()
	sys.stats.Voices = sys.mixer.Active()
}

func (sys *system) listenerPosition(otherwise geom.Vec3) geom.Vec3 {
	chosen, position := arche.Entity{}, otherwise
	for c := range sys.listenerQuery.Chunks {
		for i, e := range c.Entities() {
			if chosen.IsZero() || e.Index() < chosen.Index() {
				chosen, position = e, sys.listenerPoses.In(c)[i].Position
			}
		}
	}
	return position
}

func (sys *system) playOnce(event Play) mix.Voice {
	sound := sys.sounds.sound(event.Sound)
	if sound == nil {
		return mix.Voice{}
	}
	p := eventPlayback(event, sound)
	if sys.play(&p, sound, 0) {
		sys.detached[p.voice.Slot()] = p
	}
	return p.voice
}

// play reports whether the sound got a voice.
func (sys *system) play(p *playback, sound *mix.Sound, fadeIn float32) bool {
	if p.Bus > All {
		sys.scope.Warn(fmt.Errorf("audio: there is no bus %d; number your own from %d to %d", p.Bus, UI+1, All-1))
	}
	settings := sys.hearing.settingsFor(p)
	settings.FadeIn = clamp(fadeIn, 0, maxFade)
	p.voice = sys.mixer.Play(sound, settings)
	return sys.mixer.Playing(p.voice)
}

// amend gives an event's voice the place, volume and so on that a rerun has found for it.
func (sys *system) amend(voice mix.Voice, event Play) {
	if sys.mixer.Playing(voice) {
		p := eventPlayback(event, sys.mixer.Sound(voice))
		p.voice = voice
		sys.detached[voice.Slot()] = p
	}
}

// stopAll silences a guest, whose voices outlive its world.
func (sys *system) stopAll() {
	for _, h := range sys.voices.list {
		sys.mixer.Stop(h.playback.voice)
	}
	for _, p := range sys.detached {
		sys.mixer.Stop(p.voice)
	}
	sys.mixer.Commit()
	sys.shared.caches = slices.DeleteFunc(sys.shared.caches, func(c *cache) bool { return c == &sys.sounds })
}
