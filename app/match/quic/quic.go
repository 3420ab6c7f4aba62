// Package quic carries a match over QUIC, on UDP. Everything is encrypted, and only those who have the
// host's invitation can connect. Turns go in datagrams, and saves in streams.
package quic

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"example.com/throng/internal/message"
)

func connectionConfig() *quicgo.Config {
	return &quicgo.Config{
		EnableDatagrams:       true,
		MaxIncomingStreams:    -1,
		MaxIncomingUniStreams: -1,
		// A match has timeouts of its own, so these are only for a peer that is not in one yet.
		HandshakeIdleTimeout:    10 * time.Second,
		MaxIdleTimeout:          time.Minute,
		KeepAlivePeriod:         5 * time.Second,
		DisablePathMTUDiscovery: true,
	}
}

// Listen makes a host's transport, on exactly the given address: "127.0.0.1:7777" for this machine
// alone, one of its own addresses for that network, or "0.0.0.0:7777" for every IPv4 network. Port 0
// picks a free one. Each call makes a new [Transport.Invitation].
func Listen(address string) (*Transport, error) {
	t, err := listen(address)
	if err != nil {
		return nil, message.Errorf("quic: cannot listen on %q: %w", address, err)
	}
	return t, nil
}

func listen(address string) (*Transport, error) {
	local, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, err
	}
	if local.IP == nil {
		return nil, errors.New(`it does not say where; write "127.0.0.1:7777" for this machine alone, or "0.0.0.0:7777" for every network`)
	}
	invitation, key := newInvitation()
	secure, err := tlsConfig(key, fingerprint(publicOf(invitation.guestKey())))
	if err != nil {
		return nil, err
	}
	t, err := open(local, invitation)
	if err != nil {
		return nil, err
	}
	if t.listener, err = t.endpoint.Listen(secure, connectionConfig()); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	t.running.Go(t.accept)
	return t, nil
}

func (t *Transport) accept() {
	for id := 1; ; id++ {
		conn, err := t.listener.Accept(context.Background())
		if err != nil {
			return
		}
		t.add(id, conn)
	}
}

// Dial makes a guest's transport, to the host at an address such as "192.168.1.20:7777". It waits until
// that has answered, for ten seconds at most.
func Dial(ctx context.Context, address, invitation string) (*Transport, error) {
	t, err := dial(ctx, address, invitation)
	if errors.Is(err, errOtherKey) {
		err = errOtherKey
	}
	if err != nil {
		return nil, message.Errorf("quic: cannot reach %q: %w", address, err)
	}
	return t, nil
}

func dial(ctx context.Context, address, text string) (*Transport, error) {
	invitation, err := parseInvitation(text)
	if err != nil {
		return nil, err
	}
	secure, err := tlsConfig(invitation.guestKey(), invitation.fingerprint)
	if err != nil {
		return nil, err
	}
	// Dialling UDP sends nothing. It finds the one local address that leads to the host.
	route, err := new(net.Dialer).DialContext(ctx, "udp", address)
	if err != nil {
		return nil, err
	}
	local, remote := *route.LocalAddr().(*net.UDPAddr), route.RemoteAddr()
	local.Port = 0
	route.Close()
	t, err := open(&local, invitation)
	if err != nil {
		return nil, err
	}
	config := connectionConfig()
	config.MaxIncomingUniStreams = 1
	conn, err := t.endpoint.Dial(ctx, remote, secure, config)
	if err != nil {
		return nil, errors.Join(err, t.Close())
	}
	t.add(0, conn)
	return t, nil
}

func open(local *net.UDPAddr, invitation invitation) (*Transport, error) {
	network := "udp6" // plain "udp" would take 0.0.0.0 to mean IPv6 as well
	if local.IP.To4() != nil {
		network = "udp4"
	}
	socket, err := net.ListenUDP(network, local)
	if err != nil {
		return nil, err
	}
	return &Transport{invitation: invitation, endpoint: &quicgo.Transport{Conn: plainSocket{socket}}, peers: map[int]*peer{}}, nil
}

// plainSocket keeps quic-go from asking for megabytes of buffer, and from logging that it can't have
// them. A match needs a thousandth of that.
type plainSocket struct{ net.PacketConn }

func (plainSocket) SetReadBuffer(int) error  { return nil }
func (plainSocket) SetWriteBuffer(int) error { return nil }

// reasonOf returns the peer's own words, if it gave any.
func reasonOf(err error) string {
	if closed, ok := errors.AsType[*quicgo.ApplicationError](err); ok {
		return closed.ErrorMessage
	}
	if failed, ok := errors.AsType[*quicgo.TransportError](err); ok && failed.ErrorCode.IsCryptoError() {
		return errOtherKey.Error()
	}
	return fmt.Sprint("the connection was lost: ", err)
}
