package input

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/memtest"
	"example.com/throng/internal/turn"
	"example.com/throng/sim/geom"
)

type (
	march struct {
		Units []arche.Entity
		To    geom.Vec2
	}
	chat       string
	everything struct {
		Flag  bool
		Small int8
		Large uint64
		Exact float64
		Pair  [2]int
		Words []string
		Inner []march
	}
)

// table is a world that has only the input systems, and the actions "jump" and "run".
type table struct {
	*arche.World
	latch *Latch
	state *State
}

func newTable(t *testing.T) table {
	w := arche.NewWorld(arche.Config{Workers: 1})
	t.Cleanup(w.Close)
	if err := w.AddSystems(Systems()...); err != nil {
		t.Fatal(err)
	}
	arche.Resource[Bindings](w).Bind("jump", KeySpace)
	arche.Resource[Bindings](w).Bind("run", PadRightTrigger)
	return table{w, arche.Resource[Latch](w), arche.Resource[State](w)}
}

func issued[T any](s *State) (all []string) {
	for player, command := range Commands[T](s) {
		all = append(all, fmt.Sprint(player, ":", command))
	}
	return all
}

func TestAloneThereIsOnlyPlayerZero(t *testing.T) {
	g := newTable(t)
	g.latch.Set(KeySpace, 1)
	g.Step()
	for n := -1; n <= MaxPlayers; n++ {
		if p := g.state.Player(n); p.Present() != (n == 0) || p.Action("jump").Pressed != (n == 0) {
			t.Errorf("player %d: present %v, %+v", n, p.Present(), p.Action("jump"))
		}
	}
}

func TestEightPlayersEachHaveTheirOwnActions(t *testing.T) {
	g, plain := newTable(t), newTable(t)
	for n := range MaxPlayers {
		g.latch.Rebind(n, "jump", KeyA+Button(n))
	}
	for n := range MaxPlayers {
		g.latch.ReleaseAll()
		g.latch.Set(KeyA+Button(n), 1)
		g.latch.Set(KeySpace, 1)
		g.latch.Set(PadRightTrigger, 0.2)
		g.Step()
		plain.Step()
		for other := range MaxPlayers {
			p, want := g.state.Player(other), Action{Released: other == n-1}
			if other == n {
				want = Action{Held: true, Pressed: true, Value: 1}
			}
			if got := p.Action("jump"); got != want || !p.Present() || (p.Action("run").Value == 0.2) != (other == 0) {
				t.Errorf("on the key of player %d, player %d has %+v and %+v", n, other, got, p.Action("run"))
			}
		}
	}
	if g.Hash() != plain.Hash() {
		t.Error("rebinding changed the hash")
	}
}

func TestActionPastTheLimitKeepsTheGamesButtonsAndIsWarnedOf(t *testing.T) {
	var warning error
	w := arche.NewWorld(arche.Config{Workers: 1, Warn: func(err error) { warning = err }})
	defer w.Close()
	if err := w.AddSystems(Systems()...); err != nil {
		t.Fatal(err)
	}
	for i := range 65 {
		arche.Resource[Bindings](w).Bind(fmt.Sprint(i+1), KeySpace)
	}
	latch, state := arche.Resource[Latch](w), arche.Resource[State](w)
	latch.Rebind(0, "64", KeyA)
	latch.Set(KeySpace, 1)
	w.Step()
	if state.Action("64").Held || !state.Action("65").Held || !strings.Contains(fmt.Sprint(warning), `"65"`) {
		t.Errorf("%+v, %+v, %v", state.Action("64"), state.Action("65"), warning)
	}
}

