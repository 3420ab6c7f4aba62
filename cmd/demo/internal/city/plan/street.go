package plan

import "example.com/throng/sim/geom"

// A street has two lanes each way, and drives on the right. These are distances from its middle.
const (
	ThroughLane = 1.7 // goes straight on
	KerbLane    = 4.9 // turns right at every junction, so it crosses no other lane
)

const (
	// StopLine is how far before the middle of a junction traffic waits.
	StopLine = 12
	// Outskirts is how far beyond the last junction through traffic turns back.
	Outskirts = 34
)

// KerbLoop returns the lane that circles the block.
func (b *Block) KerbLoop() Loop {
	const half = Pitch/2 - KerbLane
	return Loop{b.Center, geom.XY(half, half), 9}
}

// Avenues returns how many through routes there are: one round each row of blocks, and each column.
func (p Plan) Avenues() int { return p.Rows + p.Columns }

// Avenue returns a through route, which crosses the city and comes back by the next street.
func (p Plan) Avenue(i int) Loop {
	const across, radius = Pitch/2 - ThroughLane, 20
	half := p.Size().Scale(0.5)
	if i < p.Rows {
		return Loop{geom.XY(half.X, center(0, i).Y), geom.XY(half.X+Outskirts, across), radius}
	}
	return Loop{geom.XY(center(i-p.Rows, 0).X, half.Y), geom.XY(across, half.Y+Outskirts), radius}
}

// A Signal is the traffic light that faces one direction of one junction.
type Signal struct {
	Column, Row int  // of the junction, which is at the top left of the block with these
	Across      bool // it is for traffic that goes east or west
}

// SignalAhead returns the next signal for a car with the given heading, and the distance to its stop
// line, which is negative once that is passed. There is none for a car that is leaving town.
func (p Plan) SignalAhead(at, heading geom.Vec3) (s Signal, distance float32, found bool) {
	along := geom.XY(0, sign(heading.Y))
	s.Across = geom.Abs(heading.X) > geom.Abs(heading.Y)
	if s.Across {
		along = geom.XY(sign(heading.X), 0)
	}
	s.Column, s.Row = Cell(at.Add(along.Add(geom.XY(1, 1)).Scale(Pitch / 2)))
	gap := geom.XY(float32(s.Column*Pitch), float32(s.Row*Pitch)).Sub(at)
	onStreet := geom.Abs(gap.Dot(RightOf(along))) < StopLine
	found = onStreet && s.Column >= 0 && s.Column <= p.Columns && s.Row >= 0 && s.Row <= p.Rows
	return s, gap.Dot(along) - StopLine, found
}

// Green reports whether traffic may pass on a tick. The two directions take turns, with a pause
// between in which the junction empties, and neighbours are out of step.
func (s Signal) Green(tick int64) bool {
	const green, pause = 8 * 60, 3 * 60
	const turn = green + pause
	tick += int64(s.Column+s.Row) * turn * 3 / 5
	if s.Across {
		tick += turn
	}
	return tick%(2*turn) < green
}

func sign(x float32) float32 {
	if x < 0 {
		return -1
	}
	return 1
}
