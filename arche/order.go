package arche

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// graph holds the systems, indexed so that adding one looks only at those that it is linked with.
type graph struct {
	systems []*system            // in order of registration
	members map[string][]*system // by their name, and by their set's
	// byBefore and byAfter list the systems that have a given name in their Before or After.
	byBefore, byAfter map[string][]*system
}

func (s *system) names() []string {
	if s.Set == "" || s.Set == s.Name {
		return []string{s.Name}
	}
	return []string{s.Name, s.Set}
}

func (g *graph) named(name string) *system {
	if members := g.members[name]; len(members) > 0 && members[0].Name == name {
		return members[0]
	}
	return nil
}

func (g *graph) add(systems []*system) {
	if g.members == nil {
		g.members, g.byBefore, g.byAfter = map[string][]*system{}, map[string][]*system{}, map[string][]*system{}
	}
	for _, s := range systems {
		s.serial = len(g.systems)
		g.systems = append(g.systems, s)
		g.eachEntry(s, func(index map[string][]*system, name string) { index[name] = append(index[name], s) })
	}
}

// remove undoes the last add.
func (g *graph) remove(systems []*system) {
	g.systems = g.systems[:len(g.systems)-len(systems)]
	for _, s := range systems {
		g.eachEntry(s, func(index map[string][]*system, name string) { index[name] = index[name][:len(index[name])-1] })
	}
}

func (g *graph) eachEntry(s *system, visit func(index map[string][]*system, name string)) {
	for _, name := range s.names() {
		visit(g.members, name)
	}
	for _, name := range s.Before {
		visit(g.byBefore, name)
	}
	for _, name := range s.After {
		visit(g.byAfter, name)
	}
}

// check returns why the systems cannot be added, if they cannot.
func (g *graph) check(fresh []*system) error {
	g.add(fresh)
	defer g.remove(fresh)
	for _, s := range fresh {
		if err := g.checkSpec(s); err != nil {
			return err
		}
	}
	for _, s := range fresh {
		for i, name := range slices.Concat(s.After, s.Before) {
			if err := g.checkDependency(s, name, i < len(s.After)); err != nil {
				return err
			}
		}
	}
	// A new cycle passes through a new system, which must then wait for something.
	cleared := map[*system]bool{}
	for _, s := range fresh {
		if len(s.After)+len(g.byBefore[s.Name])+len(g.byBefore[s.Set]) == 0 {
			continue
		}
		if cycle := g.cycleFrom(s, cleared); cycle != nil {
			return cycleError(cycle)
		}
	}
	return nil
}

func (g *graph) checkSpec(s *system) error {
	switch {
	case s.Name == "":
		return errors.New("a system has no name; set System.Name")
	case s.Setup == nil:
		return fmt.Errorf("system %q has no Setup function", s.Name)
	case s.Phase < Input || s.Phase > Output:
		return fmt.Errorf("system %q has the unknown phase %d", s.Name, s.Phase)
	}
	for _, name := range s.names() {
		if len(g.members[name]) > 1 && (name == s.Name || g.named(name) != nil) {
			return fmt.Errorf("the name %q is given twice, to systems or to a system and a set; rename one", name)
		}
	}
	return nil
}

// checkDependency checks one name in s's After or Before. A set may span phases, so its members that
// the phases put on the wrong side are passed over, as long as one is left.
func (g *graph) checkDependency(s *system, name string, after bool) error {
	err := fmt.Errorf("system %q depends on %q, but no system or set has that name; add it first or in the same call", s.Name, name)
	for _, other := range g.members[name] {
		first, then := s, other
		if after {
			first, then = other, s
		}
		switch {
		case other == s && name == s.Set:
			err = nil
		case first.Phase > then.Phase:
			err = fmt.Errorf("system %q (%v phase) cannot follow %q, which is in the later %v phase; move one of them",
				then.Name, then.Phase, first.Name, first.Phase)
		default:
			return nil
		}
	}
	return err
}

// successors returns the systems of s's phase that must run after it, some perhaps twice.
func (g *graph) successors(s *system) (later []*system) {
	collect := func(index map[string][]*system, names []string) {
		for _, name := range names {
			for _, other := range index[name] {
				if other.Phase == s.Phase && (other != s || name != s.Set) {
					later = append(later, other)
				}
			}
		}
	}
	collect(g.members, s.Before)
	collect(g.byAfter, s.names())
	return later
}

// cycleFrom searches depth first, and returns a path, last system first, that ends in a cycle. In
// cleared, false marks a system on the path, and true one that leads to no cycle.
func (g *graph) cycleFrom(s *system, cleared map[*system]bool) []*system {
	if done, seen := cleared[s]; done {
		return nil
	} else if seen {
		return []*system{s}
	}
	cleared[s] = false
	for _, next := range g.successors(s) {
		if path := g.cycleFrom(next, cleared); path != nil {
			return append(path, s)
		}
	}
	cleared[s] = true
	return nil
}

func cycleError(path []*system) error {
	var names []string
	for _, s := range slices.Backward(path[:2+slices.Index(path[1:], path[0])]) {
		names = append(names, s.Name)
	}
	return fmt.Errorf("systems form a cycle: %s", strings.Join(names, " → "))
}

// order returns the systems in running order, by Kahn's algorithm.
func (g *graph) order() []*system {
	lastFirst := func(a, b *system) int {
		return cmp.Or(cmp.Compare(b.Phase, a.Phase), cmp.Compare(b.Priority, a.Priority), cmp.Compare(b.serial, a.serial))
	}
	inDegree := make([]int, len(g.systems))
	for _, s := range g.systems {
		for _, next := range g.successors(s) {
			inDegree[next.serial]++
		}
	}
	ready := slices.DeleteFunc(slices.Clone(g.systems), func(s *system) bool { return inDegree[s.serial] > 0 })
	slices.SortFunc(ready, lastFirst)
	var ordered []*system
	for len(ready) > 0 {
		s := ready[len(ready)-1]
		ordered = append(ordered, s)
		ready = ready[:len(ready)-1]
		for _, next := range g.successors(s) {
			inDegree[next.serial]--
			if inDegree[next.serial] == 0 {
				at, _ := slices.BinarySearchFunc(ready, next, lastFirst)
				ready = slices.Insert(ready, at, next)
			}
		}
	}
	return ordered
}
