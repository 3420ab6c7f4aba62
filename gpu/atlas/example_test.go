package atlas_test

import (
	"fmt"
	"image"
	"log"

	"example.com/throng/gpu/atlas"
)

func ExampleAtlas_AddSheet() {
	art := atlas.New(nil)
	strip := image.NewRGBA(image.Rect(0, 0, 64, 16))
	err := art.AddSheet("hero", strip, atlas.Grid{
		Width: 16, Height: 16,
		Clips: map[string]atlas.GridClip{"walk": {Frames: []int{1, 2, 3, 2}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	walk, _ := art.Clip("hero#walk")
	fmt.Println(len(walk.Frames), "frames, from", walk.Frames[0].Image)
	fmt.Println(art.Load("hero#wakl"))
	// Output:
	// 4 frames, from hero#1
	// atlas: hero has no frame or clip "wakl"; did you mean "walk"?
}

func ExampleFont_Layout() {
	font, err := atlas.New(nil).Font("")
	if err != nil {
		log.Fatal(err)
	}
	var text atlas.Text
	if err := font.Layout(&text, []byte("Grüße aus der Menge"), atlas.Style{Size: 16, Wrap: 100}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(text.Glyphs), "glyphs,", text.Height, "high")
	// Output: 16 glyphs, 40 high
}
