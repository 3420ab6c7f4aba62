package protocol

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/throng/internal/turn"
)

const frame = time.Second / 60

// toyState depends on every bit of every turn so far.
type toyState struct {
	step int64
	sum  uint64
}

func (s *toyState) take(turns []turn.Turn) {
	mix := func(v uint64) { s.sum = (s.sum ^ v ^ s.sum>>29) * 0x9e3779b97f4a7c15 }
	s.step++
	for i := range turns {
		t := &turns[i]
		mix(t.Held + t.Pressed<<8 + t.Released<<16 + uint64(t.Analog[1])<<24 + uint64(i)<<32)
		if t.Present {
			mix(1)
		}
		for _, b := range t.Commands {
			mix(uint64(b))
		}
	}
}

// toy is a Game. It also plays the settled turns straight through, as the obvious way to the same state.
type toy struct {
	toyState
	slots    map[int]toyState
	straight toyState
	sums     map[int64]uint64 // of straight, by step
	present  []seats          // by settled step
	commands map[uint32][]uint32
	pressed  int // by anyone
	restores int
	warnings []string
	faultAt  int64 // the step that it gets wrong
}

func (g *toy) Step(turns []turn.Turn) {
	g.take(turns)
	if g.step == g.faultAt {
		g.sum++
	}
}

func (g *toy) Settle(turns []turn.Turn) {
	g.straight.take(turns)
	g.sums[g.straight.step] = g.straight.sum
	var present seats
	for seat := range turns {
		if turns[seat].Present {
			present |= 1 << seat
		}
		g.pressed += int(turns[seat].Pressed & 1)
		for tag, body, rest, ok := turn.CutCommand(turns[seat].Commands); ok && len(body) >= 4; tag, body, rest, ok = turn.CutCommand(rest) {
			g.commands[tag] = append(g.commands[tag], binary.LittleEndian.Uint32(body))
		}
	}
	g.present = append(g.present, present)
}

func (g *toy) Snapshot(slot int) { g.slots[slot] = g.toyState }
func (g *toy) Restore(slot int)  { g.toyState, g.restores = g.slots[slot], g.restores+1 }
func (g *toy) Hash() uint64      { return g.sum }
func (g *toy) Warn(err error)    { g.warnings = append(g.warnings, err.Error()) }

func (g *toy) Save() ([]byte, error) { return fmt.Append(nil, g.step, g.sum), nil }

func (g *toy) Load(save []byte) error {
	_, err := fmt.Sscan(string(save), &g.step, &g.sum)
	g.straight = g.toyState
	return err
}

func (g *toy) Explain(save []byte) string {
	return fmt.Sprintf("step %d against step %s", g.step, strings.Fields(string(save) + " ?")[0])
}

func (g *toy) CompareBuild(build []byte) error {
	if len(build) > 0 {
		return errors.New("its toy has other fields")
	}
	return nil
}

// weather is how bad a network is, each way.
type weather struct {
	latency, jitter time.Duration
	loss, repeats   float64
}

// A party is machines on a pretend network, with a pretend clock. The first is the host.
type party struct {
	*testing.T
	weather
	random   *rand.Rand
	now      time.Duration
	machines []*machine
}

type parcel struct {
	due  time.Duration
	from int
	open func(s Session)
}

// A machine is a session with its game, its clock and its end of the network.
type machine struct {
	Session
	*toy
	party *party
	id    int
	inbox []parcel
	shut  map[int]bool

	speed       float64 // of its clock
	owed, since float64 // in frames
	frozenUntil time.Duration
	cutUntil    time.Duration // nothing reaches it, and nothing that it sends arrives
	dead        bool

	act    func(m *machine) // changes local, before each step
	local  []turn.Turn
	issued uint32
	bytes  map[int]int // sent to each peer, with headers
}

func settings(change func(*Settings)) Settings {
	s := Settings{Identity: Identity{Game: "toy 1", TickRate: 60}, Players: 1, Timeout: 5 * time.Second, Rules: Rules{2, 8, 30}, Seats: 8, Spectators: 2}
	if change != nil {
		change(&s)
	}
	return s
}

func newParty(t *testing.T, seed uint64, w weather, host func(*Settings)) *party {
	p := &party{T: t, weather: w, random: rand.New(rand.NewPCG(seed, 1))}
	p.add(host)
	return p
}

func (p *party) add(change func(*Settings)) *machine {
	s := settings(change)
	m := &machine{
		toy:   &toy{slots: map[int]toyState{}, sums: map[int64]uint64{}, commands: map[uint32][]uint32{}},
		party: p, id: len(p.machines), shut: map[int]bool{}, speed: 1, local: make([]turn.Turn, s.Players), bytes: map[int]int{},
	}
	p.machines = append(p.machines, m)
	if m.id == 0 {
		m.Session = NewHost(m.toy, m, s)
	} else {
		m.Session = NewGuest(m.toy, m, s)
		p.host().Opened(m.id)
	}
	return m
}

func (p *party) host() *Host { return p.machines[0].Session.(*Host) }

