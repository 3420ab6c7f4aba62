package quic

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	quicgo "github.com/quic-go/quic-go"

	"example.com/throng/app/match"
)

const (
	// maxWaiting is how many of a peer's datagrams wait for the game to read them: eight seconds' worth.
	// Later ones are lost, and cost the others nothing.
	maxWaiting = 256
	// maxUnsent is how many wait for the network. Each repeats the last, so a longer queue only adds delay.
	maxUnsent = 2
	// maxReason fits the packet that closes a connection.
	maxReason = 1000
)

// Transport is a [match.Transport]. Make one with [Listen] or [Dial].
type Transport struct {
	invitation invitation
	endpoint   *quicgo.Transport
	listener   *quicgo.Listener // nil for a guest
	running    sync.WaitGroup

	lock   sync.Mutex
	peers  map[int]*peer
	inbox  []match.Packet
	closed bool
}

type peer struct {
	conn    *quicgo.Conn
	unsent  chan []byte
	waiting int
}

// Address returns the address and port that the transport uses.
func (t *Transport) Address() string { return t.endpoint.Conn.LocalAddr().String() }

// Invitation returns the text that a guest gives to [Dial]. Whoever has it can join.
func (t *Transport) Invitation() string { return t.invitation.String() }

func (t *Transport) add(id int, conn *quicgo.Conn) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.closed {
		t.hangUp(conn, "")
		return
	}
	p := &peer{conn: conn, unsent: make(chan []byte, maxUnsent)}
	t.peers[id] = p
	t.inbox = append(t.inbox, match.Packet{Peer: id, Kind: match.Opened})
	t.running.Go(p.write)
	t.running.Go(func() { t.read(id, conn) })
	if t.listener == nil {
		t.running.Go(func() { t.readFiles(id, conn) })
	}
}

// write has a goroutine to itself, because SendDatagram waits when the network is slow.
func (p *peer) write() {
	for {
		select {
		case data := <-p.unsent:
			_ = p.conn.SendDatagram(data) // as good as lost, and the reader learns if the connection is
		case <-p.conn.Context().Done():
			return
		}
	}
}

func (t *Transport) read(id int, conn *quicgo.Conn) {
	for {
		data, err := conn.ReceiveDatagram(context.Background())
		if err != nil {
			t.deliver(match.Packet{Peer: id, Kind: match.Closed, Data: []byte(reasonOf(err))})
			return
		}
		t.deliver(match.Packet{Peer: id, Data: data})
	}
}

func (t *Transport) deliver(packet match.Packet) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if p := t.peers[packet.Peer]; p != nil && (p.waiting < maxWaiting || packet.Kind != match.Datagram) {
		p.waiting++
		t.inbox = append(t.inbox, packet)
	}
}

// Receive implements [match.Transport].
func (t *Transport) Receive() (match.Packet, bool) {
	t.lock.Lock()
	defer t.lock.Unlock()
	for len(t.inbox) > 0 {
		packet := t.inbox[0]
		t.inbox = slices.Delete(t.inbox, 0, 1)
		p := t.peers[packet.Peer]
		switch {
		case p == nil:
			continue
		case packet.Kind == match.Closed:
			delete(t.peers, packet.Peer)
		case packet.Kind != match.Opened:
			p.waiting--
		}
		return packet, true
	}
	return match.Packet{}, false
}

// Send implements [match.Transport].
func (t *Transport) Send(peer int, data []byte) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if p := t.peers[peer]; p != nil && len(p.unsent) < maxUnsent {
		p.unsent <- slices.Clone(data)
	}
}

// SendFile implements [match.Transport]. Only a host may send one, of up to 1 GiB.
func (t *Transport) SendFile(peer int, data []byte) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if p := t.peers[peer]; p != nil {
		t.running.Go(func() { endOn(p.conn, writeFile(p.conn, data)) })
	}
}

// endOn closes a connection if there is an error, which both sides then hear of as the reason.
func endOn(conn *quicgo.Conn, err error) {
	if err != nil {
		_ = conn.CloseWithError(0, err.Error()) // it never fails
	}
}

// Drop implements [match.Transport].
func (t *Transport) Drop(peer int, reason string) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if p := t.peers[peer]; p != nil {
		delete(t.peers, peer)
		t.hangUp(p.conn, reason)
	}
}

func (t *Transport) hangUp(conn *quicgo.Conn, reason string) {
	reason = strings.ToValidUTF8(reason[:min(len(reason), maxReason)], "")
	t.running.Go(func() { _ = conn.CloseWithError(0, reason) })
}

// Close implements [match.Transport]. Closing twice does nothing.
func (t *Transport) Close() error {
	t.lock.Lock()
	again := t.closed
	for _, p := range t.peers {
		t.hangUp(p.conn, "")
	}
	t.closed, t.peers, t.inbox = true, nil, nil
	t.lock.Unlock()
	if again {
		return nil
	}
	var err error
	if t.listener != nil {
		err = t.listener.Close()
	}
	t.running.Wait()
	return errors.Join(err, t.endpoint.Close(), t.endpoint.Conn.Close())
}
