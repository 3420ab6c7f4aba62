package flow

import (
	"image"
	"slices"

	"example.com/throng/sim/tile"
)

// A Field keeps a chart up to date, a little at a time. It is plain data, so it can be stored between any
// two turns of work. Each new chart is drafted beside the last, from the map and the goal as they were
// when it was begun: changes wait for the next, so that no stream of them can keep one from being finished.
type Field struct {
	Chart   Chart  // the last that was finished
	Edition uint32 // how many have been

	source  tile.Map // what the newest costs come from
	draft   Chart
	stage   stage
	afresh  bool              // the draft makes no use of the chart's distances
	parts   []image.Rectangle // still to be surveyed
	stack   []Node            // nodes that a repair has yet to inspect, or the edge of a flood fill
	touched []Node            // whose distances a repair may have to lower
	front   front
	cursor  int  // how far the search for regions that are cut off has come
	nearest Node // to the goal, in the region being flooded
}

// A stage is a step in drafting a chart. Saves hold these numbers.
type stage uint8

const (
	idle      stage = iota
	surveying       // read costs from the map
	starting        // reset the distances, or copy the chart's
	raising         // forget the distances that a change has made too low
	reseeding       // offer those nodes what their neighbours can
	lowering        // spread distances from the goal
	flooding        // find the regions that are cut off
	finishing       // spread distances in those
)

// The unit of a budget is the time that it takes to settle one node, that is, to give it its final
// distance. The first three are how many nodes each lighter pass handles in one unit. The last is how
// many units it costs to inspect one node in a repair.
const (
	surveyedPerUnit = 8
	sweptPerUnit    = 32
	floodedPerUnit  = 2
	unitsPerSuspect = 2
)

// Scratch is memory that any field may use during a turn of work.
type Scratch struct {
	costReader
	bucketQueue
}

// Busy reports whether a chart is being drafted.
func (f *Field) Busy() bool { return f.stage != idle }

// Want begins a new chart, unless the field is busy, or its chart is the one asked for.
func (f *Field) Want(m tile.Map, l Lattice, goal image.Point) {
	alike := f.Edition > 0 && l == f.Chart.Lattice
	if f.Busy() || alike && goal == f.Chart.Goal && m.ImmutableDigest() == f.source.ImmutableDigest() {
		return
	}
	d := &f.draft
	d.Lattice, d.Goal = l, goal
	if alike {
		d.cost = append(d.cost, f.Chart.cost...)
		f.listChanges(m)
	} else {
		d.cost = slices.Grow(d.cost, l.nodes())[:l.nodes()]
		fill(d.cost, wall)
		for y := l.Area.Min.Y &^ (tile.BlockSize - 1); y < l.Area.Max.Y; y += tile.BlockSize {
			f.parts = append(f.parts, image.Rect(l.Area.Min.X, y, l.Area.Max.X, y+tile.BlockSize).Intersect(l.Area))
		}
	}
	f.source, f.stage, f.afresh = m, surveying, !alike || goal != f.Chart.Goal
}

func (f *Field) listChanges(m tile.Map) {
	for _, block := range m.Changes(f.source) {
		cells := image.Rectangle{block, block.Add(image.Pt(1, 1))}
		cells.Min, cells.Max = cells.Min.Mul(tile.BlockSize), cells.Max.Mul(tile.BlockSize)
		if cells.Overlaps(f.draft.Area) {
			f.parts = append(f.parts, f.draft.covering(cells))
		}
	}
}

