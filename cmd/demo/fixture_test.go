package main

import (
	"encoding/json"
	"strings"
	"testing"
)

// The fixtures stand for the saves that users have, and must never be rewritten. Each was made at
// tick 400, in mid-contact and mid-path. A hash changes here only if a saved type loses a field, or gains one that is not zero.
func TestVersion1SavesOfEverySceneOpenWholeAndGoOn(t *testing.T) {
	for scene, hash := range map[string]string{
		"stress": "6a44d4a6a5b39add", "gallery": "53c8680d541f3a83", "dungeon": "561295dd9ba6e434", "city": "5966ff864b1ac335",
	} {
		load := "-headless -load testdata/" + scene + "-v1.save"
		if r := run(t, load+" -ticks 0"); r.Scene != scene || r.Tick != 400 || r.Hash != hash {
			t.Errorf("%s opened as %s at tick %d with hash %s, want %s", scene, r.Scene, r.Tick, r.Hash, hash)
		}
		if r := run(t, load+" -ticks 30"); r.Tick != 430 || r.Sprites == 0 {
			t.Errorf("%s went on to tick %d with %d sprites", scene, r.Tick, r.Sprites)
		}
	}
}

// The recordings were made by the first release, and must never be rewritten. Results that have been
// corrected since may end them on another hash, but they play to the end, and the message says why.
func TestVersion1RecordingsPlayToTheirLastTick(t *testing.T) {
	for scene, ticks := range map[string]int64{"stress": 120, "dungeon": 300} {
		p := command(t, "-headless -report - -replay testdata/"+scene+"-v1.rec")
		err := p.Run()
		var r report
		if json.Unmarshal(p.stdout.Bytes(), &r) != nil || r.Tick != ticks {
			t.Errorf("%s played to tick %d: %s", scene, r.Tick, &p.stderr)
		}
		if err != nil && !strings.Contains(p.stderr.String(), "an earlier version recorded it") {
			t.Errorf("%s: %v: %s", scene, err, &p.stderr)
		}
	}
}
