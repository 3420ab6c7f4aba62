package quic

import (
	"compress/flate"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	quicgo "github.com/quic-go/quic-go"

	"example.com/throng/app/match"
)

// maxFile is in bytes. A file is sent as its size, and then deflated.
const maxFile = 1 << 30

func checkSize(size uint64) error {
	if size > maxFile {
		return fmt.Errorf("the save has %d bytes, and the limit is 1 GiB", size)
	}
	return nil
}

func writeFile(conn *quicgo.Conn, data []byte) error {
	if err := checkSize(uint64(len(data))); err != nil {
		return err
	}
	stream, err := conn.OpenUniStreamSync(conn.Context())
	if err != nil {
		return err
	}
	if err = binary.Write(stream, binary.LittleEndian, uint64(len(data))); err != nil {
		return err
	}
	packed, _ := flate.NewWriter(stream, flate.BestSpeed) // the level is a valid one
	_, err = packed.Write(data)
	return errors.Join(err, packed.Close(), stream.Close())
}

func (t *Transport) readFiles(id int, conn *quicgo.Conn) {
	for {
		stream, err := conn.AcceptUniStream(context.Background())
		if err != nil {
			return
		}
		data, err := readFile(stream)
		if err != nil {
			endOn(conn, err)
			return
		}
		t.deliver(match.Packet{Peer: id, Kind: match.File, Data: data})
	}
}

// readFile takes memory only as the data comes.
func readFile(stream io.Reader) ([]byte, error) {
	var size uint64
	if err := binary.Read(stream, binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	if err := checkSize(size); err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(stream), int64(size)+1))
	if err != nil {
		return nil, err
	}
	// Only a stream that has been read to its end makes room for the next.
	if _, err = io.ReadFull(stream, make([]byte, 1)); !errors.Is(err, io.EOF) || uint64(len(data)) != size {
		return nil, errors.New("the save is not of the size that was announced")
	}
	return data, nil
}
