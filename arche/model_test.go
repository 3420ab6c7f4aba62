package arche_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/throng/arche"
)

// facet is one component type, with its value boiled down to a number for the model.
type facet struct {
	typ              arche.Type
	with             func(n int64) arche.Value
	get              func(w *arche.World, e arche.Entity) (int64, bool)
	require, exclude func(arche.Terms)
	limit            int64
}

func facetOf[T any](limit int64, from func(int64) T, to func(T) int64) facet {
	return facet{
		arche.TypeOf[T](),
		func(n int64) arche.Value { return arche.With(from(n)) },
		func(w *arche.World, e arche.Entity) (int64, bool) {
			if v, ok := arche.Get[T](w, e); ok {
				return to(v), true
			}
			return 0, false
		},
		arche.Require[T], arche.Exclude[T], limit,
	}
}

const numFacet, notesFacet, disabledFacet = 0, 1, 5

func facets() []facet {
	return []facet{
		numFacet:   facetOf(1000, func(n int64) num { return num{n} }, func(v num) int64 { return v.N }),
		notesFacet: facetOf(1000, func(n int64) notes { return notes{"t", []int32{int32(n)}} }, func(v notes) int64 { return int64(v.Lines[0]) }),
		facetOf(0, func(int64) tag { return tag{} }, func(tag) int64 { return 0 }),
		facetOf(2, func(n int64) team { return team{uint8(n)} }, func(v team) int64 { return int64(v.ID) }),
		facetOf(1000, func(n int64) glow { return glow{int(n)} }, func(v glow) int64 { return int64(v.Level) }),
		disabledFacet: facetOf(0, func(int64) arche.Disabled { return arche.Disabled{} }, func(arche.Disabled) int64 { return 0 }),
	}
}

type components = map[int]int64

// machine drives a world and a plain map of maps side by side.
type machine struct {
	w        *arche.World
	facets   []facet
	model    map[arche.Entity]components
	ever     []arche.Entity
	deferred func(c *arche.Chunk, later arche.Commands)
	watched  map[arche.Entity]bool // who has a tag, by what the observers heard; nil if none listen

	snapshot arche.Snapshot
	save     *arche.Save
	past     map[arche.Entity]components
	pastHash uint64
}

func cloneModel(m map[arche.Entity]components) map[arche.Entity]components {
	out := map[arche.Entity]components{}
	for e, c := range m {
		out[e] = maps.Clone(c)
	}
	return out
}

func (m *machine) drawValues(t *rapid.T) (components, []arche.Value) {
	set, values := components{}, []arche.Value(nil)
	for _, i := range m.drawFacets(t) {
		set[i] = rapid.Int64Range(0, m.facets[i].limit).Draw(t, "value")
		values = append(values, m.facets[i].with(set[i]))
	}
	return set, values
}

func (m *machine) drawFacets(t *rapid.T) []int {
	return rapid.SliceOfN(rapid.IntRange(0, len(m.facets)-1), 0, 3).Draw(t, "facets")
}

func (m *machine) drawTypes(t *rapid.T) (strip func(components), types []arche.Type) {
	chosen := m.drawFacets(t)
	for _, i := range chosen {
		types = append(types, m.facets[i].typ)
	}
	return func(c components) {
		maps.DeleteFunc(c, func(i int, _ int64) bool { return slices.Contains(chosen, i) })
	}, types
}

// drawEntity may give a dead one.
func (m *machine) drawEntity(t *rapid.T) arche.Entity {
	return rapid.SampledFrom(m.ever).Draw(t, "entity")
}

func (m *machine) drawQuery(t *rapid.T) (*arche.Query, []arche.Entity) {
	q, in, out := m.w.Query(), rapid.IntRange(0, 5).Draw(t, "with"), rapid.IntRange(0, 4).Draw(t, "without")
	m.facets[in].require(q)
	m.facets[out].exclude(q)
	var matched []arche.Entity
	for e, c := range m.model {
		_, has := c[in]
		_, barred := c[out]
		if _, disabled := c[disabledFacet]; has && !barred && (!disabled || in == disabledFacet) {
			matched = append(matched, e)
		}
	}
	return q, matched
}

func (m *machine) born(t *rapid.T, e arche.Entity, c components) {
	if _, taken := m.model[e]; taken || e.IsZero() {
		t.Fatalf("%v was dealt twice", e)
	}
	m.model[e], m.ever = maps.Clone(c), append(m.ever, e)
}

// either runs a change directly, or through commands in a tick.
func (m *machine) either(t *rapid.T, direct func(), deferred func(*arche.Chunk, arche.Commands)) {
	if rapid.Bool().Draw(t, "deferred") {
		m.deferred = deferred
		m.w.Step()
	} else {
		direct()
	}
}

func (m *machine) Spawn(t *rapid.T) {
	set, values := m.drawValues(t)
	m.born(t, m.w.Spawn(values...), set)
}

func (m *machine) SpawnBatch(t *rapid.T) {
	set, values := m.drawValues(t)
	n := rapid.SampledFrom([]int{0, 1, 2, 3, 5, 9, 20, 40}).Draw(t, "n")
	if len(m.ever) == 1 && n == 40 && len(set) == 3 {
		n += arche.ChunkRows
	}
	m.w.Reserve(n/2, values...)
	for _, e := range m.w.SpawnBatch(n, values...) {
		m.born(t, e, set)
	}
}

