package match_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/throng/app/match"
	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

func modes() map[string]match.Config {
	return map[string]match.Config{"lockstep": {Delay: 10, WaitFor: 3, Spectators: 1}, "rollback": {Delay: 1, Prediction: 12, WaitFor: 3, Spectators: 1}}
}

func TestPlayersSpectatorsAndLateComersEndOnOneHashAndSoDoesTheReplay(t *testing.T) {
	for name, config := range modes() {
		t.Run(name, func(t *testing.T) {
			r := newRoom(t)
			host := r.sit().enter(config)
			stop := host.Record()
			couch := r.sit()
			arche.Resource[input.Latch](couch.World).Rebind(1, "left", input.KeyD)
			couch.enter(config)
			r.play(60)
			late, watcher := r.sit().enter(config), r.sit().enter(match.Config{Spectator: true})
			r.play(100)
			for _, s := range []*seat{host, couch, late} { // chance alone might leave one without an order
				must(t, input.Issue(arche.Resource[input.Latch](s.World), 0, shove{Balls: []arche.Entity{ball(1)}}))
			}
			r.play(100)
			r.finish(couch, late, watcher)

			all := *arche.Resource[roster](replay(t, stop().Bytes(), nil).World)
			if all.Joins != [8]int{1, 1, 1, 1} || all.Orders[0] == 0 || all.Orders[1] == 0 || all.Orders[3] == 0 || all.Keys > 0 {
				t.Errorf("the replay ends with %+v", all)
			}
			if _, restores := couch.World.StepsAndRestores(); (restores > 0) != (config.Prediction > 0) {
				t.Errorf("a guest rolled back %d times", restores)
			}
			if got := couch.match.Status().Players; !slices.Equal(got, []int{1, 2}) || watcher.match.Status().Players != nil {
				t.Errorf("two at one machine are the players %v", got)
			}
		})
	}
}

func TestGuestRecordsAndSavesWhatIsCertainInMidMatchAndPlaysOnAlone(t *testing.T) {
	r, config := newRoom(t), match.Config{Prediction: 12}
	host, guest := r.sit().enter(config), r.sit().enter(config)
	playUntilGuessing := func() {
		r.play(100)
		for s := guest.match.Status(); s.Settled+2 > s.Steps; s = guest.match.Status() {
			r.play(1)
			if r.frame > 1000 {
				t.Fatalf("nothing is guessed: %+v", s)
			}
		}
	}
	playUntilGuessing()
	save, err := guest.match.Save("")
	must(t, err)
	stop := guest.Record()
	playUntilGuessing()
	must(t, guest.match.Close())
	left := guest.World.Tick()
	if d, differ := replay(t, stop().Bytes(), save).World.Diff(guest.World); differ || left < save.Tick()+90 {
		t.Errorf("from tick %d to %d: %v", save.Tick(), left, d)
	}
	r.play(30)
	r.finish()
	if all := arche.Resource[roster](host.World); guest.World.Tick() < left+30 || host.World.Alive(all.Bodies[1]) || all.Joins[1] != 1 || len(host.warnings) > 0 {
		t.Errorf("the guest is on tick %d, and the host has %+v and heard %q", guest.World.Tick(), *all, host.warnings)
	}
}

func TestWhatIsSentDoesNotDependOnTheSizeOfTheWorld(t *testing.T) {
	sent := func(entities int) [2]int {
		r := newRoom(t)
		for range 2 {
			s := r.sit()
			for i := range entities {
				s.World.Spawn(arche.With(score{i}))
			}
			s.World.Register(arche.TypeOf[score]())
			s.enter(match.Config{Prediction: 8, WaitFor: 2})
		}
		r.play(120)
		r.finish(r.seats[1])
		return [2]int{r.seats[0].sent, r.seats[1].sent}
	}
	if small, large := sent(0), sent(20_000); small != large || small[0] == 0 {
		t.Errorf("%v bytes for a small world, and %v for a large one", small, large)
	}
}

