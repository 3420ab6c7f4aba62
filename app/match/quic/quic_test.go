package quic

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/throng/app/match"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %q", err, words)
	}
}

func newHost(t *testing.T) *Transport {
	host, err := Listen("127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { must(t, host.Close()) })
	return host
}

func newGuest(t *testing.T, address, invitation string) *Transport {
	guest, err := Dial(t.Context(), address, invitation)
	must(t, err)
	t.Cleanup(func() { must(t, guest.Close()) })
	return guest
}

// await returns the next packet of a kind. It calls meanwhile until then, since datagrams may be lost.
func await(t *testing.T, from *Transport, kind match.PacketKind, meanwhile func()) match.Packet {
	t.Helper()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(time.Millisecond) {
		for p, ok := from.Receive(); ok; p, ok = from.Receive() {
			if p.Kind == kind {
				return p
			}
		}
		if meanwhile != nil {
			meanwhile()
		}
	}
	t.Fatalf("no packet of kind %d came", kind)
	return match.Packet{}
}

// tap passes packets between one guest and the host, and returns all that it has seen.
func tap(t *testing.T, host *Transport) (address string, seen func() []byte, cut func()) {
	socket, err := net.ListenPacket("udp4", "127.0.0.1:0")
	must(t, err)
	cut = func() { socket.Close() }
	t.Cleanup(cut)
	var lock sync.Mutex
	var all []byte
	go func() {
		var guest net.Addr
		for buffer := make([]byte, 2048); ; {
			n, from, err := socket.ReadFrom(buffer)
			if err != nil {
				return
			}
			to := guest
			if from.String() != host.Address() {
				guest, to = from, host.endpoint.Conn.LocalAddr()
			}
			lock.Lock()
			all = append(all, buffer[:n]...)
			lock.Unlock()
			_, _ = socket.WriteTo(buffer[:n], to)
		}
	}()
	return socket.LocalAddr().String(), func() []byte {
		lock.Lock()
		defer lock.Unlock()
		return all
	}, cut
}

func TestDatagramsFilesAndReasonsArriveAndCannotBeReadOnTheWay(t *testing.T) {
	host := newHost(t)
	address, seen, _ := tap(t, host)
	guest := newGuest(t, address, " "+strings.ToUpper(host.Invitation())+"\r\n")
	id := await(t, host, match.Opened, nil).Peer

	datagram, file := bytes.Repeat([]byte("a private word "), 80)[:1100], make([]byte, 300_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(file)
	up := await(t, host, match.Datagram, func() { guest.Send(0, datagram) })
	down := await(t, guest, match.Datagram, func() { host.Send(id, datagram) })
	if !bytes.Equal(up.Data, datagram) || !bytes.Equal(down.Data, datagram) || up.Peer != id || down.Peer != 0 {
		t.Errorf("got %v and %v", up, down)
	}
	for range 2 {
		host.SendFile(id, file)
		if !bytes.Equal(await(t, guest, match.File, nil).Data, file) {
			t.Error("the file differs")
		}
	}
	host.Drop(id, "for a reason"+strings.Repeat("…", 1000))
	if reason := await(t, guest, match.Closed, nil).Data; !bytes.HasPrefix(reason, []byte("for a reason…")) {
		t.Errorf("the reason is %q", reason)
	}
	wire := seen()
	if len(wire) < len(file) || bytes.Contains(wire, datagram[:15]) || bytes.Contains(wire, file[1000:1016]) || bytes.Contains(wire, []byte("for a reason")) {
		t.Errorf("something can be read in the %d bytes that passed", len(wire))
	}
}

func TestOnlyThoseWithTheInvitationGetIn(t *testing.T) {
	host := newHost(t)
	_, err := Dial(t.Context(), host.Address(), newHost(t).Invitation())
	wantError(t, err, "the invitation is not this host's")
	_, err = Dial(t.Context(), host.Address(), host.Invitation()[1:])
	wantError(t, err, "52 letters and digits")

	// Anyone can learn the fingerprint. TLS has this guest finish before the host has checked it.
	guessed := invitation{fingerprint: host.invitation.fingerprint}
	stranger, err := Dial(t.Context(), host.Address(), guessed.String())
	if err == nil {
		defer stranger.Close()
		reason := await(t, stranger, match.Closed, func() { stranger.Send(0, []byte("let me in")) }).Data
		if string(reason) != errOtherKey.Error() {
			t.Errorf("the reason is %q", reason)
		}
	}
	newGuest(t, host.Address(), host.Invitation())
	if first := await(t, host, match.Opened, nil); first.Peer != 1 {
		t.Errorf("the invited guest is number %d", first.Peer)
	}
	if p, ok := host.Receive(); ok {
		t.Errorf("another got in: %+v", p)
	}
}

func TestHostListensOnlyWhereItIsTold(t *testing.T) {
	host := newHost(t)
	guest := newGuest(t, host.Address(), host.Invitation())
	if !strings.HasPrefix(host.Address(), "127.0.0.1:") || !strings.HasPrefix(guest.Address(), "127.0.0.1:") {
		t.Errorf("they are on %s and %s", host.Address(), guest.Address())
	}
	for address, words := range map[string]string{"": "does not say where", ":0": "does not say where", "127.0.0.1": "missing port", host.Address(): "cannot listen"} {
		_, err := Listen(address)
		wantError(t, err, words)
	}
}

func TestGuestThatFloodsTakesLittleMemoryAndSendNeverWaits(t *testing.T) {
	host := newHost(t)
	address, _, cut := tap(t, host)
	newGuest(t, address, host.Invitation())
	id := await(t, host, match.Opened, nil).Peer
	for range 3 * maxWaiting {
		host.deliver(match.Packet{Peer: id})
	}
	waiting := 0
	for _, ok := host.Receive(); ok; _, ok = host.Receive() {
		waiting++
	}
	if waiting != maxWaiting {
		t.Errorf("%d datagrams waited", waiting)
	}
	cut() // nothing is acknowledged from now on
	for range 100_000 {
		host.Send(id, make([]byte, 8))
	}
}

func TestFileOfAFalseSizeIsRefused(t *testing.T) {
	const empty = "\x03\x00" // deflated
	for words, size := range map[string]uint64{"the limit is 1 GiB": maxFile + 1, "not of the size": maxFile} {
		_, err := readFile(bytes.NewReader(append(binary.LittleEndian.AppendUint64(nil, size), empty...)))
		wantError(t, err, words)
	}
}
