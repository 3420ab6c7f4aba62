// Package savefile writes and reads the body of a save, which docs/formats.md describes.
package savefile

import (
	"math"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// How a save marks each type.
const (
	markShared       = 1 << iota // one value per table
	markPresentation             // a resource that a program without the type may skip
	markNoData                   // only which entities have it
)

// Loading may take budgetBase bytes of memory, plus budgetPerByte for each byte of the save. That
// keeps a small damaged or hostile file from asking for gigabytes.
const (
	budgetBase    = 64 << 20
	budgetPerByte = 1024
	// tableCost is the bytes that a table is charged for each of its components, beside their rows.
	tableCost = 256
)

func budget(bytes int) int64 { return budgetBase + budgetPerByte*int64(bytes) }

// Summary is the start of a save, which can be read without a world.
type Summary struct {
	Note     string
	Tick     int64
	Entities int
}

// ReadSummary returns the summary, and the rest of the body for [Read].
func ReadSummary(body []byte) (s Summary, rest []byte, err error) {
	d := schema.Decoder{Bytes: body}
	s = Summary{Note: d.Text(), Tick: int64(d.Varint(math.MaxInt64)), Entities: d.Count()}
	return s, d.Bytes, d.Err
}

// World is what a save holds beside the store.
type World struct {
	TickRate int
	// Core points to the world's own state, which is a value of CoreType.
	Core     raw.Pointer
	CoreType *schema.Type
	// Events are those that some tick has yet to read.
	Events  map[*storage.Component]storage.Values
	Systems []System
}

// System is the state of one system.
type System struct {
	Name    string
	Enabled bool
	Ran     History
	Unread  []Unread
}

// History holds the stamps of a system's past runs.
type History struct {
	Last   storage.Stamp
	ByTick [storage.MaxPeriod]storage.Stamp // by the tick's low bits
}

// Unread says how many of the latest events of one type a system has yet to read.
type Unread struct {
	Event *storage.Component
	Count int
}
