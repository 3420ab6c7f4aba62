package collide

import (
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/dense"
	"example.com/throng/sim/collide/internal/task"
)

// changeBlock is how many members a task compares.
const changeBlock = 512

// A changeFinder finds the members of one tick's crowd that have a contact which another tick's crowd
// lacks. Nearly all contacts in a crowd last from tick to tick, and Enter and Exit can skip those.
type changeFinder struct {
	loop       *task.Loop[changeFinder]
	one, other *crowdContacts
	changed    []atomic.Bool // by entity index
}

func newChangeFinder(s *arche.Scope) *changeFinder {
	f := new(changeFinder)
	f.loop = task.NewLoop(s, f)
	return f
}

// find returns a mark for each entity index. Unless both ticks have a crowd it returns nil, which
// means that any may have changed.
func (f *changeFinder) find(one, other *crowdContacts) []atomic.Bool {
	if one == nil || other == nil {
		return nil
	}
	f.one, f.other, f.changed = one, other, buffer.Scratch(f.changed, max(one.limit(), other.limit()))
	clear(f.changed)
	f.loop.Run(len(one.layout.Entities), changeBlock, (*changeFinder).findBlock)
	return f.changed
}

func (f *changeFinder) findBlock(slots task.Block) {
	var room [dense.MostLinks]int
	layout := f.one.layout
	for slot := slots.From; slot < slots.To; slot++ {
		e := layout.Entities[slot]
		if e.IsZero() {
			continue
		}
		mine, was := f.other.slotOf(e)
		for _, neighbour := range layout.AppendTouching(room[:0], slot, slot+1) {
			it := layout.Entities[neighbour]
			if theirs, ok := f.other.slotOf(it); !was || !ok || !f.other.layout.Touch(mine, theirs) {
				f.changed[min(e.Index(), it.Index())].Store(true) // the one whose view is reported
			}
		}
	}
}
