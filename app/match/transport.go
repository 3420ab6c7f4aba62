package match

// A Transport connects a host with its guests. It decides who may connect, and keeps what they say
// private. It numbers the peers, never using a number twice; a guest's host is peer 0.
//
// A match calls it from the app's goroutine, so no method but Close may wait for the network.
type Transport interface {
	// Send sends up to 1,100 bytes, which may be lost, repeated or overtaken. It must not keep data.
	Send(peer int, data []byte)
	// SendFile sends data of any size, whole and once. It may keep data.
	SendFile(peer int, data []byte)
	// Receive returns the next packet, or false if none is waiting. The caller may keep a file; other
	// data need only last until the next call.
	Receive() (Packet, bool)
	// Drop ends a connection, and tries to tell the peer the reason. That is empty if nothing is wrong.
	Drop(peer int, reason string)
	// Close drops every peer, and stops listening.
	Close() error
}

// A Packet is something that has come from a peer.
type Packet struct {
	Peer int
	Kind PacketKind
	Data []byte
}

// PacketKind says what a [Packet] is.
type PacketKind int

// The kinds of packet.
const (
	Datagram PacketKind = iota // what was given to Send
	File                       // what was given to SendFile
	Opened                     // a guest has connected; this comes before its other packets
	Closed                     // the connection has ended; Data is the reason
)
