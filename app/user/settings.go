package user

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"example.com/throng/app"
	"example.com/throng/app/internal/decode"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/internal/typed"
	"example.com/throng/sim/input"
)

// settings are the options that every game has.
type settings struct {
	Display display               `json:"display"`
	Volumes map[audio.Bus]float32 `json:"volumes"`
	// Bindings has, for each player at this machine, the actions whose buttons are not the game's own.
	// So an update to the game's reaches every player who has not chosen otherwise.
	Bindings []map[string][]input.Button `json:"bindings"`
}

// display is the part of an [app.Display] that is the player's to choose.
type display struct {
	Fullscreen bool   `json:"fullscreen"`
	Monitor    string `json:"monitor"`
	Width      int    `json:"width"`
	Height     int    `json:"height"`
	NoVsync    bool   `json:"noVsync"`
	FrameCap   int    `json:"frameCap"`
}

func displayOf(d *app.Display) display {
	return display{d.Fullscreen, d.Monitor, d.Width, d.Height, d.NoVsync, d.FrameCap}
}

func settingsOf(a *app.App) settings {
	s := settings{Display: displayOf(&a.Display), Volumes: map[audio.Bus]float32{}}
	for bus, fader := range arche.Resource[audio.Buses](a.World) {
		s.Volumes[audio.Bus(bus)] = min(max(fader.Volume, 0), maxVolume)
	}
	latch, game := arche.Resource[input.Latch](a.World), arche.Resource[input.Bindings](a.World)
	var unchanged input.Latch
	for player := range input.MaxPlayers {
		for action := range game.Actions {
			buttons := slices.AppendSeq([]input.Button{}, latch.Buttons(game, player, action))
			if slices.Equal(buttons, slices.Collect(unchanged.Buttons(game, player, action))) {
				continue
			}
			for len(s.Bindings) <= player {
				s.Bindings = append(s.Bindings, map[string][]input.Button{})
			}
			s.Bindings[player][action] = buttons
		}
	}
	return s
}

// maxVolume catches a percentage where a fraction belongs, which would be deafening.
const maxVolume = 10

func readSettings(root *typed.Value, a *app.App) (s settings, err error) {
	s = settings{Display: displayOf(&a.Display), Volumes: map[audio.Bus]float32{}}
	bindings := root.Get("bindings")
	err = cmp.Or(fill(&s.Display, root.Get("display")), s.readVolumes(root.Get("volumes")), fill(&s.Bindings, bindings))
	if err == nil && len(s.Bindings) > input.MaxPlayers {
		err = bindings.Errorf("there are bindings for %d players, and a game has at most %d", len(s.Bindings), input.MaxPlayers)
	}
	return s, err
}

func fill[T any](into *T, v *typed.Value) error {
	if v == nil {
		return nil
	}
	return new(decode.Decoder).Fill(reflect.ValueOf(into).Elem(), v)
}

func (s *settings) readVolumes(v *typed.Value) error {
	if v == nil {
		return nil
	}
	if err := v.Expect(typed.Object); err != nil {
		return err
	}
	for _, member := range v.Items {
		var bus audio.Bus
		if err := bus.UnmarshalText([]byte(member.Key)); err != nil {
			return member.Errorf("%w", err)
		}
		volume, err := member.Float()
		if err != nil {
			return err
		}
		if _, twice := s.Volumes[bus]; twice {
			return member.Errorf("%q is given twice; remove one", member.Key)
		}
		if volume < 0 || volume > maxVolume {
			return member.Errorf("a volume of %v is outside 0 to %d; 1 is as recorded", volume, maxVolume)
		}
		s.Volumes[bus] = float32(volume)
	}
	return nil
}

func (s *settings) applyTo(a *app.App) {
	d, chosen := &a.Display, s.Display
	d.Fullscreen, d.Monitor, d.Width, d.Height = chosen.Fullscreen, chosen.Monitor, chosen.Width, chosen.Height
	d.NoVsync, d.FrameCap = chosen.NoVsync, chosen.FrameCap

	buses := arche.Resource[audio.Buses](a.World)
	for bus, volume := range s.Volumes {
		buses[bus].Volume = volume
	}

	latch := arche.Resource[input.Latch](a.World)
	playing := max(latch.Players, 1)
	for player, actions := range s.Bindings {
		for _, action := range slices.Sorted(maps.Keys(actions)) {
			latch.Rebind(player, action, actions[action]...)
		}
	}
	latch.Players = min(latch.Players, playing) // to have buttons on file is not to be playing
}