func TestBotWorksTheActionsOfAPlayerWhoHasRebound(t *testing.T) {
	g := newTable(t)
	g.latch.Rebind(0, "jump", KeyJ)
	g.Step()
	new(Bot).Hold(g.state, KeySpace)
	if got := g.state.Action("jump"); got != (Action{Held: true, Pressed: true, Value: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestCommandsReachOneTickByTypePlayerAndOrder(t *testing.T) {
	g := newTable(t)
	all := everything{true, -128, math.MaxUint64, -0.1, [2]int{-1, 1 << 30}, []string{"", "雨"}, []march{{Units: []arche.Entity{someEntity(9), {}}}}}
	if err := errors.Join(Issue(g.latch, 2, chat("c")), Issue(g.latch, 0, chat("a")), Issue(g.latch, 0, all), Issue(g.latch, 0, chat("b"))); err != nil {
		t.Fatal(err)
	}
	g.Step()
	if got := issued[chat](g.state); !slices.Equal(got, []string{"0:a", "0:b", "2:c"}) {
		t.Errorf("chats: %v", got)
	}
	if got := issued[everything](g.state); !slices.Equal(got, []string{fmt.Sprint("0:", all)}) {
		t.Errorf("got %v", got)
	}
	g.Step()
	if len(issued[chat](g.state)) > 0 {
		t.Error("a second tick saw them too")
	}
	memtest.None(t, func() {
		g.Step()
		for range Commands[chat](g.state) {
			t.Error("a command came from nowhere")
		}
	})
}

func TestOrdersGivenInAPauseWaitForTheNextTickButPressesDoNot(t *testing.T) {
	g := newTable(t)
	clock := arche.Resource[arche.GameClock](g.World)
	clock.Paused = true
	g.latch.Set(KeySpace, 1)
	if err := Issue(g.latch, 0, chat("go")); err != nil {
		t.Fatal(err)
	}
	g.Step()
	var paused arche.Snapshot
	if err := g.Snapshot(&paused); err != nil {
		t.Fatal(err)
	}
	g.latch.Set(KeySpace, 0)
	for range 2 {
		g.Step()
		clock.Paused = false
		g.Step()
		if got := issued[chat](g.state); len(got) != 1 || g.state.Action("jump") != (Action{}) {
			t.Errorf("the first tick has %v and %+v", got, g.state.Action("jump"))
		}
		g.Restore(&paused)
	}
}

func TestCommandThatCannotBeSentIsRefusedWithTheCause(t *testing.T) {
	type loop []loop
	endless := make(loop, 1)
	endless[0] = endless
	var l Latch
	var full error
	for full == nil {
		full = Issue(&l, 1, chat(strings.Repeat("x", 4000)))
	}
	for cause, err := range map[string]error{
		"more than 4096 bytes": Issue(&l, 0, march{Units: make([]arche.Entity, 3000)}),
		"split it":             Issue(&l, 0, endless),
		"the number NaN":       Issue(&l, 0, math.NaN()),
		"*int can't be sent":   Issue(&l, 0, new(int)),
		"hidden of":            Issue(&l, 0, struct{ hidden int }{}),
		"send its text":        Issue(&l, 0, arche.Name{}),
		"send its length":      Issue(&l, 0, []struct{}{{}}),
		"waiting for a tick":   full,
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func FuzzCommand(f *testing.F) {
	var e commandEncoder
	if err := e.value(reflect.ValueOf(everything{Words: []string{"a"}, Inner: []march{{Units: []arche.Entity{someEntity(1)}}}})); err != nil {
		f.Fatal(err)
	}
	f.Add(e.bytes)
	f.Fuzz(func(t *testing.T, body []byte) {
		var s State
		s.turns().Resize(1)[0].Commands = turn.AppendCommand(nil, tagOf[everything](), body)
		for _, command := range Commands[everything](&s) {
			var l Latch
			if err := Issue(&l, 0, command); err != nil {
				t.Fatal(err)
			}
			l.BeginTick(&Bindings{})
			if again := issued[everything](&State{Sample: l.Tick}); !slices.Equal(again, issued[everything](&s)) {
				t.Errorf("%v came back as %v", command, again)
			}
		}
	})
}

// party records n ticks of players who come, go, work actions and give commands, and describes each
// tick as a game would see it.
func party(n int) (r *Recording, ticks []string) {
	r = &Recording{Build: []byte("build")}
	var l Latch
	random := rand.NewPCG(3, 4)
	for range n {
		v := random.Uint64() >> 8
		who := int(v >> 16 % MaxPlayers)
		switch v % 16 {
		case 0:
			l.Players = who
		case 1:
			l.Rebind(who, "run", PadRightTrigger, KeyA+Button(who))
		case 2:
			_ = Issue(&l, who, march{[]arche.Entity{someEntity(v % 7)}, geom.Vec2{X: float32(who)}})
		case 3, 4, 5:
			l.Set([]Button{KeySpace, KeyB, PadRightTrigger}[v>>4%3], float32(v>>8%100)/100)
		case 6:
			l.Set(KeySpace, 1)
			l.Set(KeySpace, 0)
		}
		l.BeginTick(partyBindings())
		r.Append(&l.Tick)
		ticks = append(ticks, describeTurns(&l.Tick))
		l.EndTick()
	}
	return r, ticks
}

func partyBindings() *Bindings {
	b := new(Bindings)
	b.Bind("jump", KeySpace)
	b.Bind("run", PadRightTrigger)
	return b
}

func describeTurns(sample *Sample) string {
	s := &State{Sample: *sample, bindings: partyBindings().actions}
	text := fmt.Sprint(issued[march](s))
	for n := range MaxPlayers {
		text += fmt.Sprint(s.Player(n).Present(), s.Player(n).Action("jump"), s.Player(n).Action("run"))
	}
	return text
}

func wantParty(t *testing.T, r *Recording, err error, ticks []string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	var s Sample
	for p := r.Play(); p.Next(&s); {
		got = append(got, describeTurns(&s))
	}
	if !slices.Equal(got, ticks) {
		t.Errorf("its %d ticks differ from the %d that were recorded", len(got), len(ticks))
	}
}

func TestRecordingHoldsEveryPlayerAndCanBeContinued(t *testing.T) {
	whole, ticks := party(1000)
	half, _ := party(500)
	r, err := ParseRecording(half.Bytes())
	wantParty(t, r, err, ticks[:500])
	var s Sample
	for i, p := 0, whole.Play(); p.Next(&s); i++ {
		if i >= 500 {
			r.Append(&s)
		}
	}
	r, err = ParseRecording(r.Bytes())
	wantParty(t, r, err, ticks)
}

func TestVersion3RecordingStillPlays(t *testing.T) {
	_, ticks := party(200)
	r, err := ReadRecording("testdata/v3.rec")
	wantParty(t, r, err, ticks)
}

func TestAStickReadsTheSameWhateverElseThePlayersDo(t *testing.T) {
	for name, change := range map[string]func(*Latch){
		"nothing":         func(*Latch) {},
		"a second player": func(l *Latch) { l.Players = 2 },
		"a command":       func(l *Latch) { _ = Issue(l, 0, true) },
		"another key":     func(l *Latch) { l.Rebind(0, "jump", KeyJ) },
	} {
		g := newTable(t)
		arche.Resource[Bindings](g.World).Bind("creep", PadLeftStickUp)
		change(g.latch)
		for _, value := range []float32{0.0007, 0.3001, 0.7777} {
			g.latch.Set(PadLeftStickUp, value)
			g.Step()
			if got := g.state.Action("creep").Value; got != value {
				t.Errorf("after %s, a stick at %v reads %v", name, value, got)
			}
		}
	}
}
