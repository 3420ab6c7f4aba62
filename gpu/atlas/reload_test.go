package atlas

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

// save writes a file a second later than the last time.
func save(files fstest.MapFS, name string, data []byte) {
	var before time.Time
	if old := files[name]; old != nil {
		before = old.ModTime
	}
	files[name] = &fstest.MapFile{Data: data, ModTime: before.Add(time.Second)}
}

// settle reloads twice, the first of which must only notice.
func settle(t *testing.T, a *Atlas) error {
	t.Helper()
	version := a.Version()
	check(t, a.Reload())
	if a.Version() != version {
		t.Error("a file was loaded while it might still be written")
	}
	return a.Reload()
}

func TestAChangedImageIsLoadedAgain(t *testing.T) {
	files := folder("hero.png", string(encodePNG(pattern(3, 2, 1))))
	a := New(files)
	first, version := must(a.Region("hero.png")), a.Version()
	check(t, settle(t, a))
	if a.Version() != version {
		t.Error("an unchanged file was loaded again")
	}
	save(files, "hero.png", encodePNG(pattern(3, 2, 2)))
	check(t, settle(t, a))
	wantPixels(t, "the first region", picture(a, first), pattern(3, 2, 2))
	save(files, "hero.png", encodePNG(pattern(9, 9, 3)))
	check(t, settle(t, a))
	wantPicture(t, a, "hero.png", pattern(9, 9, 3))
}

func TestAHalfWrittenFileKeepsTheOldAsset(t *testing.T) {
	whole := map[string][]byte{"hero.png": encodePNG(pattern(12, 8, 9)), "hero.json": []byte(strings.Replace(asepriteSheet, `"x": 8`, `"x": 7`, 1))}
	for name, data := range whole {
		for _, length := range []int{-1, 0, 10, len(data) / 2, len(data) - 1} {
			files := folder("hero.json", asepriteSheet, "hero.png", string(encodePNG(heroImage())))
			a := New(files)
			wantPicture(t, a, "hero.json#2", heroPart(8, 0, 4, 4))
			save(files, name, data[:max(length, 0)])
			if length < 0 {
				delete(files, name)
			}
			wantError(t, settle(t, a), "atlas: hero.json", name)
			check(t, settle(t, a)) // it is told once
			wantPicture(t, a, "hero.json#2", heroPart(8, 0, 4, 4))

			save(files, name, data)
			check(t, settle(t, a))
			fresh := New(files)
			want := must(fresh.Region("hero.json#2"))
			wantPicture(t, a, "hero.json#2", picture(fresh, want))
		}
	}
}

func TestAMissingFileIsLoadedWhenItAppears(t *testing.T) {
	files := folder()
	a := New(files)
	wantError(t, a.Load("hero.json#walk"), "does not exist")
	save(files, "hero.json", []byte(asepriteSheet))
	wantError(t, settle(t, a), "its image hero.png")
	save(files, "hero.png", encodePNG(heroImage()))
	check(t, settle(t, a))
	wantPicture(t, a, "hero.json#walk", heroPart(4, 0, 4, 4))
}

func TestReloadingLeavesWhatCodeHasAdded(t *testing.T) {
	files := folder("hero.png", string(encodePNG(pattern(3, 2, 1))))
	a := New(files)
	check(t, a.Load("hero.png"))
	check(t, a.AddImage("hero.png", pattern(3, 2, 2)))
	save(files, "hero.png", encodePNG(pattern(3, 2, 3)))
	check(t, settle(t, a))
	wantPicture(t, a, "hero.png", pattern(3, 2, 2))
}
