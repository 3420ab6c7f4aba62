package match

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"example.com/throng/app/internal/build"
	"example.com/throng/app/match/internal/protocol"
	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

// Config holds a match's settings. A game may give the same to [Host] and to [Join].
type Config struct {
	// Game names the game and its version. A guest with another is refused.
	Game string
	// Spectator has this machine watch, or serve, with no players of its own. Otherwise it has as many as
	// Players in the [input.Latch], or one.
	Spectator bool
	// Key is a guest's own secret, such as a random text kept with its options. A guest that joins again
	// with the same key replaces its old connection, and gets its old seats if they are still free.
	Key string
	// Timeout is how long a peer may be silent, or hold the others up, before it is dropped. 0 means
	// five seconds.
	Timeout time.Duration

	// The host decides the rest, and a guest's are ignored.

	// Delay is how many ticks pass, up to 120, before a player's input takes effect. More makes the
	// controls feel slow, and less makes for more stalls or deeper rollbacks.
	Delay int
	// Prediction is how many ticks, up to 120, the game may run ahead on guessed input before it stalls.
	// 0 is lockstep. More hides more of the network, but one frame may have to run that many again.
	Prediction int
	// CheckEvery is the number of ticks from one comparison of hashes to the next. 0 means 30. Each takes
	// a hash, and a snapshot that the host keeps for two seconds.
	CheckEvery int
	// WaitFor is how many players must have joined, the host's included, before the first tick.
	WaitFor int
	// Seats is the most players that may play at once. 0 means eight.
	Seats int
	// Spectators is how many guests may watch, up to 64.
	Spectators int
}

const (
	maxSpectators = 64
	maxTickRate   = 1000 // so that each step has an allowance of at least a byte for commands
)

func (c Config) settings(w *arche.World, players int) (protocol.Settings, error) {
	s := protocol.Settings{
		Identity: protocol.Identity{Game: c.Game, Revision: revision(), TickRate: w.TickRate(), Build: build.Describe(w)},
		Players:  max(players, 1), Key: c.Key, Timeout: cmp.Or(c.Timeout, 5*time.Second),
		Rules: protocol.Rules{Delay: c.Delay, Prediction: c.Prediction, CheckEvery: cmp.Or(c.CheckEvery, 30)},
		Seats: cmp.Or(c.Seats, input.MaxPlayers), Spectators: c.Spectators, WaitFor: c.WaitFor,
	}
	if c.Spectator {
		s.Players = 0
	}
	if c.Game == "" {
		return s, errors.New("its Config.Game is empty; name the game and its version, so that others are refused")
	}
	if s.Timeout < 100*time.Millisecond {
		return s, fmt.Errorf("its Config.Timeout is %v; give at least 100ms, or 0 for five seconds", c.Timeout)
	}
	for _, limit := range []struct {
		name        string
		value, most int
	}{
		{"Config.Delay", c.Delay, protocol.MaxDelay},
		{"Config.Prediction", c.Prediction, protocol.MaxPrediction},
		{"Config.CheckEvery", c.CheckEvery, protocol.MaxCheckEvery},
		{"Config.Seats", c.Seats, input.MaxPlayers},
		{"Config.WaitFor", c.WaitFor, s.Seats},
		{"Config.Spectators", c.Spectators, maxSpectators},
		{"length of Config.Game", len(c.Game), protocol.MaxText},
		{"length of Config.Key", len(c.Key), protocol.MaxText},
		{"number of local players", s.Players, s.Seats},
		{"tick rate", s.TickRate, maxTickRate},
		{"number of types", len(s.Build) / 8, protocol.MaxBuild / 8},
	} {
		if limit.value < 0 || limit.value > limit.most {
			return s, fmt.Errorf("its %s is %d, and must be from 0 to %d", limit.name, limit.value, limit.most)
		}
	}
	return s, nil
}

// revision returns the commit that the program was built from, if the go command noted one.
func revision() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
}
