package main

import (
	"bufio"
	"io"
	"strings"
	"testing"
)

// host starts a demo that hosts a match on this machine, and returns it with the flags that join it.
func host(t *testing.T, line string) (p *process, join string) {
	t.Helper()
	p = command(t, "-scene horde -headless -host 127.0.0.1:0 -report - "+line)
	p.Stderr = nil
	pipe, err := p.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	p.start()
	for lines := bufio.NewScanner(io.TeeReader(pipe, &p.stderr)); lines.Scan(); {
		if join, found := strings.CutPrefix(lines.Text(), "others join with: "); found {
			return p, join
		}
	}
	t.Fatalf("the host gave no invitation:\n%s", &p.stderr)
	return nil, ""
}

func TestTwoBotsPlayAMatchToOneHashAndItsRecordingReplays(t *testing.T) {
	inTempDir(t)
	first, join := host(t, "-autoplay -entities 500 -seed 3 -ticks 150 -synctest 1-10,41-45 -record match.rec")
	guest := run(t, join+" -headless -autoplay -synctest 101-130")
	hosted := first.report()
	if guest.Hash != hosted.Hash || guest.Tick != hosted.Tick || hosted.Tick < 150 || guest.Stats["players"] != 2 || guest.Stats["towers"] == 0 {
		t.Errorf("the host ended with %+v\nand the guest with %+v", hosted, guest)
	}
	if hosted.SyncTested != 15 || guest.SyncTested < 10 || guest.SyncTested > 50 { // a guest that catches up may overshoot an end
		t.Errorf("the host checked %d ticks, and the guest %d", hosted.SyncTested, guest.SyncTested)
	}
	if replayed := run(t, "-headless -replay match.rec"); replayed.Hash != hosted.Hash {
		t.Errorf("the match ended on %s, and its replay on %s", hosted.Hash, replayed.Hash)
	}
}

func TestTheHordeGoesOnFromASaveInANewProcessUnderTheSyncTest(t *testing.T) {
	inTempDir(t)
	const line = "-scene horde -headless -autoplay -entities 300"
	whole := run(t, line+" -ticks 50 -workers 1")
	run(t, line+" -ticks 30 -save F")
	if resumed := run(t, "-headless -load F -ticks 20 -synctest all"); resumed.Hash != whole.Hash || resumed.SyncTested != 20 {
		t.Errorf("in two halves: %+v\nin one go: %+v", resumed, whole)
	}
}

func TestMatchFlagsThatMakeNoSenseAreRefused(t *testing.T) {
	const here = " 127.0.0.1:0"
	wantRefusal(t, "-headless -host"+here, "stress", "-scene horde")
	wantRefusal(t, "-headless -scene horde -players 5 -host"+here, "-players 5", "1 to 4")
	wantRefusal(t, "-headless -scene horde -players 2", "add -host")
	wantRefusal(t, "-headless -scene horde -join"+here, "INVITATION@ADDRESS")
	wantRefusal(t, "-headless -scene horde -seed 2 -join x@127.0.0.1:0", "-seed", "host")
}

func TestSyncTestRangesThatMakeNoSenseAreRefused(t *testing.T) {
	for _, ticks := range []string{"some", "5", "9-3", "0-4", "1-2,", "-3-4", "1-2-3"} {
		wantRefusal(t, "-headless -ticks 1 -synctest "+ticks, "-synctest", "FIRST-LAST")
	}
}
