package tile

import "image"

// Impassable is the cost of a cell that cannot be walked over.
const Impassable = 255

// Costs copies the cost of walking over each cell of an area into costs, row by row. It panics unless
// they are of one size. A cell is [Impassable] if any layer has a box there that is neither one-way
// nor a trigger. Otherwise the top layer that gives a cost decides, so a bridge covers a river, and
// if none does the cost is 1.
func (m Map) Costs(area image.Rectangle, costs []uint8) {
	mustFit(area, len(costs))
	for at, part := range blocksIn(area) {
		block := m.blockCosts(at)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			copy(rowOf(costs, area, part, y), block[y&(BlockSize-1)][part.Min.X&(BlockSize-1):])
		}
	}
}

func (m Map) blockCosts(at image.Point) (costs [BlockSize][BlockSize]uint8) {
	var walls [BlockSize][BlockSize]uint8
	for layer, l := range m.Spec().Layers {
		b := m.Block(layer, at)
		if b == nil || l.Decor {
			continue
		}
		effects := m.v.spec.effects[layer]
		for y := range b.cells {
			for x, cell := range &b.cells[y] {
				if id := cell.ID(); id < len(effects) {
					costs[y][x] = costs[y][x]&effects[id].keep | effects[id].cost
					walls[y][x] |= effects[id].wall
				}
			}
		}
	}
	for y := range costs {
		for x, cost := range &costs[y] {
			costs[y][x] = max(cost, 1) | walls[y][x]
		}
	}
	return costs
}

// A costEffect is what a kind does to the cost from the layers below, in a form that needs no branch.
type costEffect struct{ keep, cost, wall uint8 }

func costEffects(kinds []Kind) []costEffect {
	effects := make([]costEffect, len(kinds))
	for id := range kinds {
		effects[id] = kinds[id].costEffect()
	}
	return effects
}

func (k *Kind) costEffect() costEffect {
	effect := costEffect{cost: k.Cost}
	if k.Cost == 0 {
		effect.keep = 0xff
	}
	if len(k.Boxes) > 0 && !k.OneWay && !k.Trigger {
		effect.wall = Impassable
	}
	return effect
}
