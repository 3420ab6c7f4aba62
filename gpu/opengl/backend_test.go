//go:build cgo

package opengl_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/opengl"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/memtest"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim"
)

func TestTheWindowShowsWhatAScreenshotSavesAsPNG(t *testing.T) {
	inScene(t, func(s *scene) {
		s.spawn(gpu.Sprite{Image: s.image("RG BW")}, sim.At(1, 1))
		s.shoot()
		s.spawn(gpu.Sprite{Image: s.image("B")}, sim.At(2.5, 0.5))
		s.Frame(0, 0)
		topRow := shot{image.NewRGBA(image.Rect(0, 0, side, 1)), t}
		gl.ReadPixels(0, side-1, side, 1, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&topRow.Pix[0]))
		topRow.wantArt(0, 0, "RGB.")

		window.SwapBuffers()
		m, err := s.backend.Screenshot()
		must(t, err)
		var file bytes.Buffer
		must(t, png.Encode(&file, m))
		saved, err := png.Decode(&file)
		must(t, err)
		shot{saved.(*image.RGBA), t}.wantArt(0, 0, "RGB. BW.. ....")
	})
}

func TestAUnitCoversSeveralPixelsOnHiDPI(t *testing.T) {
	inScene(t, func(s *scene) {
		s.backend.Resize(side/2, side/2, side, side)
		s.spawn(gpu.Sprite{Image: s.image("RG")}, sim.At(1, 0.5), arche.With(gpu.Screen{}))
		s.shoot().wantArt(0, 0, "RRGG. RRGG. .....")
		if s.view.Density != 2 || s.view.Size != xy(side/2, side/2) {
			t.Errorf("the view is %v at density %v", s.view.Size, s.view.Density)
		}
	})
}

func TestImagesSurviveTheAtlasGrowing(t *testing.T) {
	inScene(t, func(s *scene) {
		s.spawn(gpu.Sprite{Image: s.image("RG")}, sim.At(1, 0.5))
		s.shoot()
		before := s.atlas.PageSize()
		s.spawn(gpu.Sprite{Image: s.image(strings.Repeat("B", 2*before-1) + "W")}, sim.At(float32(2-before), 1.5))
		s.shoot().wantArt(0, 0, "RG. BW.")
		if s.atlas.PageSize() == before {
			t.Error("the atlas did not grow")
		}
	})
}

func TestPagesShareADrawCall(t *testing.T) {
	inScene(t, func(s *scene) {
		var pages []*image.RGBA
		for i, letter := range "RGB" {
			pages = append(pages, image.NewRGBA(image.Rect(0, 0, 4, 4)))
			pages[i].Set(0, 0, palette[letter])
		}
		must(t, s.backend.Upload(pages, make([]image.Rectangle, len(pages))))
		quads, err := s.backend.Map(len(pages))
		must(t, err)
		for i := range quads { // a pixel each, in clip space
			quads[i] = gpu.Quad{Center: xy(float32(2*i+1)/side-1, 1-1.0/side), Right: xy(1.0/side, 0), Aspect: 1, Fill: gpu.Fill(i) << 52}
		}
		must(t, s.backend.Draw(gpu.RGB(0, 0, 0), []gpu.Batch{{Count: len(quads), Projection: [16]float32{0: 1, 5: 1, 10: 1, 15: 1}}}))
		m, err := s.backend.Screenshot()
		must(t, err)
		shot{m, t}.wantArt(0, 0, "RGB. ....")
	})
}

func TestTheBufferGrowsAndShrinksWithTheCrowd(t *testing.T) {
	inScene(t, func(s *scene) {
		white := gpu.Sprite{Image: s.image("W")}
		for _, n := range []int{0, 10, side * side, 3, 0} {
			s.DespawnBatch(s.Query())
			for i := range n {
				s.spawn(white, sim.At(float32(i%side)+0.5, float32(i/side)+0.5), arche.With(gpu.Order{YSort: i%2 == 0}))
			}
			if got := s.shoot().area(); got != float64(n) {
				t.Errorf("%v pixels are lit by %d sprites", got, n)
			}
		}
	})
}

