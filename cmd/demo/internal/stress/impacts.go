package stress

import (
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/sim/collide"
)

// flash lights up every body that touched another on this tick.
func flash(s *arche.Scope) arche.Job {
	looks, contacts := arche.Write[look](s), arche.ReadResource[collide.Contacts](s)
	arche.Require[collide.Collider](s)
	return func(c *arche.Chunk) { ignite(looks.In(c), c.Entities(), contacts, uint32(c.Tick())+flashTicks) }
}

func ignite(looks []look, entities []arche.Entity, contacts *collide.Contacts, until uint32) {
	for i, e := range entities {
		if len(contacts.Of(e)) > 0 {
			looks[i].FlashUntil = until
		}
	}
}

// chimes sounds impacts. There are far too many to hear, so only the hardest of every few ticks
// rings, on a pentatonic scale that rises up the screen.
func chimes(s *arche.Scope) arche.Job {
	const ticksApart = 11
	contacts, sounds, sound := arche.ReadResource[collide.Contacts](s), arche.Emit[audio.Play](s), s.Name(chimeSound)
	notes := [...]float32{2, 5.0 / 3, 3.0 / 2, 5.0 / 4, 9.0 / 8, 1, 5.0 / 6, 3.0 / 4, 5.0 / 8, 9.0 / 16, 1.0 / 2}
	return func(c *arche.Chunk) {
		if c.Tick()%ticksApart != 1 {
			return
		}
		var hardest collide.Contact
		for contact := range contacts.All {
			if contact.Depth > hardest.Depth {
				hardest = contact
			}
		}
		if hardest.Depth > 0 {
			note := min(max(int((hardest.Point.Y/height+0.5)*float32(len(notes))), 0), len(notes)-1)
			sounds.Send(c, audio.Play{Sound: sound, Volume: 0.15, Pitch: notes[note], Pan: hardest.Point.X / (width / 2)})
		}
	}
}
