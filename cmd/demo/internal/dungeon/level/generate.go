package level

import (
	"bytes"
	"image"
	"slices"

	"example.com/throng/arche"
)

// Each room stands in the middle of a plot, and the plots form a grid.
const (
	plotsAcross, plotsDown = 4, 3
	plotWidth, plotHeight  = 27, 19

	// MaxRooms is the most rooms that a level can have.
	MaxRooms = plotsAcross * plotsDown
)

var compass = [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// Generate returns the level for a seed, with 2 to MaxRooms rooms. Corridors join them into a tree,
// in which every room comes after the one that leads to it.
func Generate(seed uint64, rooms int) Map {
	b := builder{rand: arche.NewRand(seed)}
	for range plotsDown * plotHeight {
		b.rows = append(b.rows, bytes.Repeat([]byte{byte(Wall)}, plotsAcross*plotWidth))
	}
	var m Map
	plots, parents := b.spread(min(max(rooms, 2), MaxRooms))
	for i, plot := range plots {
		m.Rooms = append(m.Rooms, b.room(middle(plot), i == 0, i == len(plots)-1))
	}
	for i := 1; i < len(plots); i++ {
		b.corridor(middle(plots[i]), middle(plots[parents[i]]), m.Rooms[i], m.Rooms[parents[i]])
	}
	for _, room := range m.Rooms {
		b.decorate(room)
	}
	for _, row := range b.rows {
		m.Rows = append(m.Rows, string(row))
	}
	return m
}

type builder struct {
	rand arche.Rand
	rows [][]byte
}

func middle(plot image.Point) image.Point {
	return image.Pt(plot.X*plotWidth+plotWidth/2, plot.Y*plotHeight+plotHeight/2)
}

// around returns the tiles within x and y of center.
func around(center image.Point, x, y int) image.Rectangle {
	return image.Rect(center.X-x, center.Y-y, center.X+x+1, center.Y+y+1)
}

func (b *builder) fill(r image.Rectangle, t Tile) {
	for p := range Tiles(r) {
		b.rows[p.Y][p.X] = byte(t)
	}
}

// spread picks n plots. Mostly it goes on from the newest, so that the way is long with few forks.
func (b *builder) spread(n int) (plots []image.Point, parents []int) {
	grid := image.Rect(0, 0, plotsAcross, plotsDown)
	plots, parents = []image.Point{{b.rand.IntN(plotsAcross), b.rand.IntN(plotsDown)}}, []int{0}
	for len(plots) < n {
		from := len(plots) - 1
		if b.rand.IntN(8) == 0 {
			from = b.rand.IntN(len(plots))
		}
		if next := plots[from].Add(compass[b.rand.IntN(len(compass))]); next.In(grid) && !slices.Contains(plots, next) {
			plots, parents = append(plots, next), append(parents, from)
		}
	}
	return plots, parents
}

// room carves a room. What stands in it leaves the lanes between its doors free.
func (b *builder) room(center image.Point, first, last bool) image.Rectangle {
	x, y, style := 8+b.rand.IntN(3), 5, b.rand.IntN(4)
	switch {
	case first:
		x, y, style = 5, 4, -1
	case last:
		x, style = 10, 0
	}
	room := around(center, x, y)
	b.fill(room, Floor)
	if style <= 1 {
		b.fill(around(center, x/2-1+style%2, y/2), Rug)
	}
	for _, corner := range [...]image.Point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		at := func(dx, dy int) image.Point { return center.Add(image.Pt(dx*corner.X, dy*corner.Y)) }
		switch style {
		case 0:
			b.fill(around(at(x-3, 2), 0, 0), Pillar)
		case 1:
			b.fill(around(at(2, 3), 0, 0), Pillar)
			b.fill(around(at(6, 3), 0, 0), Pillar)
		case 2:
			if corner.X == corner.Y {
				b.fill(around(at(4, 2), 1, 0).Union(around(at(4, 3), 1, 0)), Wall)
			} else {
				b.fill(around(at(4, 2), 0, 0), Pillar)
			}
		case 3:
			b.fill(around(at(x, y), 1, 1).Intersect(room), Wall)
			b.fill(around(at(3, 2), 0, 0), Pillar)
		}
	}
	return room
}

// corridor joins the middles of two rooms that are in line.
func (b *builder) corridor(from, to image.Point, one, other image.Rectangle) {
	for p := range Tiles(around(from, 1, 1).Union(around(to, 1, 1))) {
		switch {
		case p.In(one) || p.In(other):
		case p.In(one.Inset(-1)) || p.In(other.Inset(-1)):
			b.rows[p.Y][p.X] = byte(Doorway)
		default:
			b.rows[p.Y][p.X] = byte(Floor)
		}
	}
}

// decorate hangs torches and banners on the walls that face into a room from the north.
func (b *builder) decorate(room image.Rectangle) {
	center := (room.Min.X + room.Max.X) / 2
	for p := range Tiles(room.Inset(-1)) {
		if Tile(b.rows[p.Y][p.X]) != Wall || !p.Add(image.Pt(0, 1)).In(room) || !Tile(b.rows[p.Y+1][p.X]).Open() {
			continue
		}
		switch max(p.X-center, center-p.X) {
		case 3, 7:
			b.rows[p.Y][p.X] = byte(Torch)
		case 5:
			b.rows[p.Y][p.X] = byte(Banner)
		}
	}
}
