package buffer

import (
	"slices"
	"testing"
)

func TestMarksListEachIndexOnceInOrder(t *testing.T) {
	var m Marks
	for _, i := range []uint32{700, 64, 0, 63, 700} {
		m.Add(i)
	}
	if got := slices.Collect(m.All); !slices.Equal(got, []uint32{0, 63, 64, 700}) {
		t.Errorf("got %v", got)
	}
}