func (m *machine) Clone(t *rapid.T) {
	prefab := m.drawEntity(t)
	set, values := m.drawValues(t)
	e := m.w.Clone(prefab, values...)
	if c := maps.Clone(m.model[prefab]); c != nil {
		delete(c, disabledFacet)
		maps.Copy(c, set)
		m.born(t, e, c)
	}
}

func (m *machine) Despawn(t *rapid.T) {
	e := m.drawEntity(t)
	m.either(t, func() { m.w.Despawn(e) }, func(c *arche.Chunk, later arche.Commands) { later.Despawn(c, e) })
	delete(m.model, e)
}

func (m *machine) Add(t *rapid.T) {
	e := m.drawEntity(t)
	set, values := m.drawValues(t)
	m.either(t, func() { m.w.Add(e, values...) }, func(c *arche.Chunk, later arche.Commands) { later.Add(c, e, values...) })
	if c := m.model[e]; c != nil {
		maps.Copy(c, set)
	}
}

func (m *machine) Remove(t *rapid.T) {
	e := m.drawEntity(t)
	strip, types := m.drawTypes(t)
	m.either(t, func() { m.w.Remove(e, types...) }, func(c *arche.Chunk, later arche.Commands) { later.Remove(c, e, types...) })
	strip(m.model[e])
}

func (m *machine) Edit(t *rapid.T) {
	e := m.drawEntity(t)
	if v := arche.Edit[num](m.w, e); v != nil {
		v.N++
		m.model[e][numFacet]++
	}
	if v := arche.Edit[notes](m.w, e); v != nil {
		v.Lines[0]++ // shows any slice that two entities, or an entity and a snapshot, share
		m.model[e][notesFacet]++
	}
}

func (m *machine) DespawnBatch(t *rapid.T) {
	q, matched := m.drawQuery(t)
	m.w.DespawnBatch(q)
	for _, e := range matched {
		delete(m.model, e)
	}
}

func (m *machine) AddBatch(t *rapid.T) {
	q, matched := m.drawQuery(t)
	set, values := m.drawValues(t)
	m.w.AddBatch(q, values...)
	for _, e := range matched {
		maps.Copy(m.model[e], set)
	}
}

func (m *machine) RemoveBatch(t *rapid.T) {
	q, matched := m.drawQuery(t)
	strip, types := m.drawTypes(t)
	m.w.RemoveBatch(q, types...)
	for _, e := range matched {
		strip(m.model[e])
	}
}

func (m *machine) Query(t *rapid.T) {
	q, matched := m.drawQuery(t)
	var got []arche.Entity
	for c := range q.Chunks {
		got = append(got, c.Entities()...)
	}
	byIndex := func(a, b arche.Entity) int { return int(a.Index()) - int(b.Index()) }
	slices.SortFunc(got, byIndex)
	slices.SortFunc(matched, byIndex)
	if !slices.Equal(got, matched) || q.Len() != len(matched) {
		t.Fatalf("the query gave %v, want %v", got, matched)
	}
}

func (m *machine) Remember(t *rapid.T) {
	err := m.w.Snapshot(&m.snapshot)
	if err == nil {
		m.save, err = m.w.Save("")
	}
	if err != nil {
		t.Fatal(err)
	}
	m.past, m.pastHash = cloneModel(m.model), m.w.Hash()
}

func (m *machine) Rewind(t *rapid.T) {
	if m.past == nil || m.watched != nil {
		t.Skip()
	}
	if rapid.Bool().Draw(t, "by snapshot") {
		m.w.Restore(&m.snapshot)
	} else if err := m.w.Load(m.save); err != nil {
		t.Fatal(err)
	}
	m.model = cloneModel(m.past)
	if m.w.Hash() != m.pastHash {
		t.Fatal("the hash differs after rewinding")
	}
}

func (m *machine) Check(t *rapid.T) {
	if m.w.Len() != len(m.model) {
		t.Fatalf("%d entities, want %d", m.w.Len(), len(m.model))
	}
	for _, e := range m.ever {
		c, alive := m.model[e]
		for i, f := range m.facets {
			expected, has := c[i]
			if got, ok := f.get(m.w, e); got != expected || ok != has || m.w.Has(e, f.typ) != has || m.w.Alive(e) != alive {
				t.Fatalf("%s of %v is %v, %v; want %v, %v", f.typ.Name(), e, got, ok, expected, has)
			}
		}
		if m.watched != nil && m.watched[e] != m.w.Has(e, arche.TypeOf[tag]()) {
			t.Fatalf("the observers missed a change to %v", e)
		}
	}
}

func TestEveryOperationAgreesWithAMapModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &machine{w: arche.NewWorld(arche.Config{Workers: 2, Warn: func(error) {}}), facets: facets(), model: map[arche.Entity]components{}, ever: make([]arche.Entity, 1)}
		defer m.w.Close()
		err := m.w.AddSystems(arche.System{Name: "deferred", Setup: func(s *arche.Scope) arche.Job {
			later := arche.Defer(s)
			return func(c *arche.Chunk) { m.deferred(c, later) }
		}})
		if err != nil {
			t.Fatal(err)
		}
		if rapid.IntRange(0, 3).Draw(t, "observed") == 3 {
			m.watched = map[arche.Entity]bool{}
			arche.OnAdd[tag](m.w, func(_ *arche.World, e arche.Entity) { m.watched[e] = !m.watched[e] })
			arche.OnRemove[tag](m.w, func(_ *arche.World, e arche.Entity) { m.watched[e] = !m.watched[e] })
		}
		m.SpawnBatch(t)
		for range 4 {
			t.Repeat(rapid.StateMachineActions(m))
		}
	})
}
