package flow

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// A level is a random map in which a tile's id is its cost, and a body to take over it.
type level struct {
	rng     *rand.Rand
	m       tile.Map
	lattice Lattice
	grid    tile.Grid
	half    geom.Vec2
	dearest int
}

func newLevel(t testing.TB, seed uint64, side int) *level {
	rng := rand.New(rand.NewPCG(seed, 1))
	l := &level{rng: rng, dearest: []int{1, 4, 254}[rng.IntN(3)]}
	l.grid = tile.Grid{Origin: geom.XY(-30, 70), CellSize: []geom.Vec2{{X: 16, Y: 16}, {X: 1, Y: 1}, {X: 32, Y: 8}, {X: 10, Y: 15}}[rng.IntN(4)]}
	radius := min(l.grid.CellSize.X, l.grid.CellSize.Y) * []float32{0, 0.3, 0.5, 0.8, 1.4}[rng.IntN(5)]
	l.half = geom.Vec2{X: radius, Y: radius}
	kinds := make([]tile.Kind, 256)
	for id := range kinds {
		kinds[id].Cost = uint8(id)
	}
	area, span := image.Rect(0, 0, 3+rng.IntN(side), 3+rng.IntN(side)).Add(image.Pt(rng.IntN(60)-40, rng.IntN(60)-40)), Span(l.half, l.grid.CellSize)
	var err error
	if l.m, err = tile.New(tile.Spec{CellSize: l.grid.CellSize, Layers: make([]tile.Layer, 1), Kinds: kinds}); err != nil {
		t.Fatal(err)
	}
	if l.lattice, err = NewLattice(area, l.grid.CellSize, span); err != nil {
		t.Fatal(err)
	}
	cells, walls := make([]tile.Cell, area.Dx()*area.Dy()), rng.Float64()*0.45/float64(span.X*span.Y)
	for i := range cells {
		cells[i] = l.ground(walls)
	}
	l.m.Write(0, area, cells)
	return l
}

func (l *level) ground(walls float64) tile.Cell {
	if l.rng.Float64() < walls {
		return wall
	}
	return tile.Cell(1 + l.rng.IntN(l.dearest))
}

// anyCell may lie just outside.
func (l *level) anyCell() image.Point {
	area := l.lattice.Area.Inset(-1)
	return area.Min.Add(image.Pt(l.rng.IntN(area.Dx()), l.rng.IntN(area.Dy())))
}

func (l *level) anyPoint() geom.Vec2 {
	box := l.grid.Box(l.anyCell())
	return box.Min.Add(box.Size().Mul(geom.XY(l.rng.Float32(), l.rng.Float32()))).Vec2()
}

// plainCosts looks at every cell under every node.
func (l *level) plainCosts() []uint8 {
	la := &l.lattice
	costs := make([]uint8, la.nodes())
	for n := range costs {
		for i := range la.Span.X * la.Span.Y {
			cell := la.place(Node(n)).Add(la.corner()).Add(image.Pt(i%la.Span.X, i/la.Span.X))
			costs[n] = max(costs[n], uint8(l.m.At(0, cell)))
			if !cell.In(la.Area) {
				costs[n] = wall
			}
		}
	}
	return costs
}

// plainDijkstra returns the distances from one node, with -1 for no way.
func (l *level) plainDijkstra(costs []uint8, from Node) []int {
	dist, stride := slices.Repeat([]int{-1}, len(costs)), l.lattice.stride()
	cell := l.grid.CellSize
	dist[from] = 0
	for open := []int{int(from)}; len(open) > 0; {
		n := slices.MinFunc(open, func(a, b int) int { return dist[a] - dist[b] })
		open = slices.DeleteFunc(open, func(m int) bool { return m == n })
		for i := range 9 {
			dx, dy := i%3-1, i/3-1
			next := n + dy*stride + dx
			if costs[next] == wall || costs[n+dx] == wall || costs[n+dy*stride] == wall {
				continue
			}
			length := math.Hypot(float64(dx)*float64(cell.X), float64(dy)*float64(cell.Y)) / float64(min(cell.X, cell.Y))
			d := dist[n] + int(math.Round(length*side))*(int(costs[n])+int(costs[next]))
			if dist[next] < 0 {
				dist[next], open = d, append(open, next)
			}
			dist[next] = min(dist[next], d)
		}
	}
	return dist
}

