package protocol

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"
)

func TestEveryScheduleOfLossStallsAndDeparturesEndsInAgreement(t *testing.T) {
	schedules := uint64(2000)
	if testing.Short() {
		schedules = 100
	} else if os.Getenv("THRONG_LONG") == "1" {
		schedules = 10_000
	}
	var seen events
	for seed := range schedules {
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) { playSchedule(t, seed, &seen) }) {
			return
		}
	}
	t.Logf("%+v", seen)
	if least := int(schedules / 20); min(seen.rollbacks, seen.stalls, seen.departures, seen.lateJoins) < least {
		t.Errorf("the schedules were too kind: %+v", seen)
	}
}

// events counts the schedules in which each thing happened.
type events struct{ rollbacks, stalls, departures, lateJoins int }

func count(n *int, happened bool) {
	if happened {
		*n++
	}
}

func playSchedule(t *testing.T, seed uint64, seen *events) {
	r := rand.New(rand.NewPCG(seed, 2))
	upTo := func(d time.Duration) time.Duration { return time.Duration(r.Int64N(int64(d))) }
	rules := Rules{Delay: r.IntN(8), Prediction: r.IntN(3) * r.IntN(10), CheckEvery: 1 + r.IntN(30)}
	w := weather{upTo(150 * time.Millisecond), upTo(80 * time.Millisecond), 0.3 * r.Float64(), 0.2 * r.Float64()}
	p := newParty(t, seed, w, func(s *Settings) { s.Rules, s.Players, s.WaitFor, s.Spectators = rules, r.IntN(2), r.IntN(2), 8 })
	join := func(players int, key string) {
		m := p.add(func(s *Settings) { s.Players, s.Key = players, key })
		m.speed, m.act = 0.98+0.04*r.Float64(), []func(*machine){tapKeys, moveStick}[r.IntN(2)]
	}
	p.machines[0].act = tapKeys
	join(1+r.IntN(2), "first")
	for range 5 {
		m := p.machines[r.IntN(len(p.machines))]
		switch r.IntN(7) {
		case 0, 1:
			join(r.IntN(2), "")
		case 2:
			m.frozenUntil = p.now + upTo(time.Second)
		case 3:
			m.cutUntil = p.now + upTo(time.Second)
		case 4, 5:
			if m.id > 0 && !m.dead {
				leave(m, r.IntN(4) > 0)
				if m.id == 1 {
					join(1, "first")
				}
			}
		}
		for end := p.now + upTo(800*time.Millisecond); p.now < end; {
			p.run(frame)
			checkLimits(p, rules)
		}
	}
	for p.host().step == 0 && p.now < 20*time.Second && slices.ContainsFunc(p.machines[1:], func(m *machine) bool { return !m.dead && len(m.local) > 0 }) {
		p.run(frame)
	}
	// One that the host has yet to hear from, or that never saw the match begin, is rightly refused.
	survivors := slices.DeleteFunc(slices.Clone(p.machines[1:]), func(m *machine) bool {
		return m.dead || !p.host().started || p.host().find(m.id) != nil && p.host().find(m.id).stage < joining
	})
	p.finish(survivors...)

	host := p.machines[0]
	for id, numbers := range host.commands {
		for i, n := range numbers {
			if n != uint32(i) {
				t.Fatalf("the commands of machine %d came as %v", id, numbers)
			}
		}
	}
	count(&seen.rollbacks, host.restores > 2)
	count(&seen.stalls, host.Status().Stalls > 0)
	count(&seen.departures, len(host.present) > 0 && slices.ContainsFunc(host.present, func(s seats) bool { return s&^host.present[len(host.present)-1] != 0 }))
	count(&seen.lateJoins, slices.ContainsFunc(survivors, func(m *machine) bool { return m.Session.(*Guest).first > 0 }))
}

func leave(m *machine, sayingSo bool) {
	m.dead = true
	if sayingSo {
		m.Drop(0, "")
	}
}

func checkLimits(p *party, rules Rules) {
	for _, m := range p.machines {
		s := m.Status()
		if s.Step-s.Settled > int64(rules.Prediction) || s.Rollback > rules.Prediction+snapshotGap-1 {
			p.Fatalf("machine %d is at %+v, under %+v", m.id, s, rules)
		}
		if m.id > 0 && rules.Prediction == 0 && m.restores > 0 {
			p.Fatalf("machine %d rolled back in lockstep", m.id)
		}
	}
}
