package arche_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"example.com/throng/arche"
)

type (
	Body   struct{ Y, Speed float32 }
	Chute  struct{}
	Landed struct{ Who arche.Entity }
	Score  struct{ Landings int }
)

func fall(s *arche.Scope) arche.Job {
	bodies, chutes := arche.Write[Body](s), arche.MaybeRead[Chute](s)
	landed, later := arche.Emit[Landed](s), arche.Defer(s)
	return func(c *arche.Chunk) {
		body, limit := bodies.In(c), float32(50)
		if chutes.In(c) != nil {
			limit = 5
		}
		for i, e := range c.Entities() {
			body[i].Speed = min(body[i].Speed+float32(10*c.Dt()), limit)
			body[i].Y += float32(body[i].Speed * c.Dt())
			if body[i].Y > 100 {
				landed.Send(c, Landed{e})
				later.Despawn(c, e)
			}
		}
	}
}

// count asks for no components, so its job runs once a tick.
func count(s *arche.Scope) arche.Job {
	landed, score := arche.Listen[Landed](s), arche.WriteResource[Score](s)
	return func(*arche.Chunk) { score.Landings += len(landed.Events()) }
}

func Example() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	err := w.AddSystems(
		arche.System{Name: "fall", Setup: fall},
		arche.System{Name: "count", After: []string{"fall"}, Setup: count},
	)
	if err != nil {
		log.Print(err)
		return
	}
	w.SpawnBatch(3000, arche.With(Body{}))
	w.SpawnBatch(2000, arche.With(Body{}), arche.With(Chute{}))
	for range 600 {
		w.Step()
	}
	fmt.Println(arche.Resource[Score](w).Landings, "landed,", w.Len(), "still falling")
	// Output: 3000 landed, 2000 still falling
}

func ExampleWorld_Query() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	w.Spawn(arche.With(Body{Y: 1}))
	w.Spawn(arche.With(Body{Y: 2}), arche.With(Chute{}))

	q := w.Query()
	bodies := arche.Read[Body](q)
	arche.Exclude[Chute](q)
	for c := range q.Chunks {
		fmt.Println(bodies.In(c))
	}
	// Output: [{1 0}]
}

func ExampleWorld_Snapshot() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	e := w.Spawn(arche.With(Body{Y: 1}))

	var before arche.Snapshot
	if err := w.Snapshot(&before); err != nil {
		log.Print(err)
		return
	}
	w.Despawn(e)
	w.Restore(&before)
	fmt.Println(arche.Get[Body](w, e))
	// Output: {1 0} true
}

func ExampleWorld_Save() {
	dir, err := os.MkdirTemp("", "saves")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "game.save")

	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	e := w.Spawn(arche.With(Body{Y: 1}))
	save, err := w.Save("level 1")
	if err == nil {
		err = save.WriteFile(path)
	}
	fmt.Println(err)

	later := arche.NewWorld(arche.Config{})
	defer later.Close()
	later.Register(arche.TypeOf[Body]())
	fmt.Println(load(later, path))
	fmt.Println(arche.Get[Body](later, e))
	// Output:
	// <nil>
	// <nil>
	// {1 0} true
}

func load(w *arche.World, path string) error {
	save, err := arche.ReadSave(path)
	if err == nil {
		err = w.Load(save)
	}
	return err
}
