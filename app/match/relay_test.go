package match_test

import (
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A relay stands between one guest and the host, on this machine. Each way it adds 150 ms, give or take
// 30, which also reorders; it loses a tenth of the packets, and repeats a twentieth.
type relay struct {
	address  string
	up, down meter
}

// A meter counts what one side sends, with the headers of IPv4 and UDP.
type meter struct {
	lock        sync.Mutex
	bytes       int
	first, last time.Time
}

func (m *meter) add(n int) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.bytes, m.last = m.bytes+n+28, time.Now()
	if m.first.IsZero() {
		m.first = m.last
	}
}

func (m *meter) perSecond() float64 {
	m.lock.Lock()
	defer m.lock.Unlock()
	return float64(m.bytes) / m.last.Sub(m.first).Seconds()
}

func newRelay(t *testing.T, host string, seed uint64) *relay {
	listen := func() *net.UDPConn {
		socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
		must(t, err)
		t.Cleanup(func() { socket.Close() })
		return socket
	}
	front, back := listen(), listen()
	hostAddress, err := net.ResolveUDPAddr("udp4", host)
	must(t, err)
	var guest, server atomic.Pointer[net.UDPAddr]
	server.Store(hostAddress)
	r := &relay{address: front.LocalAddr().String()}
	go forward(front, back, &guest, &server, &r.up, rand.New(rand.NewPCG(seed, 1)))
	go forward(back, front, &server, &guest, &r.down, rand.New(rand.NewPCG(seed, 2)))
	return r
}

func forward(in, out *net.UDPConn, sender, receiver *atomic.Pointer[net.UDPAddr], count *meter, random *rand.Rand) {
	buffer := make([]byte, 2048)
	for {
		n, from, err := in.ReadFromUDP(buffer)
		if err != nil {
			return
		}
		sender.CompareAndSwap(nil, from)
		count.add(n)
		packet, copies := slices.Clone(buffer[:n]), 1
		switch roll := random.IntN(100); {
		case roll < 10:
			copies = 0
		case roll < 15:
			copies = 2
		}
		for range copies {
			delay := 120*time.Millisecond + time.Duration(random.Int64N(int64(60*time.Millisecond)))
			time.AfterFunc(delay, func() { _, _ = out.WriteToUDP(packet, receiver.Load()) })
		}
	}
}
