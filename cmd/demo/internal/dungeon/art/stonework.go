package art

import (
	"image"
	"image/color"

	"example.com/throng/gpu/atlas"
)

// Neighbours is the order of the bits in a frame number of the sheets "top" and "rug". A bit is set
// where the wall or the rug ends on that side.
func Neighbours() [8]image.Point {
	return [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
}

const (
	tile = 16
	// Any frame of the sheets "floor" and "face" fits anywhere.
	floors, faces = 32, 8
)

func stonework() []formula {
	square := atlas.Grid{Width: tile, Height: tile}
	return []formula{
		{"floor", square, floors, flagstone},
		{"face", square, faces, bricks},
		{"top", square, 256, wallTop},
		{"rug", square, 256, rug},
	}
}

func flagstone(frame, x, y int) color.NRGBA {
	width, height := tile, tile
	switch frame % 8 {
	case 0:
		width, height = tile/2, tile/2
	case 1:
		height = tile / 2
	}
	stone := lighten(rgb(0x77718a), Noise(x/width, y/height, frame)/20-6)
	crack := frame%11 == 3 && y > 2 && y < 13 && x == 3+y*2/3+Noise(y/2, 0, frame)%2
	joint := x%width == width-1 || y%height == height-1
	switch {
	case frame >= floors-3 && Noise(x, y, frame) < 230-26*(min(x, tile-1-x)+tile-1-y):
		return lighten(rgb(0x55805e), Noise(y, x, frame)/12-10) // moss
	case joint || crack:
		return rgb(0x565069)
	case x%width == 0 || y%height == 0:
		return lighten(stone, 9)
	case Noise(x/2, y, frame) < 14:
		return lighten(stone, -8)
	}
	return stone
}

func bricks(frame, x, y int) color.NRGBA {
	course := y / 4
	x += course % 2 * 4
	brick := lighten(rgb(0x8a7686), Noise(x/8%2, course, frame)/10-12-course*5)
	switch {
	case y == 0 || y == tile-1:
		return rgb(0x332b42)
	case y%4 == 0 || x%8 == 7:
		return rgb(0x4a3f58)
	case y%4 == 1:
		return lighten(brick, 14)
	}
	return brick
}

// depth returns how many pixels lie between one and the nearest side on which its tile ends.
func depth(sides, x, y int) int {
	nearest := tile
	for bit, side := range Neighbours() {
		if sides>>bit&1 == 1 {
			across := [...]int{x, 0, tile - 1 - x}[side.X+1]
			down := [...]int{y, 0, tile - 1 - y}[side.Y+1]
			nearest = min(nearest, max(across, down))
		}
	}
	return nearest
}

func wallTop(sides, x, y int) color.NRGBA {
	stone := lighten(rgb(0xa79db3), Noise(x/8, y/8, sides)/16-8)
	switch d := depth(sides, x, y); {
	case d == 0 || d == 7:
		return rgb(0x2a2338)
	case d > 7:
		return rgb(0x0a080f)
	case x%8 == 7 && depth(sides, x-1, y) == d && depth(sides, x, y-1) != d, y%8 == 7 && depth(sides, x, y-1) == d && depth(sides, x-1, y) != d:
		return rgb(0x6f6685)
	case d == 1:
		return lighten(stone, 22)
	case d == 6:
		return lighten(stone, -34)
	}
	return stone
}

func rug(sides, x, y int) color.NRGBA {
	diamond := max(x-8, 8-x) + max(y-8, 8-y)
	switch d := depth(sides, x, y); {
	case d == 0:
		return rgb(0x3d2238)
	case d == 2 || d == 4 && (x+y)%2 == 0:
		return rgb(0xd0a055)
	case d < 6:
		return rgb(0x6e2740)
	case diamond == 8 || diamond == 1:
		return rgb(0x9c3d52)
	}
	return lighten(rgb(0x863048), (x+y)%2*4)
}
