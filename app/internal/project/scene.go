package project

import (
	"example.com/throng/arche"
	"example.com/throng/internal/typed"
)

// A Scene is a checked scene file. It is kept as text and parsed again whenever it is entered,
// because the parsed form takes ten times the memory.
type Scene struct {
	Systems []string // nil if the file has no list

	file     *typed.File
	words    Vocabulary
	entities int
}

// A Vocabulary is what scenes may refer to.
type Vocabulary struct {
	Types   *Catalog
	Systems []string
	Unasked []string // systems that have a constructor, which the project may not have asked for
	Layers  []string
}

// ReadScene checks a scene. It changes no world.
func ReadScene(file *typed.File, words Vocabulary) (*Scene, error) {
	p, err := readPlan(file, words)
	if err != nil {
		return nil, err
	}
	return &Scene{Systems: p.systems, file: file, words: words, entities: len(p.entities)}, p.validate()
}

// Len returns the number of entities, children included.
func (s *Scene) Len() int { return s.entities }

// Spawn sets the scene's resources and makes its entities, each with owner as well. It fails only if
// a type's own decoding has changed its mind since the scene was read.
func (s *Scene) Spawn(w *arche.World, owner arche.Value) error {
	p, err := readPlan(s.file, s.words)
	if err != nil {
		return err
	}
	return p.spawn(w, owner)
}