func TestMismatchNamesTheTickEntityAndField(t *testing.T) {
	r, config := newRoom(t), match.Config{Prediction: 12, CheckEvery: 1}
	for id := range 3 {
		s := r.sit()
		must(t, s.World.AddSystems(arche.System{Name: "slip", Setup: func(scope *arche.Scope) arche.Job {
			w := scope.World()
			return func(c *arche.Chunk) {
				if id == 1 && c.Tick() == 77 {
					arche.Edit[sim.RigidBody](w, ball(9)).Mass = 2
				}
			}
		}}))
		s.enter(config)
	}
	r.play(130)
	const words = "at step 77, having agreed at step 76: after tick 77, entity 9.1 differs in sim.RigidBody.Mass: 2 against 1"
	err := r.seats[1].match.Status().Err
	wantError(t, err, words)
	if !errors.Is(err, match.ErrDesync) {
		t.Error("it is no ErrDesync")
	}
	wantError(t, errors.New(fmt.Sprint(r.seats[0].warnings)), "guest 1 (player 1) left", words)
	r.finish(r.seats[2])
}

type (
	score      struct{ Points int }
	wideScore  struct{ Points, Lives int }
	onlyOnHost struct{}
)

func (score) TypeName() string     { return "score" }
func (wideScore) TypeName() string { return "score" }

func TestGuestOfAnotherBuildIsRefusedWithTheReason(t *testing.T) {
	r := newRoom(t)
	host, other, lacking := r.sit(), r.sit(), r.sit()
	host.World.Register(arche.TypeOf[score](), arche.TypeOf[onlyOnHost]())
	host.World.Spawn(arche.With(onlyOnHost{}))
	other.World.Register(arche.TypeOf[wideScore]())
	for _, s := range r.seats {
		s.enter(match.Config{})
	}
	r.play(30)
	wantError(t, other.match.Status().Err, "not admitted: it is another build: its score has other fields")
	wantError(t, lacking.match.Status().Err, "cannot load", "onlyOnHost")
	r.finish()
}

func TestOverlayShowsPingRollbacksAndStalls(t *testing.T) {
	r, config := newRoom(t), match.Config{Prediction: 4, WaitFor: 2}
	host, _ := r.sit().enter(config), r.sit().enter(config)
	overlay := arche.Resource[ui.Profiler](host.World)
	r.play(150)
	got := overlay.Network
	if ms := got.Ping.Milliseconds(); !got.Active || ms < 90 || ms > 130 || got.Rollback < 2 || got.Rollback > 6 || got.Stalls == 0 {
		t.Errorf("got %+v", got)
	}
	must(t, host.match.Close())
	r.play(1)
	if overlay.Network.Active {
		t.Error("the figures outlast the match")
	}
}

func TestBadSettingsAreRefusedByNameAndCloseTheTransport(t *testing.T) {
	for words, config := range map[string]match.Config{
		"Config.Game is empty":                         {},
		"Config.Delay is -1":                           {Game: "g", Delay: -1},
		"Config.Prediction is 121":                     {Game: "g", Prediction: 121},
		"Config.WaitFor is 3, and must be from 0 to 2": {Game: "g", Seats: 2, WaitFor: 3},
		"Config.Seats is 9":                            {Game: "g", Seats: 9},
		"Config.Timeout is 5ns":                        {Game: "g", Timeout: 5},
		"length of Config.Key":                         {Game: "g", Key: strings.Repeat("k", 257)},
	} {
		s := newRoom(t).sit()
		_, err := match.Host(s.App, s, config)
		wantError(t, err, words)
		if !s.closed {
			t.Errorf("%s: the transport was left open", words)
		}
	}
}

func TestAppIsInOneMatchAtATimeAndClosesItsLast(t *testing.T) {
	s := newRoom(t).sit().enter(match.Config{})
	_, err := match.Host(s.App, s, match.Config{Game: "g"})
	wantError(t, err, "close that first")
	must(t, s.match.Close())
	s.closed = false
	s.enter(match.Config{})
	s.App.Close()
	if !s.closed || !s.match.Status().Over {
		t.Error("the match outlived its app")
	}
}
