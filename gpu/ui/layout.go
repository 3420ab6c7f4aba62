package ui

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// outOfSight is where the sprites below a hidden box are drawn.
const outOfSight = -1e9

// A layouter is the layout system. It rebuilds the tree each frame, outer boxes first.
type layouter struct {
	elements
	typesetter
	all        *arche.Query
	tree       *tree
	view       *gpu.View
	pipeline   *gpu.Pipeline
	stack      *gpu.Stack
	clips      arche.Editor[gpu.Clip]
	family     sim.Family
	screens    arche.Finder[gpu.Screen]
	transforms arche.Finder[sim.Transform]
	locals     arche.Finder[sim.Local]
	poses      arche.Editor[interp.Pose]
	histories  arche.Finder[interp.History]

	// These are scratch for the panel that is being cut up.
	takers       []*node
	across, down []track
}

func setUpLayout(s *arche.Scope) arche.Job {
	q := s.Query()
	arche.Serial(q)
	l := &layouter{
		elements: lookupElements(q), typesetter: newTypesetter(s),
		all: s.Query(), tree: arche.WriteResource[tree](s),
		view: arche.ReadResource[gpu.View](s), stack: gpu.NewStack(s), family: sim.NewFamily(q), screens: arche.Lookup[gpu.Screen](q),
		transforms: arche.Lookup[sim.Transform](q), locals: arche.Lookup[sim.Local](q), poses: arche.LookupMut[interp.Pose](q),
		pipeline: arche.ReadResource[gpu.Pipeline](s), clips: arche.LookupMut[gpu.Clip](q), histories: arche.Lookup[interp.History](q),
	}
	needBoxes(s)
	arche.Require[Box](l.all)
	arche.MaybeRead[arche.Disabled](l.all) // a disabled root must still hide what is below it
	return l.run
}

func (l *layouter) run(*arche.Chunk) {
	t := l.tree
	t.nodes, t.world, t.screen = t.nodes[:0], worldSpace(l.view, l.pipeline.Bounds(l.view)), screenSpace(l.view)
	for c := range l.all.Chunks {
		for _, e := range c.Entities() {
			l.addIfRoot(e)
		}
	}
	for i := 0; i < len(t.nodes); i++ { //nolint:intrange // the list grows as it is walked
		l.addChildren(i)
		if n := &t.nodes[i]; n.kind != bystander {
			*l.boxes.Edit(n.entity) = n.box
			if clip := l.clips.Edit(n.entity); clip != nil {
				clip.Rect = n.face()
			}
		}
	}
}

// addIfRoot adds and places e if there is no box above it.
func (l *layouter) addIfRoot(e arche.Entity) {
	root := node{entity: e, theme: l.tree.theme, space: &l.tree.world}
	anchor, anchored := l.ownPlace(e)
	pinned := anchored
	for above := l.family.Parent(e); !above.IsZero(); above = l.family.Parent(above) {
		if l.boxes.Get(above) != nil {
			return
		}
		root.hidden = root.hidden || l.disabled.Get(above) != nil
		if !anchored {
			anchor, anchored = l.drawnAt(above)
		}
	}
	if l.stack.OnScreen(e) {
		root.space = &l.tree.screen
	}
	n := l.add(root)
	room := n.space.view
	if anchored {
		room = gpu.Rect{X: anchor.Position.X, Y: anchor.Position.Y}
	}
	l.size(n, room, false)
	if pinned { // its own transform says where its sprite and its children are
		n.frame = anchor
	} else {
		l.carry(n)
	}
}

// ownPlace is like drawnAt, but passes over a transform that a box has only for its sprite's sake,
// unless the game has moved that since.
func (l *layouter) ownPlace(e arche.Entity) (sim.Transform, bool) {
	t := l.transforms.Get(e)
	if t == nil || !l.boxes.Get(e).lentTransform || !l.family.Parent(e).IsZero() {
		return l.drawnAt(e)
	}
	if pose := l.poses.Edit(e); pose != nil && l.histories.Get(e) == nil { // nothing else samples it
		pose.Position, pose.Rotation = t.Position, t.Rotation.OrNone()
	}
	drawn, _ := l.drawnAt(e)
	return drawn, t.Position != geom.Vec3{}
}

