package arche

import (
	"fmt"
	"reflect"
	"slices"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/promoted"
	"example.com/throng/internal/raw"
	"example.com/throng/internal/trait"
)

// Register makes types known to the world by name. Any use of a type does that too, so it is
// needed only for types that a save or a scene file is the first to mention.
func (w *World) Register(types ...Type) {
	for _, t := range types {
		w.types.declare(t.raw)
	}
}

// Types yields the types that the world knows, in order of name.
func (w *World) Types(yield func(Type) bool) {
	for _, c := range slices.Clone(w.store.Types.ByName) {
		if !yield(Type{c.Type}) {
			return
		}
	}
}

// knownTypes registers types with the store, and keeps what the store does not: each type's event
// queue and observers, and whether it is declared.
type knownTypes struct {
	world *World
	byID  []*knownType

	core, clock, disabled *storage.Component

	inSetup    bool       // types that are asked for now count as declared
	installing *knownType // whose Install is running
	installed  map[reflect.Type]bool
}

type knownType struct {
	queue           anyQueue // nil until the type is used as an event
	onAdd, onRemove []Observer
	// declared says that a new process is sure to know the type before it loads a save, because set-up
	// code names it, or names a type that depends on it. Save warns of the others.
	declared     bool
	dependencies []*knownType // its companions, and the types that its Install uses
}

func (k *knownTypes) init(w *World) {
	k.world, k.installed = w, map[reflect.Type]bool{}
	w.store.Init(k.register)
	w.store.Groups = k.declare(raw.TypeOf[Group]())
	k.disabled, k.core = k.declare(raw.TypeOf[Disabled]()), k.declare(raw.TypeOf[core]())
	k.clock = k.declare(raw.TypeOf[GameClock]())
}

func (k *knownTypes) of(c *storage.Component) *knownType { return k.byID[c.ID] }

// gameClock is nil until someone has asked for it.
func (k *knownTypes) gameClock() *GameClock { return raw.As[GameClock](k.clock.Resource) }

func componentOf[T any](w *World) *storage.Component { return w.types.get(raw.TypeOf[T]()) }

// get returns the store's record of a type, registering it on first sight.
func (k *knownTypes) get(t raw.Type) *storage.Component {
	c := k.world.store.Component(t)
	if k.inSetup || k.installing != nil {
		k.noteUse(k.of(c))
	}
	return c
}

func (k *knownTypes) noteUse(t *knownType) {
	if k.installing != nil {
		k.installing.dependencies = append(k.installing.dependencies, t)
	}
	if k.inSetup {
		t.declare()
	}
}

// declare is get for a type that set-up code names. Inside an Install, the type counts as declared
// only once the type being installed does.
func (k *knownTypes) declare(t raw.Type) *storage.Component {
	c := k.get(t)
	if k.installing == nil {
		k.of(c).declare()
	}
	return c
}

func (t *knownType) declare() {
	if t.declared {
		return
	}
	t.declared = true
	for _, dependency := range t.dependencies {
		dependency.declare()
	}
}

// declaring has every type count as declared until the function that it returns is called.
func (k *knownTypes) declaring() (end func()) {
	was := k.inSetup
	k.inSetup = true
	return func() { k.inSetup = was }
}

func (k *knownTypes) register(t raw.Type) *storage.Component {
	w, name := k.world, Type{t}.Name()
	if w.inJobs {
		panic(fmt.Sprintf("arche: %s is first used inside a job; ask for its handle in Setup", name))
	}
	initial := reflect.New(t.Go())
	setDefaults(initial)
	c := storage.NewComponent(t, name, traitsOf(w, t), raw.Of(initial), reflect.TypeFor[Name]())
	if c.Shared && c.Refusal != nil {
		panic(fmt.Sprintf("arche: a shared component must be plain data: %v", c.Refusal))
	}
	w.store.Types.Add(c)
	k.byID = append(k.byID, &knownType{})
	k.noteUse(k.of(c))
	if Debug {
		warnOfTypeMistakes(w, c)
	}
	k.install(c)
	return c
}

// install lets a new type bring its companions and prepare the world.
func (k *knownTypes) install(c *storage.Component) {
	outer := k.installing
	k.installing = k.of(c)
	defer func() { k.installing = outer }()

	value := reflect.New(c.Type.Go())
	setDefaults(value)
	if a, ok := value.Interface().(Accompanied); ok {
		for _, t := range a.Companions() {
			c.Companions = append(c.Companions, k.get(t.raw))
		}
	}
	if i, ok := value.Interface().(Installer); ok {
		// A type and a struct that embeds it have one method between them, which must run once.
		owner := promoted.Owner(c.Type.Go(), installMethod)
		if !k.installed[owner] {
			k.installed[owner] = true
			i.Install(k.world)
		}
	}
}

func installMethod(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Install") }
func traitsMethod(t reflect.Type) (reflect.Method, bool)  { return t.MethodByName("Traits") }

func traitsOf(w *World, t raw.Type) storage.Traits {
	var traits Traits
	if traited, ok := reflect.New(t.Go()).Interface().(Traited); ok {
		traits = traited.Traits()
	}
	if traits&^Shared != 0 && promoted.Partial(t.Go(), traitsMethod) {
		traits &= Shared
		w.Warn(fmt.Errorf("arche: %v embeds %v but has other fields, so it does not take that type's traits, and all of it is hashed, "+
			"saved and cloned; give it a Traits method of its own, or make them two components", t.Go(), promoted.Owner(t.Go(), traitsMethod)))
	}
	return storage.Traits{
		Presentation: traits.has(Presentation), Shared: traits.has(Shared), NoClone: traits.has(NoClone),
		Unsaved: traits.has(Unsaved), External: traits.has(External), Staggered: traits.has(trait.Staggered),
	}
}