// Work goes on with the draft for about as long as it takes to settle budget nodes. The chart that it
// comes to does not depend on the budget.
func (f *Field) Work(s *Scratch, budget int) {
	for budget > 0 && f.Busy() {
		switch f.stage {
		case surveying:
			budget = f.survey(&s.costReader, budget)
		case starting:
			budget = f.start(budget)
		case raising:
			budget = f.raise(budget)
		case reseeding:
			budget = f.reseed(budget)
		case lowering:
			budget = s.spread(&f.draft, &f.front, budget)
			if f.front.empty() {
				f.stage = flooding
			}
		case flooding:
			budget = f.flood(budget)
		default:
			budget = s.spread(&f.draft, &f.front, budget)
			if f.front.empty() {
				f.Chart, f.draft = f.draft, f.Chart
				f.Edition++
				f.becomeIdle()
			}
		}
	}
}

// becomeIdle empties the draft, so that it is neither hashed nor saved, but keeps its memory.
func (f *Field) becomeIdle() {
	f.draft = Chart{cost: f.draft.cost[:0], dist: f.draft.dist[:0]}
	f.stage, f.cursor = idle, 0
}

func (f *Field) survey(s *costReader, budget int) int {
	d := &f.draft
	for budget > 0 && len(f.parts) > 0 {
		part := pop(&f.parts)
		costs, stride := s.read(f.source, &d.Lattice, part)
		for y := range part.Dy() {
			first, row := d.node(part.Min.Add(image.Pt(0, y))), costs[y*stride:][:part.Dx()]
			if !f.afresh {
				f.suspectChanges(first, row)
			}
			copy(d.cost[first:], row)
		}
		budget -= len(costs)/surveyedPerUnit + 1
	}
	if len(f.parts) > 0 {
		return budget
	}
	d.root, f.stage = d.findRoot(), starting
	if d.root != f.Chart.root {
		f.startAfresh()
	} else if !f.afresh && len(f.touched) == 0 {
		f.becomeIdle() // tiles have changed, but no cost has
	}
	return budget
}

func (f *Field) startAfresh() {
	f.afresh, f.stack, f.touched, f.draft.dist = true, f.stack[:0], f.touched[:0], f.draft.dist[:0]
}

func (f *Field) start(budget int) int {
	d := &f.draft
	from := len(d.dist)
	to := from + min(len(d.cost)-from, min(budget, MaxCells)*sweptPerUnit)
	d.dist = slices.Grow(d.dist, len(d.cost)-from)[:to]
	if f.afresh {
		resetDistances(d.dist[from:], d.cost[from:to])
	} else {
		copy(d.dist[from:], f.Chart.dist[from:to])
	}
	switch {
	case to < len(d.cost):
	case f.afresh:
		if d.root != 0 {
			f.front.seeds = append(f.front.seeds, entry{d.root, 0})
		}
		f.stage = lowering
	default:
		f.beginRepair()
	}
	return budget - (to-from)/sweptPerUnit
}

// flood seeds each region that no search has reached, at its node nearest to the goal.
func (f *Field) flood(budget int) int {
	d := &f.draft
	edges, left := d.edges(), min(budget, MaxCells)*sweptPerUnit
	for left > 0 {
		if len(f.stack) > 0 {
			n := pop(&f.stack)
			if d.nearer(n, f.nearest, d.Goal) {
				f.nearest = n
			}
			for _, e := range edges[:4] { // a diagonal joins nothing that these do not
				f.floodNode(n + e.to)
			}
			left -= sweptPerUnit / floodedPerUnit
			continue
		}
		if f.nearest != 0 {
			f.front.seeds = append(f.front.seeds, entry{f.nearest, cutOff})
			f.nearest = 0
		}
		ahead := d.dist[f.cursor:min(len(d.dist), f.cursor+left)]
		if len(ahead) == 0 {
			f.stage = finishing
			break
		}
		passed := slices.Index(ahead, unreached)
		if passed < 0 {
			passed = len(ahead)
		} else {
			f.floodNode(Node(f.cursor + passed))
		}
		f.cursor, left = f.cursor+passed, left-passed
	}
	return left / sweptPerUnit
}

func (f *Field) floodNode(n Node) {
	if f.draft.dist[n] == unreached {
		f.draft.dist[n] = flooded
		f.stack = append(f.stack, n)
	}
}
