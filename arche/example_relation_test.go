package arche_test

import (
	"fmt"

	"example.com/throng/arche"
)

type CarriedBy struct{}

func (CarriedBy) WhenTargetDies() arche.Fate { return arche.DespawnSource }

func ExampleRelation() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()

	knight := w.Spawn()
	sword := w.Spawn(arche.With(arche.Relation[CarriedBy]{Target: knight}))
	fmt.Println(len(arche.Sources[CarriedBy](w, knight))) // 1
	w.Despawn(knight)
	fmt.Println(w.Alive(sword)) // false
	// Output:
	// 1
	// false
}