func (l *layouter) add(n node) *node {
	n.ref = ref(len(l.tree.nodes) + 1)
	l.read(&n)
	if n.backdrop.Image != (arche.Name{}) {
		l.findBackdrop(&n.backdrop)
	}
	if l.screens.Get(n.entity) != nil {
		n.space = &l.tree.screen
	}
	n.sprite, n.hasSprite = l.stack.SpriteRect(n.entity)
	l.tree.add(n)
	return &l.tree.nodes[len(l.tree.nodes)-1]
}

func (l *layouter) addChildren(i int) {
	t := l.tree
	first := len(t.nodes)
	for child := range l.family.Children(t.nodes[i].entity) {
		parent := &t.nodes[i] // adding may move the nodes
		n := node{entity: child, theme: parent.theme, space: parent.space, hidden: parent.hidden, menu: parent.menu, list: parent.list}
		if parent.scrolls {
			n.list = parent.ref
		}
		l.add(n)
	}
	for j := first; j < len(t.nodes); j++ {
		if t.nodes[j].takesSlot() {
			l.takers = append(l.takers, &t.nodes[j])
		}
	}
	parent := &t.nodes[i]
	slots, dealt := l.cut(parent, l.takers), 0
	clear(l.takers) // or they would keep outgrown nodes alive
	l.takers = l.takers[:0]
	if parent.scrolls {
		l.scroll(parent, &slots)
	}
	for j := first; j < len(t.nodes); j++ {
		n := &t.nodes[j]
		room, inSlot := slots.at(dealt)
		inSlot = inSlot && n.takesSlot()
		if inSlot {
			dealt++
		} else {
			room = slots.area
		}
		if n.kind == bystander && !inSlot && !n.hidden {
			l.follow(n, parent)
		} else {
			l.size(n, room, inSlot)
			l.carry(n)
		}
	}
}

// carry centres n's sprite in its box, or else makes the box's corner the origin of its children.
func (l *layouter) carry(n *node) {
	rect := n.box.rect
	n.frame, n.moved = sim.At(rect.X, rect.Y), true
	switch {
	case n.hidden:
		n.frame = sim.At(outOfSight, outOfSight)
	case n.hasSprite:
		n.frame, _ = l.drawnAt(n.entity)
		corner := n.space.snap(rect.X+(rect.Width-n.sprite.Width)/2, rect.Y+(rect.Height-n.sprite.Height)/2)
		n.frame.Position = n.frame.Position.Add(geom.XY(corner.X-n.sprite.X, corner.Y-n.sprite.Y))
	}
	l.drawAt(n)
}

// follow keeps an entity that layout does not place at its local pose.
func (l *layouter) follow(n, parent *node) {
	var placed bool
	n.frame, placed = l.drawnAt(n.entity)
	if parent.moved || !placed {
		n.frame.Compose(&parent.frame, l.locals.Get(n.entity))
		n.moved = parent.moved
		l.drawAt(n)
	}
	n.box.rect = gpu.Rect{X: n.frame.Position.X, Y: n.frame.Position.Y}
}

// drawnAt returns e's drawn pose, and whether it has a transform.
func (l *layouter) drawnAt(e arche.Entity) (sim.Transform, bool) {
	t := l.transforms.Get(e)
	if t == nil {
		return sim.Transform{}, false
	}
	if pose := l.poses.Get(e); pose != nil {
		return sim.Transform{Position: pose.Position, Rotation: pose.Rotation, Scale: t.Scale}, true
	}
	return *t, true
}

// drawAt moves n's drawn pose, and not its transform, which is simulation.
func (l *layouter) drawAt(n *node) {
	if pose := l.poses.Edit(n.entity); pose != nil {
		pose.Position, pose.Rotation = n.frame.Position, n.frame.Rotation
	}
}