func (m *machine) post(to int, delay time.Duration, open func(Session)) {
	peer := m.party.machines[to]
	peer.inbox = append(peer.inbox, parcel{m.party.now + m.party.latency + delay, m.id, open})
}

func (m *machine) Send(to int, datagram []byte) {
	p, data := m.party, slices.Clone(datagram)
	if len(data) > MaxDatagram {
		p.Fatalf("machine %d sent %d bytes", m.id, len(data))
	}
	m.bytes[to] += len(data) + headerCost
	p.machines[to].bytes[m.id] += headerCost + 6 // the transport's acknowledgement
	for copies := 0; copies == 0 || copies < 2 && p.random.Float64() < p.repeats; copies++ {
		if p.random.Float64() >= p.loss && p.now >= max(m.cutUntil, p.machines[to].cutUntil) {
			m.post(to, time.Duration(p.random.Float64()*float64(p.jitter)), func(s Session) { s.Datagram(m.id, data) })
		}
	}
}

func (m *machine) SendFile(to int, file []byte) {
	m.post(to, time.Duration(m.party.random.Float64()*float64(5*m.party.latency)), func(s Session) { s.File(m.id, file) })
}

func (m *machine) Drop(peer int, reason string) {
	m.shut[peer] = true
	m.post(peer, 0, func(s Session) { s.Closed(m.id, reason) })
}

// update is one frame of the machine's own loop.
func (m *machine) update() {
	m.since++
	if m.dead || m.party.now < m.frozenUntil {
		return
	}
	for m.owed += m.speed * m.Status().Pace; m.owed >= 1; m.owed-- {
		m.Elapse(time.Duration(m.since * m.speed * float64(frame)))
		m.since = 0
		slices.SortStableFunc(m.inbox, func(a, b parcel) int { return cmp.Compare(a.due, b.due) })
		for len(m.inbox) > 0 && m.inbox[0].due <= m.party.now {
			if next := m.inbox[0]; !m.shut[next.from] {
				next.open(m.Session)
			}
			m.inbox = m.inbox[1:]
		}
		for i := range m.local {
			m.local[i].ForgetEvents()
		}
		if m.act != nil {
			m.act(m)
		}
		m.Advance(m.local)
	}
}

// issue adds a command of the given size, which holds its own number.
func (m *machine) issue(size int) {
	body := binary.LittleEndian.AppendUint32(make([]byte, 0, size), m.issued)
	m.local[0].Commands = turn.AppendCommand(m.local[0].Commands, uint32(m.id), body[:size])
	m.issued++
}

func hold(t *turn.Turn, held uint64) {
	t.Held, t.Pressed, t.Released = held, held&^t.Held, t.Held&^held
}

// tapKeys changes a key about eight times a second, and gives an order about once.
func tapKeys(m *machine) {
	r := m.party.random
	for i := range m.local {
		if r.IntN(8) == 0 {
			hold(&m.local[i], m.local[i].Held^1<<r.IntN(5))
		}
	}
	if len(m.local) > 0 && r.IntN(60) == 0 {
		m.issue(4 + r.IntN(40))
	}
}

// moveStick also changes two analog values on every tick.
func moveStick(m *machine) {
	tapKeys(m)
	for i := range m.local {
		m.local[i].Analog[1]++
		m.local[i].Analog[2] += 3
	}
}

func (p *party) run(d time.Duration) {
	for end := p.now + d; p.now < end; p.now += frame {
		for _, m := range p.machines {
			m.update()
		}
	}
}

// finish ends the match, and checks that every machine agrees with the host.
func (p *party) finish(survivors ...*machine) {
	p.Helper()
	p.host().End()
	host := p.machines[0]
	over := func() bool {
		return !slices.ContainsFunc(p.machines, func(m *machine) bool { return !m.dead && !m.Status().Over })
	}
	for limit := p.now + 2*joinTimeout; !over() && p.now < limit; {
		p.run(frame)
	}
	for _, m := range append(survivors, host) {
		if s := m.Status(); !s.Over || s.Err != nil || m.toyState != host.straight {
			p.Fatalf("machine %d ends as %+v in %v, and the settled turns lead to %v; the host heard %q", m.id, s, m.toyState, host.straight, host.warnings)
		}
	}
	for _, m := range p.machines {
		for step, sum := range m.sums {
			// A guest that was dropped may have settled turns of its own that never reached the host.
			if sum != host.sums[step] && !p.lostItsOwn(m, step) {
				p.Fatalf("machine %d settled other turns than the host for step %d", m.id, step)
			}
		}
	}
}

func (p *party) lostItsOwn(m *machine, step int64) bool {
	s, present := m.Status(), p.machines[0].present
	if len(s.Players) == 0 || !m.dead && s.Err == nil {
		return false
	}
	from := max(int(s.Settled)-2*MaxDelay, 0)
	return slices.ContainsFunc(present[min(from, int(step)):step], func(all seats) bool {
		return slices.ContainsFunc(s.Players, func(seat int) bool { return !all.has(seat) })
	})
}

func wantText(t *testing.T, got, words string) {
	t.Helper()
	if !strings.Contains(got, words) {
		t.Errorf("got %q, want %q", got, words)
	}
}
