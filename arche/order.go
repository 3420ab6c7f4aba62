package arche

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// order returns the systems in running order, by Kahn's algorithm.
func order(systems []*system) ([]*system, error) {
	if err := checkSpecs(systems); err != nil {
		return nil, err
	}
	waitsFor, err := dependencies(systems)
	if err != nil {
		return nil, err
	}
	left := slices.SortedFunc(slices.Values(systems), func(a, b *system) int {
		return cmp.Or(cmp.Compare(a.Phase, b.Phase), cmp.Compare(a.Priority, b.Priority), cmp.Compare(a.serial, b.serial))
	})
	done := map[*system]bool{}
	blocker := func(s *system) int { return slices.IndexFunc(waitsFor[s], func(d *system) bool { return !done[d] }) }
	var ordered []*system
	for len(left) > 0 {
		i := slices.IndexFunc(left, func(s *system) bool { return blocker(s) < 0 })
		if i < 0 {
			return nil, cycleFrom(left[0], func(s *system) *system { return waitsFor[s][blocker(s)] })
		}
		done[left[i]], ordered = true, append(ordered, left[i])
		left = slices.Delete(left, i, i+1)
	}
	return ordered, nil
}

func checkSpecs(systems []*system) error {
	for i, s := range systems {
		switch {
		case s.Name == "":
			return errors.New("a system has no name; set System.Name")
		case s.Setup == nil:
			return fmt.Errorf("system %q has no Setup function", s.Name)
		case s.Phase < Input || s.Phase > Output:
			return fmt.Errorf("system %q has the unknown phase %d", s.Name, s.Phase)
		}
		for j, other := range systems {
			if i != j && other.answersTo(s.Name) {
				return fmt.Errorf("the name %q is given twice, to systems or to a system and a set; rename one", s.Name)
			}
		}
	}
	return nil
}

// dependencies returns, for each system, those that must run before it.
func dependencies(systems []*system) (map[*system][]*system, error) {
	waitsFor := map[*system][]*system{}
	for _, s := range systems {
		for i, name := range slices.Concat(s.After, s.Before) {
			pairs, err := pairsFor(s, name, i < len(s.After), systems)
			if err != nil {
				return nil, err
			}
			for _, p := range pairs {
				waitsFor[p.then] = append(waitsFor[p.then], p.first)
			}
		}
	}
	return waitsFor, nil
}

type sequence struct{ first, then *system }

// pairsFor resolves one name in s's After or Before. A set may span phases, so its members that the
// phases put on the wrong side are passed over, as long as one is left.
func pairsFor(s *system, name string, after bool, systems []*system) ([]sequence, error) {
	var pairs []sequence
	err := fmt.Errorf("system %q depends on %q, but no system or set has that name; add it first or in the same call", s.Name, name)
	for _, other := range systems {
		p := sequence{s, other}
		if after {
			p = sequence{other, s}
		}
		switch {
		case !other.answersTo(name):
		case other == s && name == s.Set:
			err = nil
		case p.first.Phase > p.then.Phase:
			err = fmt.Errorf("system %q (%v phase) cannot follow %q, which is in the later %v phase; move one of them",
				p.then.Name, p.then.Phase, p.first.Name, p.first.Phase)
		default:
			pairs = append(pairs, p)
		}
	}
	if len(pairs) > 0 {
		return pairs, nil
	}
	return nil, err
}

// cycleFrom follows blocked systems from s until one repeats.
func cycleFrom(s *system, blocker func(*system) *system) error {
	var path []string
	for ; !slices.Contains(path, s.Name); s = blocker(s) {
		path = append(path, s.Name)
	}
	path = append(path[slices.Index(path, s.Name):], s.Name)
	slices.Reverse(path)
	return fmt.Errorf("systems form a cycle: %s", strings.Join(path, " → "))
}
