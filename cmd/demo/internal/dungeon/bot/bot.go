// Package bot plays the dungeon. It may look at anything, but it acts only as a person does: by
// holding keys and pointing the mouse.
package bot

import (
	"slices"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// memory is all that the bot carries from tick to tick. It is a resource, so saves keep it.
type memory struct {
	Keys    input.Bot
	Heading geom.Vec3 // that it last walked in
	Idle    int       // ticks spent in a menu
}

// menuTime is how many ticks the bot looks at a menu before it goes on.
const menuTime = 45

type bot struct {
	senses
	memory *memory
	in     *input.State
	run    *rules.Run
	level  *level.Map
	field  level.Field
	keys   []input.Button // to hold on this tick
}

// System returns the system "bot". It is there even when it is not playing, so that any save loads
// with or without it.
func System(playing bool) arche.System {
	return arche.System{Name: "bot", Phase: arche.Input, Before: []string{"commands", "menus"}, Setup: func(s *arche.Scope) arche.Job {
		b := &bot{
			senses: newSenses(s), memory: arche.WriteResource[memory](s), in: arche.WriteResource[input.State](s),
			run: arche.ReadResource[rules.Run](s), level: arche.ReadResource[level.Map](s),
		}
		scenes, play := arche.ReadResource[app.Scenes](s), s.Name("play")
		return func(*arche.Chunk) {
			if !playing {
				return
			}
			b.keys = b.keys[:0]
			if scenes.Current() != play {
				b.leaveMenu()
			} else if b.look(b.run.Hero) && b.run.Depth > 0 {
				b.play()
			}
			b.memory.Keys.Hold(b.in, b.keys...)
		}
	}}
}

func (b *bot) hold(button input.Button, down bool) {
	if down {
		b.keys = append(b.keys, button)
	}
}

func (b *bot) leaveMenu() {
	b.memory.Idle = (b.memory.Idle + 1) % menuTime
	b.hold(input.KeyEnter, b.memory.Idle == 0)
}

func (b *bot) play() {
	var wish, aim geom.Vec3
	if foe, ok := b.nearestFoe(); ok {
		wish, aim = b.fight(foe)
	} else {
		wish = b.wayTo(b.errand())
		aim = b.at.Add(b.memory.Heading.Scale(40))
		b.hold(input.KeyR, b.memory.Heading == geom.Vec3{})
	}
	heading, danger := b.steer(wish)
	b.memory.Heading = heading
	b.hold(input.KeyA, heading.X < 0)
	b.hold(input.KeyD, heading.X > 0)
	b.hold(input.KeyW, heading.Y < 0)
	b.hold(input.KeyS, heading.Y > 0)
	b.hold(input.KeySpace, danger > 3)
	b.in.World, b.in.OverUI = aim.Vec2(), false
}

// errand picks loot that is near, then the stairs, then the first room that is left.
func (b *bot) errand() geom.Vec3 {
	if loot, ok := b.nearestLoot(); ok {
		return loot
	}
	if stairs := b.places.Get(b.run.Stairs); stairs != nil {
		return stairs.Position
	}
	next := slices.IndexFunc(b.run.Rooms, func(room rules.Room) bool { return room.State != rules.Cleared })
	return level.Area(b.level.Rooms[max(next, 0)]).Center()
}

func (b *bot) wayTo(goal geom.Vec3) geom.Vec3 {
	if gap := goal.Sub(b.at); gap.Len() < level.TileSize*1.5 || gap.Len() < 200 && b.level.Fits(b.at, goal, girth) {
		return gap.Unit()
	}
	b.field.Lead(b.level, goal)
	return b.field.Toward(b.at)
}

// fight picks a weapon and uses it, and returns where the bot would like to go, and where it aims.
func (b *bot) fight(foe thing) (wish, aim geom.Vec3) {
	const bladeReach, bestRange, gunRange, bulletSpeed = 24, 75, 190, 380
	gap := foe.at.Sub(b.at)
	distance, ahead := gap.Len(), gap.Unit()
	inLine := distance < gunRange && b.level.Fits(b.at, foe.at, 2.5)
	switch {
	case distance < bladeReach:
		b.hold(input.Key3, true)
	case b.mana.Now > 0.8*b.mana.Max && distance > 50 && distance < 130:
		b.hold(input.Key2, true)
	default:
		b.hold(input.Key1, true)
	}
	b.hold(input.MouseLeft, inLine || distance < bladeReach)
	aim = foe.at.Add(foe.velocity.Scale(distance / bulletSpeed))
	if !inLine || distance > bestRange+30 {
		return b.wayTo(foe.at), aim
	}
	aside := geom.XY(-ahead.Y, ahead.X)
	if aside.Dot(b.memory.Heading) < 0 {
		aside = aside.Scale(-1)
	}
	return aside.Scale(0.5).Add(ahead.Scale((distance - bestRange) / bestRange)), aim
}

const girth = 5 // the hero's radius

// steer returns the one of nine headings that best trades the wish against danger, and its danger.
func (b *bot) steer(wish geom.Vec3) (heading geom.Vec3, danger float32) {
	best := float32(-1e9)
	for i := range 9 {
		way := geom.XY(float32(i%3-1), float32(i/3-1)).Unit()
		if i != 4 && !b.level.Fits(b.at, b.at.Add(way.Scale(girth+3)), girth-1.5) {
			continue
		}
		risk := b.risk(way.Scale(b.speed))
		if score := way.Dot(wish.Add(b.memory.Heading.Scale(0.15))) - risk; score > best {
			best, heading, danger = score, way, risk
		}
	}
	return heading, danger
}
