package decode

import (
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/throng/gpu"
	"example.com/throng/internal/typed"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

type item struct {
	Kind  string
	Count int
}

func (i *item) Defaults() { i.Count = 1 }

func (i item) Validate() error {
	if i.Count < 0 {
		return errors.New("a count can't be negative")
	}
	return nil
}

type Common struct{ HP int8 }

type glow struct {
	gpu.Color
	Power int
}

type sample struct {
	Glow glow
	Common
	Scale, At geom.Vec3
	Area      gpu.Rect
	Turn      geom.Quat
	Angle     float32
	Seed      uint64
	Wait      time.Duration
	Day       time.Weekday
	Hits      collide.Mask
	Then      collide.Response
	Items     []item
	Pair      [2]bool
	Prices    map[string]int
	Spare     *item
	Call      func()
}

func fill(text string) (got sample, err error) {
	v, err := typed.Parse("f", []byte("{"+text+"}"))
	if err == nil {
		d := Decoder{Layers: []string{"wall", "ball"}}
		err = d.Fill(reflect.ValueOf(&got).Elem(), v)
	}
	return got, err
}

func TestSpellings(t *testing.T) {
	for text, want := range map[string]sample{
		`"hp": -128, "at": null`:                   {Common: Common{-128}},
		`"at": [1, 2, 3], "scale": 2`:              {At: geom.XYZ(1, 2, 3), Scale: geom.XYZ(2, 2, 2)},
		`"area": [1, 2, 3, 4]`:                     {Area: gpu.Rect{X: 1, Y: 2, Width: 3, Height: 4}},
		`"glow": {"color": "#ff0000", "power": 5}`: {Glow: glow{gpu.RGB(255, 0, 0), 5}},
		`"turn": 450`:                              {Turn: geom.Turn(math.Pi / 2)},
		`"turn": "1.5 rad"`:                        {Turn: geom.Turn(1.5)},
		`"turn": [0, 0, 1.01, 0]`:                  {Turn: geom.Quat{Z: 1}},
		`"angle": "180°"`:                          {Angle: math.Pi},
		`"seed": 18446744073709551615`:             {Seed: math.MaxUint64},
		`"wait": "1.5s"`:                           {Wait: 1500 * time.Millisecond},
		`"day": "friday"`:                          {Day: time.Friday},
		`"hits": "ALL"`:                            {Hits: collide.All},
		`"hits": "ball"`:                           {Hits: 2},
		`"hits": ["wall", 31]`:                     {Hits: 1 | 1<<31},
		`"then": "bounce"`:                         {Then: collide.Response{Action: collide.Bounce, Restitution: 1}},
		`"items": [{"kind": "a\nb"}]`:              {Items: []item{{"a\nb", 1}}},
		`"pair": [true], "spare": {}`:              {Pair: [2]bool{true}, Spare: &item{Count: 1}},
		`"prices": {"Egg": 2, "b": 1e3}`:           {Prices: map[string]int{"Egg": 2, "b": 1000}},

		`"turn": {"axis": [0, 2], "angle": 90}`: {Turn: geom.TurnAbout(geom.XY(0, 1), math.Pi/2)},
	} {
		if got, err := fill(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
}

func TestWhatIsAmbiguousOrOutOfRangeIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`"hp": 128`:                  "from -128 to 127",
		`"hp": 1.5`:                  "whole number",
		`"hp": 1, "HP": 2`:           "given twice",
		`"seed": -1`:                 "from 0 to",
		`"angle": 1e39`:              "too large",
		`"angle": "90"`:              "should be a number",
		`"angle": "NaNdeg"`:          "should be a number",
		`"area": [1, 2]`:             "[x, y, width, height]",
		`"turn": [0, 0, 90]`:         "[x, y, z, w]",
		`"turn": [0, 0, 90, 0]`:      "degrees alone",
		`"turn": {"angle": 9}`:       "needs both",
		`"wait": "soon"`:             "not a duration",
		`"day": "Fryday"`:            `did you mean "Friday"?`,
		`"items": [{"count": -1}]`:   "can't be negative",
		`"items": [3]`:               "an {object}",
		`"pair": [true, true, true]`: "room for 2",
		`"prices": {"a": 1, "a": 2}`: "given twice",
		`"call": 1`:                  "can't set",
	} {
		if _, err := fill(text); err == nil || !strings.HasPrefix(err.Error(), "f:1:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", text, err, want)
		}
	}
}

func FuzzFill(f *testing.F) {
	f.Add(`"at": [1, 2], "turn": {"axis": [0, 1], "angle": "9deg"}, "hits": ["wall", 3], "then": "stop", "day": "Monday"`)
	f.Add(`"items": [{"count": 2}], "prices": {"a": 1}, "spare": {}, "wait": "1s", "seed": 9, "turn": [0, 0, 0, 1]`)
	f.Fuzz(func(t *testing.T, text string) {
		got, err := fill(text)
		if err != nil && !strings.HasPrefix(err.Error(), "f:") {
			t.Errorf("the error names no place: %v", err)
		}
		if err == nil && !got.Turn.Rotate(geom.XY(1, 0)).Finite() {
			t.Errorf("the rotation is %v", got.Turn)
		}
	})
}
