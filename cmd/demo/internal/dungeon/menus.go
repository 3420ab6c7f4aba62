package dungeon

import (
	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/input"
)

// handleButtons gives the scenes' buttons their meaning.
func handleButtons(a *app.App) {
	w := a.World
	for handler, change := range map[string]app.SceneChange{
		"play":   app.Switch(w.Name("play")),
		"menu":   app.Switch(w.Name("menu")),
		"resume": app.Pop(),
	} {
		ui.Handle(w, handler, func(w *arche.World, _ arche.Entity) { arche.Send(w, change) })
	}
	ui.Handle(w, "quit", func(*arche.World, arche.Entity) { a.Quit() })
}

func menuSystems() []arche.System {
	return []arche.System{
		{Name: "menus", Phase: arche.Input, Setup: setUpMenus},
		{Name: "game-over", Phase: arche.Upkeep, After: []string{"remains"}, Setup: setUpGameOver},
	}
}

// setUpMenus moves between scenes by key or gamepad.
func setUpMenus(s *arche.Scope) arche.Job {
	in, scenes, changes := arche.ReadResource[input.State](s), arche.ReadResource[app.Scenes](s), arche.Emit[app.SceneChange](s)
	menu, play, pause, over := s.Name("menu"), s.Name("play"), s.Name("pause"), s.Name("over")
	return func(c *arche.Chunk) {
		confirm, back := in.Action("confirm").Pressed, in.Action("pause").Pressed
		switch current := scenes.Current(); {
		case confirm && (current == menu || current == over):
			changes.Send(c, app.Switch(play))
		case back && current == over:
			changes.Send(c, app.Switch(menu))
		case back && current == play:
			changes.Send(c, app.Push(pause))
		case (back || confirm) && current == pause:
			changes.Send(c, app.Pop())
		}
	}
}

// mourning is the resource that counts the ticks since the hero died.
type mourning struct{ Ticks int }

// setUpGameOver lets the room play on for a second after the hero's death.
func setUpGameOver(s *arche.Scope) arche.Job {
	run, since, changes := arche.ReadResource[rules.Run](s), arche.WriteResource[mourning](s), arche.Emit[app.SceneChange](s)
	over := s.Name("over")
	return func(c *arche.Chunk) {
		since.Ticks++
		if s.Alive(run.Hero) {
			since.Ticks = 0
		} else if since.Ticks >= s.TickRate() {
			changes.Send(c, app.Push(over))
		}
	}
}
