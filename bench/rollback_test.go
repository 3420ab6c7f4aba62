package bench

import (
	"slices"
	"testing"

	"example.com/throng/app/match"
	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

// BenchmarkRollback is one step of a real match in Frame's world, on which a late input arrives. The
// host goes back 8 ticks and runs them again, and then runs the tick that was due: 9 in all, with the
// snapshots and hashes that fall among them. The guest's work, and the host's other steps, are not timed.
func BenchmarkRollback(b *testing.B) {
	const depth, warmUp = 8, 400 // frames, in which the match takes all the snapshots that it will reuse
	atSizes(b, func(b *testing.B, n int) {
		host, guest, frame := frameApp(b, n), frameApp(b, n), 0
		down, up := &slowLink{frame: &frame}, &slowLink{frame: &frame}
		down.peer, up.peer = up, down
		down.inbox = []lateParcel{{Packet: match.Packet{Kind: match.Opened}}}
		arche.Resource[input.Bindings](host.World).Bind("fire", input.KeySpace)
		arche.Resource[input.Bindings](guest.World).Bind("fire", input.KeySpace)
		config := match.Config{Game: "frame", Prediction: depth, WaitFor: 2}
		hosting, err := match.Host(host, down, config)
		if err != nil {
			b.Fatal(err)
		}
		visiting, err := match.Join(guest, up, config)
		if err != nil {
			b.Fatal(err)
		}
		latch := arche.Resource[input.Latch](guest.World)
		measure(b, n, func() {
			b.StopTimer()
			for timed := false; !timed; frame++ {
				latch.Set(input.KeySpace, 1) // a tap, which no guess foresees
				latch.Set(input.KeySpace, 0)
				guest.Step()
				s := hosting.Status()
				before, _ := host.World.StepsAndRestores()
				timed = s.Steps-s.Settled == depth && down.due() && frame > warmUp
				if timed {
					b.StartTimer()
				}
				host.Step()
				if after, _ := host.World.StepsAndRestores(); timed && after-before != depth+1 || visiting.Status().Over {
					b.Fatalf("the host ran %d steps from %+v; the guest is at %+v", after-before, s, visiting.Status())
				}
			}
		})
		for hosting.End(); !visiting.Status().Over; frame++ {
			host.Step()
			guest.Step()
		}
		if err := visiting.Status().Err; err != nil || host.World.Hash() != guest.World.Hash() {
			b.Fatal("the two ends differ: ", err)
		}
	}, 10_000)
}

// slowLink is one end of a transport between two apps, over which everything takes seven frames.
type slowLink struct {
	peer  *slowLink
	frame *int
	inbox []lateParcel
}

type lateParcel struct {
	match.Packet
	due int
}

func (l *slowLink) post(kind match.PacketKind, data []byte) {
	l.peer.inbox = append(l.peer.inbox, lateParcel{match.Packet{Kind: kind, Data: slices.Clone(data)}, *l.frame + 7})
}

func (l *slowLink) Send(_ int, data []byte)     { l.post(match.Datagram, data) }
func (l *slowLink) SendFile(_ int, data []byte) { l.post(match.File, data) }
func (l *slowLink) Drop(_ int, reason string)   { l.post(match.Closed, []byte(reason)) }
func (l *slowLink) Close() error                { return nil }
func (l *slowLink) due() bool                   { return len(l.inbox) > 0 && l.inbox[0].due <= *l.frame }

func (l *slowLink) Receive() (p match.Packet, ok bool) {
	if ok = l.due(); ok {
		p, l.inbox = l.inbox[0].Packet, l.inbox[1:]
	}
	return p, ok
}