func objects() int {
	return xvfb.CountNames(gl.IsBuffer, gl.IsFramebuffer, gl.IsProgram, gl.IsRenderbuffer, gl.IsShader, gl.IsTexture, gl.IsVertexArray)
}

func TestObjectsStayLevelAndCloseLeavesNone(t *testing.T) {
	inScene(t, func(s *scene) {
		before := objects()
		for i := range 5 {
			s.spawn(gpu.Sprite{Image: s.image(strings.Repeat("W", 200*i+1))}, sim.At(0, 0))
			s.shoot()
		}
		if after := objects(); before == 0 || after != before {
			t.Errorf("%d objects became %d", before, after)
		}
		s.backend.Close()
		if left := objects(); left != 0 || gl.GetError() != gl.NO_ERROR {
			t.Errorf("%d objects are left, or there was an error", left)
		}
	})
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	inScene(t, func(s *scene) {
		s.spawn(gpu.Sprite{Image: s.image("W")}, sim.At(1, 1))
		s.spawn(gpu.Sprite{Image: s.image("R")}, sim.At(1, 1), arche.With(gpu.Screen{}))
		memtest.Steady(t, 20, func() { s.Frame(0, 0) })
	})
}

func TestTheVertexBufferShrinksAfterABurst(t *testing.T) {
	inScene(t, func(s *scene) {
		_, err := s.backend.Map(300_000)
		must(t, err)
		s.spawn(gpu.Sprite{Image: s.image("W")}, sim.At(0.5, 0.5))
		for range buffer.Patience {
			s.Frame(0, 0)
		}
		var bytes int32
		gl.GetBufferParameteriv(gl.ARRAY_BUFFER, gl.BUFFER_SIZE, &bytes)
		if bytes > 1<<10 {
			t.Errorf("one sprite has a buffer of %d bytes", bytes)
		}
		s.shoot().wantArt(0, 0, "W.")
	})
}

var smallestNormal float32 = 0x1p-126

// The thread that draws also simulates, and a driver may flush tiny floats to zero while it works.
func TestDrawingLeavesTheThreadsArithmeticAlone(t *testing.T) {
	inScene(t, func(s *scene) {
		s.spawn(gpu.Sprite{Image: s.image("W")}, sim.At(1, 1))
		s.shoot()
		if got := math.Float32bits(smallestNormal / 2); got != 1<<22 {
			t.Errorf("half of the smallest normal float has the bits %#x", got)
		}
	})
}

func TestErrorsNameTheCause(t *testing.T) {
	inScene(t, func(s *scene) {
		wantError := func(err error, cause string) {
			t.Helper()
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("the error is %v, want one that says %q", err, cause)
			}
		}
		wantError(s.backend.Upload([]*image.RGBA{{Rect: image.Rect(0, 0, 1<<20, 1<<20)}}, nil), "exceed the driver's limit")

		s.backend.Resize(0, 0, 0, 0)
		_, err := s.backend.Screenshot()
		wantError(err, "0×0")

		glfw.DetachCurrentContext()
		defer window.MakeContextCurrent()
		_, err = opengl.New()
		wantError(err, "no context is current")
	})
}

func TestAnAtlasTooLargeForVideoMemoryGivesThatCauseEachTimeAndTheNextOneIsDrawn(t *testing.T) {
	inScene(t, func(s *scene) {
		// Mesa refuses these 512 GiB without trying, and a driver that tried would never get to the pixels.
		huge := slices.Repeat([]*image.RGBA{{Rect: image.Rect(0, 0, 8192, 8192)}}, 2048)
		for range 2 {
			if err := s.backend.Upload(huge, make([]image.Rectangle, len(huge))); err == nil || !strings.Contains(err.Error(), "out of video memory") {
				t.Errorf("the error is %v", err)
			}
		}
		s.spawn(gpu.Sprite{Image: s.image("RG")}, sim.At(1, 0.5))
		s.shoot().wantArt(0, 0, "RG.")
	})
}
