package gpu_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim"
)

func TestSpritesFollowTheirFileOnlyIfTheGameAsks(t *testing.T) {
	s, folder := newScene(t), t.TempDir()
	write := func(width, missing int) {
		var data bytes.Buffer
		s.must(png.Encode(&data, image.NewRGBA(image.Rect(0, 0, width, width))))
		s.must(os.WriteFile(filepath.Join(folder, "hero.png"), data.Bytes()[:data.Len()-missing], 0o600))
	}
	wantWidth := func(want float32, warnings int) {
		t.Helper()
		for range 40 {
			s.draw()
		}
		if got := 2 * s.screen.Quads[0].Right.X; got != want || len(s.warnings) != warnings {
			t.Fatalf("it is %v wide, want %v; the warnings are %q", got, want, s.warnings)
		}
	}
	arche.Resource[gpu.Assets](s.World).Atlas = atlas.New(os.DirFS(folder))
	s.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Sprite{Image: s.Name("hero.png")}))
	write(2, 0)
	wantWidth(2, 0)
	write(90, 0)
	wantWidth(2, 0)

	s.must(s.AddSystems(gpu.ReloadSystem()))
	arche.Resource[arche.GameClock](s.World).Paused = true
	wantWidth(90, 0)
	write(200, 20)
	wantWidth(90, 1)
	write(200, 0)
	wantWidth(200, 1)
	if !strings.Contains(s.warnings[0], "hero.png: the PNG image is cut short") {
		t.Errorf("the warning is %q", s.warnings[0])
	}
}