// plainEnd returns where the way from a node should end, and whether that is at the goal.
func (l *level) plainEnd(costs []uint8, from Node, goal image.Point) (end Node, reaches bool) {
	la, root := &l.lattice, Node(0)
	gap := func(n Node) float64 {
		at := la.place(n).Add(la.corner()).Sub(goal)
		x, y := (float64(at.X)+float64(la.Span.X-1)/2)*float64(la.Across), (float64(at.Y)+float64(la.Span.Y-1)/2)*float64(la.Down)
		return x*x + y*y
	}
	dist := l.plainDijkstra(costs, from)
	for n := range Node(len(costs)) {
		if dist[n] >= 0 && (end == 0 || gap(n) < gap(end)) {
			end = n
		}
		covers := goal.In(image.Rectangle{Max: la.Span}.Add(la.place(n)).Add(la.corner()))
		if covers && costs[n] != wall && (root == 0 || gap(n) < gap(root)) {
			root = n
		}
	}
	if root != 0 && dist[root] >= 0 {
		return root, true
	}
	return end, false
}

// expectPlain compares every node of a chart with a plain search of its region.
func (l *level) expectPlain(t *testing.T, c *Chart) {
	t.Helper()
	costs := l.plainCosts()
	if !slices.Equal(costs, c.cost) {
		t.Fatalf("the costs are\n%v\nwant\n%v", c.cost, costs)
	}
	checked := make([]bool, len(costs))
	for first := range Node(len(costs)) {
		if checked[first] || costs[first] == wall {
			continue
		}
		end, wantReaches := l.plainEnd(costs, first, c.Goal)
		for n, want := range l.plainDijkstra(costs, end) {
			if want < 0 {
				continue
			}
			checked[n] = true
			if got, reaches := c.Distance(Node(n)); int(got) != want || reaches != wantReaches {
				t.Fatalf("at %v the distance is %d, %v; want %d, %v", c.place(Node(n)), got, reaches, want, wantReaches)
			}
		}
	}
}

// finish returns how many turns the work took.
func finish(f *Field, s *Scratch, budget int) (turns int) {
	for ; f.Busy(); turns++ {
		f.Work(s, budget)
	}
	return turns
}

func TestFieldsEqualAPlainDijkstraWhenBuiltAndWhenRepaired(t *testing.T) {
	var s Scratch
	repairs := 0
	for seed := range uint64(90) {
		l, f := newLevel(t, seed, 45), Field{}
		goal, budget := l.anyCell(), []int{1, 37, math.MaxInt32}[seed%3]
		for range 8 {
			edition := f.Edition
			f.Want(l.m, l.lattice, goal)
			finish(&f, &s, budget)
			l.expectPlain(t, &f.Chart)
			repairs += bit(f.Edition > edition && !f.afresh)
			for range 1 + l.rng.IntN(3) {
				l.m.Set(0, l.anyCell(), l.ground(0.5))
			}
			if l.rng.IntN(8) == 0 {
				goal = l.anyCell()
			}
		}
	}
	if repairs < 180 {
		t.Errorf("only %d of the charts were repaired rather than built afresh", repairs)
	}
}

func TestChangesOnEveryTurnDoNotKeepAFieldFromBeingFinished(t *testing.T) {
	var s Scratch
	for seed := range uint64(20) {
		l, f := newLevel(t, seed, 30), Field{}
		then := *l
		for turn := 0; f.Edition < 3; turn++ {
			if turn > 1000 {
				t.Fatalf("seed %d: only %d charts were finished", seed, f.Edition)
			}
			if !f.Busy() {
				then = *l
			}
			f.Want(l.m, l.lattice, l.anyCell())
			f.Work(&s, 40)
			if !f.Busy() {
				then.expectPlain(t, &f.Chart)
			}
			l.m.Set(0, l.anyCell(), l.ground(0.3))
		}
	}
}

func TestASmallChangeCostsLittleOfAWholeField(t *testing.T) {
	var s Scratch
	l, f := newLevel(t, 1, 1), Field{}
	l.lattice, _ = NewLattice(image.Rect(100, 100, 400, 400), geom.Vec2{X: 1, Y: 1}, image.Pt(1, 1))
	turns := func() int {
		f.Want(l.m, l.lattice, image.Pt(110, 110))
		return finish(&f, &s, 1000)
	}
	whole := turns()
	l.m.Write(0, image.Rect(350, 300, 351, 304), []tile.Cell{wall, wall, wall, wall})
	repair := turns()
	l.m.Set(0, image.Pt(200, 200), 1)
	same := turns()
	if whole < 90 || repair > whole/8 || same != 1 || f.Edition != 2 || turns() != 0 {
		t.Errorf("a field took %d turns, a door %d, and a tile of the same cost %d, for %d charts", whole, repair, same, f.Edition)
	}
}
