package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/throng/internal/testenv"
)

func TestHashIsTheSameOnAnyWorkersAndDiffersBySeed(t *testing.T) {
	line := "-headless -entities 20000 -ticks 200"
	if testing.Short() {
		line = "-headless -entities 4000 -ticks 20"
	}
	want := run(t, line+" -workers 1")
	for _, workers := range []int{2, 3, 16} {
		got := run(t, fmt.Sprint(line, " -workers ", workers))
		if got.Hash != want.Hash || got.Contacts != want.Contacts || got.Workers != workers {
			t.Errorf("%d workers: hash %s with %d contacts, want %s with %d", got.Workers, got.Hash, got.Contacts, want.Hash, want.Contacts)
		}
	}
	if other := run(t, line+" -seed 2"); other.Hash == want.Hash || want.Contacts == 0 {
		t.Errorf("seeds 1 and 2 gave %s and %s, with %d contacts", want.Hash, other.Hash, want.Contacts)
	}
}

func TestSaveGoesOnInANewProcessOnOtherWorkers(t *testing.T) {
	inTempDir(t)
	whole := run(t, "-headless -entities 2000 -seed 7 -ticks 200")
	saved := run(t, "-headless -entities 2000 -seed 7 -ticks 100 -workers 1 -save F")
	if loaded := run(t, "-headless -load F -ticks 0"); loaded.Hash != saved.Hash {
		t.Errorf("saved with hash %s, loaded with %s", saved.Hash, loaded.Hash)
	}
	resumed := run(t, "-headless -load F -save F -ticks 100 -workers 3")
	if resumed.Hash != whole.Hash || resumed.Tick != 200 || saved.Contacts+resumed.Contacts != whole.Contacts {
		t.Errorf("in two halves: %+v\nin one go: %+v", resumed, whole)
	}
}

func TestMillionEntitiesTakeUnderAKilobyteEach(t *testing.T) {
	testenv.Long(t)
	r := run(t, "-headless -entities 1000000 -ticks 3")
	if r.Entities != 1_000_000 || r.Sprites != r.Entities || r.HeapBytes > 1000*1_000_000 {
		t.Errorf("%d entities and %d sprites in %d bytes", r.Entities, r.Sprites, r.HeapBytes)
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("checked in the ordinary build")
	}
	// The count is the whole process's. A buffer that grows once, or the runtime, adds a fraction.
	if r := run(t, "-headless -entities 5000 -ticks 500"); r.AllocsPerFrame >= 0.5 {
		t.Errorf("%v allocations a frame", r.AllocsPerFrame)
	}
}

func TestReportHasEveryField(t *testing.T) {
	inTempDir(t)
	summary := command(t, "-headless -entities 777 -ticks 5 -report r.json").start().wait()
	var fields map[string]json.RawMessage
	var r report
	if json.Unmarshal(read(t, "r.json"), &fields) != nil || json.Unmarshal(read(t, "r.json"), &r) != nil {
		t.Fatalf("the report is not JSON:\n%s", read(t, "r.json"))
	}
	const want = "allocs_per_frame contacts draw_calls entities frame_ms hash heap_bytes scene sprites stats sync_tested systems tick workers"
	if got := strings.Join(slices.Sorted(maps.Keys(fields)), " "); got != want {
		t.Errorf("the fields are %s", got)
	}
	times := r.FrameMs
	if r.Scene != "stress" || r.Entities != 777 || r.Sprites != 777 || r.Tick != 5 || times.P50 <= 0 || times.P50 > times.P99 || times.P99 > times.Max {
		t.Errorf("%+v", r)
	}
	if !slices.ContainsFunc(r.Systems, func(s systemTime) bool { return s.Name == "draw" && s.Ms > 0 }) {
		t.Errorf("the batcher did not run: %v", r.Systems)
	}
	if !strings.Contains(string(summary), r.Hash) {
		t.Errorf("the summary lacks the hash:\n%s", summary)
	}
}

func TestHelpListsTheFlags(t *testing.T) {
	if help := string(command(t, "-h").start().wait()); !strings.Contains(help, "-entities number") {
		t.Errorf("it says:\n%s", help)
	}
}

func TestBadFlagGetsOneLineThatNamesIt(t *testing.T) {
	inTempDir(t)
	for line, want := range map[string]string{
		"-entitys 5":                      "-entitys",
		"-entities many":                  `"many"`,
		"-entities 0":                     "-entities 0",
		"-entities 99999999999":           "-entities",
		"-workers -1":                     "-workers -1",
		"-ticks -1":                       "-ticks -1",
		"-ticks":                          "-ticks",
		"-seed -1":                        "-seed",
		"-scene space":                    "choose from stress",
		"stress":                          "-scene NAME",
		"-save=":                          "-save needs a path",
		"-scene stress -project p":        "give one",
		"-autoplay":                       "-scene dungeon",
		"-screenshot s.png":               "needs a window",
		"-inspect f -ticks 1":             "alone",
		"-report none/r.json":             "no folder none",
		"-save .":                         "folder",
		"-save same -record same":         "-save names the same file",
		"-load missing":                   "-load missing",
		"-replay missing":                 "-replay missing",
		"-project missing":                "-project missing",
		"-inspect missing":                "-inspect missing",
		"-inspect .":                      "folder",
		"-replay .":                       "folder",
		"-load precious -report precious": "-load names the same file",
	} {
		wantRefusal(t, "-headless "+line, want)
	}
}

func TestBadFileGetsOneLineThatNamesIt(t *testing.T) {
	inTempDir(t)
	run(t, "-headless -entities 300 -ticks 3 -save good.save -record good.rec")
	run(t, "-headless -load good.save -ticks 3 -record later.rec")
	for flag, good := range map[string]string{"-load": "good.save", "-replay": "good.rec"} {
		data := read(t, good)
		write(t, "empty", nil)
		write(t, "short", data[:len(data)/2])
		data[len(data)/2] ^= 1
		write(t, "flipped", data)
		for _, bad := range []string{"empty", "short", "flipped"} {
			wantRefusal(t, "-headless "+flag+" "+bad, flag+" "+bad)
			wantRefusal(t, "-inspect "+bad, "-inspect "+bad)
		}
		wantRefusal(t, "-headless -entities 5 "+flag+" "+good, good, "leave out -entities")
		wantRefusal(t, "-headless -seed 5 "+flag+" "+good, good, "leave out -seed")
	}
	wantRefusal(t, "-headless -load good.rec", "good.rec")
	wantRefusal(t, "-headless -replay good.save", "not a recording")
	wantRefusal(t, "-headless -replay later.rec", "load the same save")
	if r := run(t, "-headless -replay later.rec -load good.save"); r.Tick != 6 {
		t.Errorf("replayed from the save to tick %d", r.Tick)
	}
}
