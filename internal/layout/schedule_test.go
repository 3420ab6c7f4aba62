package layout

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/throng/app"
	"example.com/throng/app/inspect"
	"example.com/throng/app/tween"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/particle"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
	"example.com/throng/sim/nav"
)

func newApp(t *testing.T, config app.Config) *app.App {
	a, err := app.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}

// worldWithEverySystem returns a world that also has the systems that a game must ask for.
func worldWithEverySystem(t *testing.T) *arche.World {
	a := newApp(t, app.Config{LocalWorld: true, Files: fstest.MapFS{
		"project.json": {Data: []byte(`{"scenes": {"empty": "empty.json"}}`)},
		"empty.json":   {Data: []byte(`{"entities": []}`)},
	}})
	err := a.World.AddSystems(nav.System(), tween.System(), sim.LifetimeSystem(), gpu.ReloadSystem(), tilemap.System(), particle.System())
	if err == nil {
		err = inspect.Add(a, input.KeyF12)
	}
	if err == nil {
		err = a.LoadProject("project.json", nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return a.World
}

// A scheduleRow is what one line of the diagram says of a system.
type scheduleRow struct {
	phase, priority, name string
	optional              bool
}

func (r scheduleRow) String() string {
	return fmt.Sprintf("%s (phase %s, priority %s, marked with +: %t)", r.name, r.phase, r.priority, r.optional)
}

func realSchedule(t *testing.T) (rows []scheduleRow) {
	plain := newApp(t, app.Config{}).World
	for system := range worldWithEverySystem(t).Systems {
		priority := strconv.Itoa(system.Priority)
		if system.Priority == math.MaxInt32 {
			priority = "last"
		}
		_, standard := plain.System(system.Name)
		rows = append(rows, scheduleRow{system.Phase.String(), priority, system.Name, !standard})
	}
	return rows
}

func drawnSchedule(t *testing.T) (rows []scheduleRow) {
	page, err := os.ReadFile("../../docs/schedule.md")
	if err != nil {
		t.Fatal(err)
	}
	line := regexp.MustCompile(`│ (\w*) +(-?\d+|last) +([a-z-]+|\(your systems\)) *(\+?)`)
	phase := "" // only a phase's first line names it
	for _, parts := range line.FindAllStringSubmatch(string(page), -1) {
		if parts[1] != "" {
			phase = strings.ToLower(parts[1])
		}
		if parts[3] != "(your systems)" {
			rows = append(rows, scheduleRow{phase, parts[2], parts[3], parts[4] == "+"})
		}
	}
	return rows
}

func TestTheDiagramShowsTheRealSchedule(t *testing.T) {
	want, drawn := realSchedule(t), drawnSchedule(t)
	previous := "the start of the tick"
	for _, row := range want {
		if !slices.Contains(drawn, row) {
			t.Errorf("add a line to the diagram in docs/schedule.md, after %s, for %v", previous, row)
		}
		previous = row.name
	}
	for _, row := range drawn {
		if !slices.Contains(want, row) {
			t.Errorf("docs/schedule.md has %v, which no app has; mend the line, or add the system to worldWithEverySystem", row)
		}
	}
	if t.Failed() {
		return
	}
	for i, row := range drawn {
		if i >= len(want) || row != want[i] {
			t.Fatalf("docs/schedule.md has %s out of order; systems run as\n%v", row.name, want)
		}
	}
}
