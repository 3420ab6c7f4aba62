package level

import (
	"image"
	"slices"
	"testing"

	"example.com/throng/sim/geom"
)

func eachLevel(check func(seed uint64, m *Map)) {
	for seed := range uint64(33) {
		m := Generate(seed, 2+int(seed)%(MaxRooms-1))
		check(seed, &m)
	}
}

func TestSeedDecidesTheLevel(t *testing.T) {
	one, again, other := Generate(1, 6), Generate(1, 6), Generate(2, 6)
	if !slices.Equal(one.Rows, again.Rows) || slices.Equal(one.Rows, other.Rows) {
		t.Error("equal seeds must give equal levels, and others differ")
	}
	for asked, want := range map[int]int{-1: 2, 6: 6, 99: MaxRooms} {
		if got := len(Generate(1, asked).Rooms); got != want {
			t.Errorf("asked for %d rooms and got %d, want %d", asked, got, want)
		}
	}
}

func TestEveryOpenTileCanBeReached(t *testing.T) {
	eachLevel(func(seed uint64, m *Map) {
		var f Field
		f.Lead(m, Area(m.Rooms[0]).Center())
		for p := range Tiles(m.Bounds()) {
			if m.At(p).Open() != (f.at(p) > 0) {
				t.Fatalf("seed %d: tile %v is %q, %d steps away", seed, p, m.At(p), f.at(p))
			}
		}
	})
}

func TestOnlyDoorwaysLeadOutOfARoom(t *testing.T) {
	eachLevel(func(seed uint64, m *Map) {
		for i, room := range m.Rooms {
			doorways := 0
			for p := range Tiles(room.Inset(-1)) {
				if m.At(p) == Doorway {
					doorways++
				} else if m.At(p).Open() && !p.In(room) {
					t.Fatalf("seed %d: room %d leaks at %v", seed, i, p)
				}
			}
			if doorways == 0 || i == len(m.Rooms)-1 && doorways != 3 {
				t.Fatalf("seed %d: room %d has %d tiles of doorway; the last must be a dead end", seed, i, doorways)
			}
		}
	})
}

func TestWallsCoverEachClosedTileOnce(t *testing.T) {
	eachLevel(func(seed uint64, m *Map) {
		covered := map[image.Point]int{}
		for _, wall := range m.Walls() {
			for p := range Tiles(wall) {
				covered[p]++
			}
		}
		for p := range Tiles(m.Bounds()) {
			if covered[p] > 1 || m.At(p).Open() != (covered[p] == 0) {
				t.Fatalf("seed %d: tile %v is %q, under %d walls", seed, p, m.At(p), covered[p])
			}
		}
	})
}

func hairpin() *Map {
	return &Map{Rows: []string{
		"#######",
		"#.....#",
		"#####.#",
		"#.....#",
		"#######",
	}}
}

func at(x, y int) geom.Vec3 { return Center(image.Pt(x, y)) }

func TestFieldLeadsRoundWallsWithoutCuttingCorners(t *testing.T) {
	m, f := hairpin(), Field{}
	f.Lead(m, at(1, 3))
	walker := at(1, 1)
	for step := 0; TileOf(walker) != image.Pt(1, 3); step++ {
		walker = walker.Add(f.Toward(walker))
		if step > 200 || !m.At(TileOf(walker)).Open() {
			t.Fatalf("at %v after %d steps", walker, step)
		}
	}
	if away, cornered := f.Away(at(3, 1)), f.Away(at(1, 1)); away != geom.XY(-1, 0) || cornered != (geom.Vec3{}) {
		t.Errorf("away is %v, and %v in the dead end", away, cornered)
	}
}

func TestFieldNoticesAnotherMap(t *testing.T) {
	m, f := hairpin(), Field{}
	f.Lead(m, at(1, 3))
	m.Rows[2] = "#.###.#"
	f.Lead(m, at(1, 3))
	if f.Toward(at(1, 1)) != geom.XY(0, 1) {
		t.Errorf("the field leads %v, past the new gap", f.Toward(at(1, 1)))
	}
}

func TestWallsBlockSightAndWidthCounts(t *testing.T) {
	m, low := hairpin(), geom.XY(0, 6)
	if !m.Sees(at(1, 1), at(5, 1)) || m.Sees(at(1, 1), at(1, 3)) {
		t.Error("sight must pass along the corridor, and not through its wall")
	}
	if !m.Fits(at(1, 1), at(5, 1), 6) || m.Fits(at(1, 1).Add(low), at(5, 1).Add(low), 6) {
		t.Error("a body fits down the middle, and not along the edge")
	}
}
