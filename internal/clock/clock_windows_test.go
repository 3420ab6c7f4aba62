package clock

import (
	"testing"
	"time"
)

func TestAYearOfCountsDoesNotOverflow(t *testing.T) {
	const year, perSecond = 365 * 24 * 3600, 10_000_000
	if got, want := duration(year*perSecond+3, perSecond), year*time.Second+300; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
