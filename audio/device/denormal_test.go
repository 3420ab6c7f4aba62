//go:build cgo

package device

import (
	"math"
	"testing"
	"time"

	"github.com/gen2brain/malgo"
)

// nullDevice plays in real time to nowhere. malgo's own constant for it is wrong.
var nullDevice = backend{"null", malgo.Backend(14)}

var smallestNormal float32 = 0x1p-126

// A thread that Go starts during a callback inherits the callback's arithmetic.
func TestTheCallbackComputesTinyFloatsAsEveryOtherThreadDoes(t *testing.T) {
	var speaker Speaker
	halves := make(chan uint32, 1)
	err := speaker.open(nullDevice, func([]float32, int) {
		select {
		case halves <- math.Float32bits(smallestNormal / 2):
		default:
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	defer speaker.Close()
	select {
	case got := <-halves:
		if got != 1<<22 {
			t.Errorf("half of the smallest normal float has the bits %#x", got)
		}
	case <-time.After(time.Minute):
		t.Fatal("there was no callback")
	}
}
