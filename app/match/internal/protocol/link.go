package protocol

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/throng/internal/wire"
)

const (
	// sendGap is the least time between datagrams. Each costs more in headers than it carries, and is
	// acknowledged by the transport, so one a tick would pass 5 kB a second with nothing in it.
	sendGap = 32 * time.Millisecond
	// sendBudget is in bytes a second. It leaves 2 kB for the transport's acknowledgements. Large
	// datagrams are sent less often, which also repeats each turn fewer times.
	sendBudget = 2900
	// headerCost is what IPv4, UDP and QUIC add to a datagram, in bytes.
	headerCost = 56
	// maxPayload leaves room for the link's own header.
	maxPayload = MaxDatagram - 40
	// window is how many bytes past the last acknowledged one may be sent.
	window = 16 << 10
)

var errMalformed = errors.New("it sent a message that makes no sense")

// A link carries a stream of bytes each way. Every datagram repeats what has not been acknowledged, so
// a loss costs only the wait for the next datagram, and not a round trip.
type link struct {
	out    []byte // written, and not yet acknowledged
	acked  int64  // the place of out[0] in the stream
	cursor int64  // where the next datagram starts, while out is too long for one

	in       []byte // received in order, and not yet read
	received int64
	early    []earlyByte // what follows in, with gaps

	now, sentAt   time.Duration
	sendCredit    float64 // bytes that may be sent
	receiveCredit float64 // datagrams that may be received

	heard    bool
	heardAt  time.Duration // when the newest datagram came
	stamp    uint16        // its sender's clock, in milliseconds
	peerStep int64         // its sender's step
	rtt      time.Duration
}

type earlyByte struct {
	value byte
	known bool
}

func newLink() link { return link{sentAt: -sendGap, receiveCredit: datagramBurst} }

// elapse is told for how many players the link carries turns. A backlog gets a budget for each.
func (l *link) elapse(dt time.Duration, players int) {
	budget := float64(sendBudget)
	if len(l.out) > maxPayload/2 {
		budget *= float64(max(players, 1))
	}
	l.now += dt
	l.sendCredit = min(l.sendCredit+budget*dt.Seconds(), MaxDatagram)
	// What came during a long frame is read all at once, so the burst is on top of the frame's share.
	l.receiveCredit = min(l.receiveCredit, datagramBurst) + datagramRate*dt.Seconds()
}

func (l *link) due() bool { return l.now-l.sentAt >= sendGap && l.sendCredit >= 0 }

// appendDatagram appends the version; the places in both streams; the time and an echo of the peer's,
// for the round trip; the step; and a stretch of the stream.
func (l *link) appendDatagram(b []byte, step int64) []byte {
	limit := l.acked + int64(min(len(l.out), window))
	if len(l.out) <= maxPayload || l.cursor < l.acked || l.cursor >= limit {
		l.cursor = l.acked
	}
	end, echo := min(l.cursor+maxPayload, limit), uint16(0)
	if l.heard {
		echo = max(l.stamp+uint16((l.now-l.heardAt).Milliseconds()), 1) // 0 stands for none
	}
	b = appendNumbers(append(b, version), l.received, l.cursor, step)
	b = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(b, uint16(l.now.Milliseconds())), echo)
	b = append(b, l.out[l.cursor-l.acked:end-l.acked]...)
	l.cursor, l.sentAt = end, l.now
	l.sendCredit -= float64(len(b) + headerCost)
	return b
}

func (l *link) receive(datagram []byte) error {
	l.receiveCredit--
	switch {
	case l.receiveCredit < 0:
		return fmt.Errorf("it sent more than %d datagrams a second", datagramRate)
	case len(datagram) > MaxDatagram:
		return fmt.Errorf("it sent a datagram of %d bytes, and the limit is %d", len(datagram), MaxDatagram)
	case len(datagram) > 0 && datagram[0] != version:
		return fmt.Errorf("it is another build: it speaks version %d of the protocol, not %d", datagram[0], version)
	}
	r := wire.Reader{Data: datagram}
	r.Byte()
	ack, offset, step := number(&r, math.MaxInt64/2), number(&r, math.MaxInt64/2), number(&r, maxStep)
	stamp, echo := uint16(r.Fixed(2)), uint16(r.Fixed(2))
	if r.Failed() || ack > l.acked+int64(len(l.out)) || offset+int64(len(r.Data)) > l.received+window {
		return errMalformed
	}
	if ack > l.acked {
		l.out, l.acked = slices.Delete(l.out, 0, int(ack-l.acked)), ack
	}
	// Stamps wrap in a minute, so after a long silence any counts as the newest.
	if !l.heard || int16(stamp-l.stamp) > 0 || l.now-l.heardAt > 10*time.Second {
		l.heard, l.heardAt, l.stamp, l.peerStep = true, l.now, stamp, step
		l.measure(echo)
	}
	l.place(int(max(offset-l.received, -MaxDatagram)), r.Data)
	return nil
}

// measure smooths the round trip as TCP does (RFC 6298).
func (l *link) measure(echo uint16) {
	if echo == 0 {
		return
	}
	sample := time.Duration(max(int16(uint16(l.now.Milliseconds())-echo), 1)) * time.Millisecond
	if l.rtt == 0 {
		l.rtt = sample
	}
	l.rtt += (sample - l.rtt) / 8
}

// place takes bytes that start at the given distance from the next one that is due.
func (l *link) place(at int, data []byte) {
	if at < 0 {
		at, data = 0, data[min(-at, len(data)):]
	}
	for len(l.early) < at+len(data) {
		l.early = append(l.early, earlyByte{})
	}
	for i, value := range data {
		l.early[at+i] = earlyByte{value, true}
	}
	n := 0
	for ; n < len(l.early) && l.early[n].known; n++ {
		l.in = append(l.in, l.early[n].value)
	}
	l.early = slices.Delete(l.early, 0, n)
	l.received += int64(n)
}

func appendNumbers(b []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		b = binary.AppendUvarint(b, uint64(n))
	}
	return b
}

func number(r *wire.Reader, limit int64) int64 { return int64(r.Varint(uint64(limit))) }
