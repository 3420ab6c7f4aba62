package arche

import (
	"fmt"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// Resource returns the world's one value of type T, creating it at its default. The pointer is
// good for the life of the world, across restores and loads. Systems use [ReadResource] and
// [WriteResource] instead.
func Resource[T any](w *World) *T {
	if w.inJobs {
		panic(fmt.Sprintf("arche: Resource[%s] inside a job; use ReadResource or WriteResource in Setup", TypeOf[T]().Name()))
	}
	return resourceOf[T](componentOf[T](w))
}

// SetResource replaces the resource of the value's type. It is for values from [Type.Make].
func (w *World) SetResource(value Value) {
	w.mustBeIdle("SetResource", "Do")
	w.types.get(value.box.Type).SetResource(value.box.Value())
}

// ReadResource lets a system read the resource T.
func ReadResource[T any](s *Scope) *T {
	c := componentOf[T](s.world)
	s.declare(c, asResource, false)
	refuseLocal[T](s, c)
	return resourceOf[T](c)
}

// WriteResource lets a system change the resource T. A parallel chunk job may not: it uses [Reduce].
func WriteResource[T any](s *Scope) *T {
	c := componentOf[T](s.world)
	s.declare(c, asResource, true)
	refuseLocal[T](s, c)
	s.mainQuery.unsafeInParallel("writes the resource %s; use Reduce", c.Name)
	return resourceOf[T](c)
}

func resourceOf[T any](c *storage.Component) *T {
	if c.Resource.IsNil() {
		c.Resource = raw.To(new(T))
		setDefaults(c.Resource.Reflect(c.Type.Go()))
	}
	return raw.As[T](c.Resource)
}
