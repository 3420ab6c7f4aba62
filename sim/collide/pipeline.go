package collide

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/broad"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/narrow"
	"example.com/throng/sim/collide/internal/solve"
)

// A pipeline is the collision system. Each stage has its own memory, takes plain data and hands plain
// data on:
//
//	carry → place → pair → sort → gather → sift → sweep → contacts → solve → report → apply
//
// Only place and pair look at every collider. A [sleeper] lets bodies at rest skip the later stages,
// and a [crowdBuilder] takes the bulk of a crowd straight to the solver. Nothing that a stage keeps
// from one tick to the next can change a result.
//
// The stages share these words:
//
//	walker  a solid body that does not fall, and is slow enough to be paired over its whole step
//	member  a walker that is in a crowd
//	twin    a member of the dense crowd that also has a node, since it may touch something else
//	part    one of a body's colliders; the lead is the part that stands for the body
//	wall    anything that will not give way to the body being solved
//	view    a contact as seen from one of its two sides
type pipeline struct {
	scope    *arche.Scope
	store    *store
	placer   *placer
	terrain  terrain
	carrier  *carrier
	events   eventSender
	checker  *checker
	contacts *Contacts
	bounds   *Bounds
	gravity  *sim.Gravity
	roots    *rootColumns
	members  *crowdColumns
	crowds   crowdHistory
	replay   arche.Job
	stages

	slack buffer.Slack
	peak  int // the most colliders and edges since the stages were made
}

// stages are those whose memory follows the number of pairs.
type stages struct {
	sleeper  *sleeper
	crowd    *crowdBuilder
	fringe   *fringe
	pairer   *pairer
	sorter   *broad.Sorter
	gatherer *gatherer
	oneWay   *oneWayFilter
	sweeper  *narrow.Sweeper
	finder   *narrow.Finder
	solver   *solve.Solver
	reporter *reporter
	applier  *applier
}

func setUpPipeline(s *arche.Scope) arche.Job { return newPipeline(s).run }

func newPipeline(s *arche.Scope) *pipeline {
	store := newStore(s)
	p := &pipeline{
		scope: s, store: store, placer: newPlacer(s, store), events: newEventSender(s), checker: newChecker(s, store),
		contacts: arche.WriteResource[Contacts](s), bounds: arche.ReadResource[Bounds](s), gravity: arche.ReadResource[sim.Gravity](s),
	}
	p.roots, p.replay = newRootColumns(s), func(c *arche.Chunk) { p.sleeper.replayChunk(c, p.roots) }
	p.members, p.crowds = newCrowdColumns(s), newCrowdHistory(s, p.contacts)
	p.carrier = newCarrier(s, store, p.contacts)
	p.setUpTerrain(s)
	p.makeStages()
	return p
}

func (p *pipeline) makeStages() {
	s, sleeper, maps := p.scope, newSleeper(p.scope, p.store), &p.terrain.maps
	crowd := newCrowdBuilder(s, p.store, p.placer, p.members, p.crowds.current.layout)
	fringe := newFringe(s, crowd)
	p.stages = stages{
		sleeper, crowd, fringe, newPairer(s, p.store, sleeper, fringe, maps), broad.NewSorter(s), newGatherer(s, p.store),
		newOneWayFilter(s, p.store), narrow.NewSweeper(s), narrow.NewFinder(s), solve.NewSolver(s), newReporter(s, maps), newApplier(s, p.store),
	}
}

func (p *pipeline) run(c *arche.Chunk) {
	bounds := p.bounds.model()
	p.store.begin(c, p.gravity.Acceleration)
	p.followTerrain()
	placed := p.placer.place(&bounds)
	p.sleeper.wakeChanged(p.placer, &bounds, p.gravity.Acceleration)
	lastCrowd := p.crowds.advance(p.events.heard())
	p.crowd.form(p.contacts.count)

	scene, sweeps := p.findScene(placed)
	contacts := p.finder.Find(scene, sweeps)
	problem := solve.Problem{
		Scene: scene, Contacts: contacts, Sweeps: sweeps, Bounds: bounds, Gravity: p.gravity.Acceleration, Terrain: p.pairer,
		Dense: &p.crowd.Crowd, Twins: p.fringe.nodes(p.sorter),
	}
	outcomes := p.solver.Solve(problem)
	before := p.reporter.report(p.contacts, problem, p.sleeper.views, placed.indexLimit, p.events.heard())
	shoves, touches := p.solver.Shoves()
	p.contacts.count += touches
	p.crowds.invalidate()
	p.checker.check(scene, p.pairer)

	replaying := p.sleeper.asleep > 0 // read before putToSleep: bodies that fall asleep on this tick are applied as usual
	p.sleeper.putToSleep(p.placer, &solvedTick{problem, outcomes, p.sorter, p.contacts.views, p.pairer.movingPairs, p.pairer.thinned})
	p.crowd.apply(shoves)
	p.applier.apply(scene, sweeps, outcomes)
	if replaying {
		p.roots.Run(p.replay)
	}
	p.events.send(c, contactSet{before, lastCrowd}, contactSet{&p.contacts.ledger, p.contacts.crowd.To})
	p.events.sendCrushes(c, scene, outcomes)
	p.releaseSpare(placed.len() + len(scene.Neighbours) + p.sleeper.load())
}

// findScene returns the colliders that may touch, with the fast ones taken back to their first hits.
func (p *pipeline) findScene(placed *placement) (*model.Scene, narrow.Sweeps) {
	scene := p.gather(placed)
	if !placed.anyFast {
		return scene, nil
	}
	sweeps := p.sweeper.Aim(scene)
	if placed.addSlides(scene, sweeps, p.sorter) {
		scene = p.gather(placed)
		sweeps = p.sweeper.Aim(scene)
	}
	p.sweeper.Sweep()
	return scene, sweeps
}

func (p *pipeline) gather(placed *placement) *model.Scene {
	pairs := p.pairer.pair(placed, &p.placer.bounds)
	graph := p.sorter.Sort(pairs, placed.indexLimit+len(p.pairer.cells.found))
	scene := p.gatherer.gather(graph, p.sorter, p.pairer.cells)
	if p.terrain.anyOneWay() {
		p.oneWay.sift(scene, p.sorter, p.terrain.tracker.oneWay)
	}
	return scene
}

// releaseSpare drops all memory once a burst is long over. The next tick takes what it needs.
func (p *pipeline) releaseSpare(load int) {
	p.peak = max(p.peak, load)
	if !p.slack.Excessive(load, p.peak) {
		return
	}
	p.peak = 0
	p.makeStages()
	p.placer.release()
	p.carrier.claims = nil
	p.crowds.release()
	p.events.changes.changed = nil
	cs := p.contacts
	cs.views, cs.first, cs.doomed = slices.Clone(cs.views), slices.Clone(cs.first), slices.Clone(cs.doomed)
}
