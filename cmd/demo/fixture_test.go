package main

import "testing"

// The fixtures stand for the saves that users have, and must never be rewritten. Each was made at
// tick 400, in mid-contact and mid-path. A hash changes here only if a saved type gains or loses a field.
func TestVersion1SavesOfEverySceneOpenWholeAndGoOn(t *testing.T) {
	for scene, hash := range map[string]string{
		"stress": "cf929b3569b270e3", "gallery": "036a3f02cbc640bf", "dungeon": "a11f7b50e687ce00", "city": "174ff1ff5657d0e3",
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
