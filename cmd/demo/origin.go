package main

import (
	"encoding/json"
	"errors"
	"fmt"
)

func (o origin) note() string {
	note, _ := json.Marshal(o) // strings and numbers can't fail
	return string(note)
}

// adopt takes the run's origin from the note of a save or a recording. A flag may repeat what the
// note says, but not contradict it. Only a project may have moved, and the bot may hand over.
func (o *options) adopt(note string) error {
	var from origin
	if err := json.Unmarshal([]byte(note), &from); err != nil || from.Scene == "" && from.Project == "" {
		return errors.New("another program made it, so it names no scene of the demo")
	}
	if _, known := sceneNamed(from.Scene); !known && from.Project == "" {
		return fmt.Errorf("it is of the scene %.100q, and this demo has only %s", from.Scene, sceneNames())
	}
	switch {
	case from.Entities < 0 || from.Entities > maxEntities:
		return fmt.Errorf("it asks for %d entities, and the limit is %d", from.Entities, maxEntities)
	case o.gave("scene") && o.Scene != from.Scene:
		return fmt.Errorf("it is of %s; leave out -scene %s", from.title(), o.Scene)
	case o.gave("project") && from.Project == "":
		return fmt.Errorf("it is of %s; leave out -project", from.title())
	case o.gave("entities") && o.Entities != from.Entities:
		return fmt.Errorf("it decides the number of entities; leave out -entities %d", o.Entities)
	case o.gave("seed") && o.Seed != from.Seed:
		return fmt.Errorf("its seed is %d; leave out -seed %d", from.Seed, o.Seed)
	}
	if o.gave("project") {
		from.Project = o.Project
	}
	if o.gave("autoplay") {
		from.Autoplay = o.Autoplay
	}
	o.origin = from
	return nil
}

func (o origin) title() string {
	if o.Project != "" {
		return "the project " + o.Project
	}
	return "the scene " + o.Scene
}
