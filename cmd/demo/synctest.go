package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/throng/app/match"
)

// syncTestDepth is how many ticks -synctest goes back after each.
const syncTestDepth = 2

// tickRanges is the value of -synctest.
type tickRanges []tickRange

// A tickRange includes both its ends.
type tickRange struct{ first, last int64 }

func (r *tickRanges) String() string { return fmt.Sprint(*r) }

func (r *tickRanges) Set(text string) error {
	if strings.EqualFold(text, "all") {
		*r = tickRanges{{1, math.MaxInt64}}
		return nil
	}
	for part := range strings.SplitSeq(text, ",") {
		from, to, _ := strings.Cut(part, "-")
		first, firstErr := strconv.ParseInt(strings.TrimSpace(from), 10, 64)
		last, lastErr := strconv.ParseInt(strings.TrimSpace(to), 10, 64)
		if firstErr != nil || lastErr != nil || first < 1 || last < first {
			return errors.New("give all, or FIRST-LAST with ticks counted from 1, such as 1-600,30000-30100")
		}
		*r = append(*r, tickRange{first, last})
	}
	return nil
}

func (r *tickRanges) contains(tick int64) bool {
	return slices.ContainsFunc(*r, func(ticks tickRange) bool { return ticks.first <= tick && tick <= ticks.last })
}

// switchSyncTest has the sync test on if -synctest names the coming tick, and otherwise off.
func (s *session) switchSyncTest() {
	switch wanted := s.syncTicks.contains(s.app.World.Tick() + 1); {
	case !wanted:
		s.stopSyncTest()
	case s.syncTest == nil:
		s.syncTest = match.StartSyncTest(s.app, syncTestDepth, func(err error) {
			s.syncResult = err
			s.app.Quit()
		})
	}
}

func (s *session) stopSyncTest() {
	if s.syncTest != nil {
		s.syncTest.Stop()
		s.syncChecked += s.syncTest.Checked()
		s.syncTest = nil
	}
}
