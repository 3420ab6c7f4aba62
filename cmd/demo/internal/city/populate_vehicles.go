package city

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/cmd/demo/internal/city/scenery"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// addTraffic puts a third of the cars in the kerb lanes and the rest on the avenues.
func (b *builder) addTraffic(most int) {
	for i, block := range b.blocks() {
		b.addCars(share(most/3, i, b.city.Blocks()), block.KerbLoop(), 6)
	}
	for i := range b.city.Avenues() {
		if rows := b.city.Rows; i < rows {
			b.addCars(share(most/3, i, rows), b.city.Avenue(i), 10)
		} else {
			b.addCars(share(most/3, i-rows, b.city.Columns), b.city.Avenue(i), 10)
		}
	}
}

func (b *builder) addCars(n int, route plan.Loop, limit float32) {
	if n == 0 {
		return
	}
	path := b.addPath(route.Waypoints())
	places := b.parkingPlaces(b.path(path))
	cars := make([]arche.Entity, min(n, len(places)))
	for i := range cars {
		k, d := car, driver{Nose: art.CarLength / 2, Cruise: limit * b.rand.Range(0.9, 1.15)}
		if b.rand.IntN(14) == 0 {
			k, d.Nose = bus, art.BusLength/2.0
		}
		// They are spread unevenly, but in order and each in a place of its own.
		place := (i*len(places) + b.rand.IntN(len(places)-len(cars)+1)) / len(cars)
		f := sim.Follower{Path: path, Distance: places[place], Speed: 2}
		cars[i] = b.spawnFollower(b.anyCoat(k), b.Deal(period), f, interp.Status{}, arche.With(d))
	}
	for i, e := range cars {
		if ahead := cars[(i+1)%len(cars)]; ahead != e {
			const gap = 1.6
			d := arche.Edit[driver](b.World, e)
			d.Ahead, d.Spacing = ahead, d.Nose+gap+arche.Edit[driver](b.World, ahead).Nose
		}
	}
	b.census.Cars += len(cars)
}

// parkingPlaces returns distances along a route at which cars can start, clear of the junctions.
func (b *builder) parkingPlaces(route *sim.Path) (places []float32) {
	const apart, clearance = 12, art.BusLength/2.0 + 1
	for distance := float32(0); distance < route.Length()-apart; distance += apart {
		_, toLine, found := b.city.SignalAhead(route.At(distance))
		if found && toLine > clearance && toLine < plan.Pitch-2*plan.StopLine-clearance {
			places = append(places, distance)
		}
	}
	return places
}

// addTrains lays two tracks on each line, and starts a train between each station and the next.
func (b *builder) addTrains(most int) error {
	for number := range b.city.Lines() {
		viaduct := b.city.Line(number)
		outer, inner := viaduct.Grown(plan.TrackOffset).Waypoints(), viaduct.Grown(-plan.TrackOffset).Waypoints()
		slices.Reverse(outer)
		for _, waypoints := range [...][]geom.Vec3{inner, outer} {
			track := b.addPath(waypoints)
			stops := b.stationsOn(b.path(track))
			b.Add(track, arche.With(line{stops}))
			for stop := range min(len(stops), most-b.census.Trains) {
				room := b.rand.Range(30, 110)
				t := train{Stop: int32(stop), Distance: stops[stop] + trainHalf - room, Speed: min(stoppable(room, trainPull, 0.5), trainCruise)}
				if err := b.addTrain(t, track, number); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// stationsOn returns the distances along a track at which it passes the middle of a station.
func (b *builder) stationsOn(track *sim.Path) (stops []float32) {
	for distance := float32(0); distance < track.Length(); distance += plan.Pitch / 4 {
		at, tangent := track.At(distance)
		if block := b.city.Block(plan.Cell(at)); block.Track.Station {
			if stop := distance + block.Center.Sub(at).Dot(tangent); len(stops) == 0 || stop > stops[len(stops)-1]+plan.Pitch {
				stops = append(stops, stop)
			}
		}
	}
	return stops
}

func (b *builder) addTrain(t train, track arche.Entity, livery int) error {
	var cars [trainCars]arche.Entity
	group, lap := b.Deal(period), b.path(track).Length()
	for i := range cars {
		a := agent{carriage, uint8(livery % b.models[carriage].Coats())}
		if i == 0 || i == trainCars-1 {
			a.Kind = cab
		}
		f := sim.Follower{Path: track, Distance: t.Distance - float32(i*art.CarriageLength), Speed: t.Speed}
		if f.Distance < 0 {
			f.Distance += lap
		}
		cars[i] = b.spawnFollower(a, group, f, t.Status, arche.With(t.flags()), arche.With(gpu.Order{Layer: scenery.TrainLayer}))
		b.Add(cars[i], arche.With(coupling{Train: cars[0], Behind: float32(i * art.CarriageLength)}))
	}
	b.Add(cars[0], arche.With(t))
	arche.Edit[gpu.Sprite](b.World, cars[trainCars-1]).FlipX = true
	b.census.Trains++
	b.census.Carriages += trainCars

	arm := b.Spawn(
		arche.With(pantograph{}), arche.With(sim.At(-2.2, 0)),
		arche.With(gpu.Sprite{Size: art.Pantograph().Size, Smooth: true}), arche.With(gpu.Order{Layer: scenery.RoofLayer}),
	)
	return sim.Attach(b.World, arm, cars[1], sim.KeepLocal)
}
