package sim

import (
	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// curveSteps is how many straight pieces stand for the curve between two waypoints.
const curveSteps = 16

// Path is a route through waypoints. It lives on an entity of its own, which any number of
// followers refer to. It is built when first added to an entity; call [Path.Build] after changing it.
type Path struct {
	Waypoints []geom.Vec3
	Smooth    bool // a Catmull-Rom curve rather than straight lines
	Closed    bool // the last waypoint leads back to the first

	knots []knot
}

type knot struct {
	distance float32 // along the path
	position geom.Vec3
	tangent  geom.Vec3 // of the curve here or, on straight lines, of the line that ends here
}

// Install implements [arche.Installer].
func (Path) Install(w *arche.World) {
	arche.OnAdd[Path](w, func(w *arche.World, e arche.Entity) { arche.Edit[Path](w, e).Build() })
}

// Build measures the path, so that it can be travelled at constant speed.
func (p *Path) Build() {
	p.knots = nil
	segments := len(p.Waypoints)
	if segments == 0 {
		return
	}
	if !p.Closed {
		segments--
	}
	p.addKnot(p.curve(0, 0))
	for segment := range segments {
		if !p.Smooth {
			p.addKnot(p.waypoint(segment+1), p.waypoint(segment+1).Sub(p.waypoint(segment)))
			continue
		}
		for step := 1; step < curveSteps; step++ {
			p.addKnot(p.curve(segment, float32(step)/curveSteps))
		}
		p.addKnot(p.curve(segment+1, 0))
	}
}

func (p *Path) addKnot(position, tangent geom.Vec3) {
	k := knot{position: position, tangent: tangent.Unit()}
	if n := len(p.knots) - 1; n >= 0 {
		k.distance = p.knots[n].distance + position.Sub(p.knots[n].position).Len()
		if k.distance == p.knots[n].distance {
			return
		}
	}
	p.knots = append(p.knots, k)
}

func (p *Path) waypoint(i int) geom.Vec3 {
	n := len(p.Waypoints)
	if p.Closed {
		return p.Waypoints[(i+n)%n]
	}
	return p.Waypoints[min(max(i, 0), n-1)]
}

// curve returns the Catmull-Rom point and tangent a fraction t along a leg.
func (p *Path) curve(segment int, t float32) (position, tangent geom.Vec3) {
	from, to := p.waypoint(segment), p.waypoint(segment+1)
	out, in := to.Sub(p.waypoint(segment-1)).Scale(0.5), p.waypoint(segment+2).Sub(from).Scale(0.5)
	cubic := out.Add(in).Sub(to.Sub(from).Scale(2))
	square := to.Sub(from).Sub(out).Sub(cubic)
	position = cubic.Scale(t).Add(square).Scale(t).Add(out).Scale(t).Add(from)
	return position, cubic.Scale(3 * t).Add(square.Scale(2)).Scale(t).Add(out)
}

// Length returns the length of the path, or 0 if it is not built.
func (p *Path) Length() float32 {
	if len(p.knots) == 0 {
		return 0
	}
	return p.knots[len(p.knots)-1].distance
}

// At returns the point at a distance along the path, and the unit direction of travel there, which
// is zero on a path of no length. Distances beyond the ends give the ends.
func (p *Path) At(distance float32) (position, tangent geom.Vec3) {
	switch len(p.knots) {
	case 0:
		return position, tangent
	case 1:
		return p.knots[0].position, tangent
	}
	low, high := 0, len(p.knots)-1
	for high-low > 1 {
		if middle := (low + high) / 2; p.knots[middle].distance <= distance {
			low = middle
		} else {
			high = middle
		}
	}
	from, to := &p.knots[low], &p.knots[high]
	t := min(max((distance-from.distance)/(to.distance-from.distance), 0), 1)
	tangent = to.tangent
	if p.Smooth {
		tangent = from.tangent.Lerp(to.tangent, t).Unit()
	}
	return from.position.Lerp(to.position, t), tangent
}
