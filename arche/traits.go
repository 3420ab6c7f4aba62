package arche

// Traits say how a world treats a type. The default, with none, is simulation state: hashed,
// snapshotted, saved, and changed only in ticks.
type Traits uint32

const (
	// Presentation is what the player sees and hears. It is snapshotted and saved but not hashed.
	// Frames may write it, and the simulation must never depend on it.
	Presentation Traits = 1 << iota
	// Shared components are held once per table, so that a job reads one value per chunk. Each
	// distinct value in use makes a table, so keep them few. A save holds them even if Unsaved.
	Shared
	// NoClone components are left off the copies that [World.Clone] makes.
	NoClone
	unsaved
	external

	// Unsaved is presentation that a save leaves out. Loading gives it its default value.
	Unsaved = unsaved | Presentation
	// External is Unsaved, and may hold pointers: to a cache, an atlas, a device. As a resource
	// it is untouched by restores and loads. As a component it is copied shallowly.
	External = external | Unsaved
)

func (t Traits) has(traits Traits) bool { return t&traits == traits }

// Traited is a component, resource or event type that has [Traits]. A struct that gets the method
// from a field with data of its own takes only Shared from it, since the rest would lose its other fields.
type Traited interface{ Traits() Traits }

// Defaulter is a type whose zero value is not its default. Defaults is called on a zero value for
// new resources, companions, scene files, and fields that an older save lacks.
type Defaulter interface{ Defaults() }

// Named is a type that chooses the name it is saved under, to survive a rename or to avoid a clash.
type Named interface{ TypeName() string }

// Accompanied is a component that brings others. They are added with it, at their defaults, and
// removed with it unless another of the entity's components brings them too.
type Accompanied interface{ Companions() []Type }

// Installer is a type that prepares each world that it is used in, by registering related types
// or observers. Install is called once, when the world first meets the type.
type Installer interface{ Install(w *World) }

// Immutable is for large data that seldom changes, such as a level. A type that has AppendBinary and
// UnmarshalBinary methods, and never writes to the memory that it points to, may add this method. It
// is then copied by assignment and hashed by its digest, and only a save encodes it. The digest must
// follow from the contents alone, on every processor, and should be worked out ahead.
type Immutable interface{ ImmutableDigest() uint64 }

// Disabled hides an entity from every query that does not mention Disabled. It suits prefabs,
// because [World.Clone] leaves it off.
type Disabled struct{}

// Traits implements [Traited].
func (Disabled) Traits() Traits { return NoClone }
