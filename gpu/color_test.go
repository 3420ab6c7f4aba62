package gpu_test

import (
	"image/color"
	"strings"
	"testing"

	"example.com/throng/gpu"
)

func TestTheZeroColorIsOpaqueWhite(t *testing.T) {
	if got := color.NRGBAModel.Convert(gpu.Color{}); got != (color.NRGBA{255, 255, 255, 255}) {
		t.Errorf("it is %v", got)
	}
}

func TestColorsMixAndFade(t *testing.T) {
	a, b := gpu.RGBA(0, 100, 255, 200), gpu.RGBA(200, 100, 55, 0)
	for _, c := range []struct{ got, want gpu.Color }{
		{a.Lerp(b, -1), a}, {a.Lerp(b, 0.5), gpu.RGBA(100, 100, 155, 100)}, {a.Lerp(b, 2), b},
		{a.Fade(1), a}, {a.Fade(0.25), gpu.RGBA(0, 100, 255, 50)}, {a.Fade(0), gpu.RGBA(0, 100, 255, 0)},
	} {
		if c.got != c.want {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

func TestColorsAsText(t *testing.T) {
	for text, want := range map[string]string{"#FF8000": "#ff8000", "12345678": "#12345678", "#f80": "#ff8800", "#f808": "#ff880088"} {
		var c gpu.Color
		err := c.UnmarshalText([]byte(text))
		if got, _ := c.MarshalText(); err != nil || string(got) != want {
			t.Errorf("%q is read as %s, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "#12", "#12345", "red", "#1234567890"} {
		if err := new(gpu.Color).UnmarshalText([]byte(text)); err == nil || !strings.Contains(err.Error(), "#rrggbb") {
			t.Errorf("%q gives the error %v", text, err)
		}
	}
}

func TestBlendModesAsText(t *testing.T) {
	for want := range gpu.Multiply + 1 {
		var got gpu.Blend
		text, _ := want.MarshalText()
		if err := got.UnmarshalText([]byte(strings.ToUpper(string(text)))); err != nil || got != want {
			t.Errorf("%s is read as %v, %v", text, got, err)
		}
	}
	if err := new(gpu.Blend).UnmarshalText([]byte("screen")); err == nil || !strings.Contains(err.Error(), "additive") {
		t.Errorf("an unknown mode gives the error %v", err)
	}
}

func TestTintsMultiplyChannelByChannel(t *testing.T) {
	c := gpu.RGBA(200, 100, 255, 128)
	if got := c.Mul(gpu.RGBA(128, 255, 0, 128)); got != gpu.RGBA(100, 100, 0, 64) {
		t.Errorf("the product is %v", got)
	}
	if c.Mul(gpu.Color{}) != c || (gpu.Color{}).Mul(c) != c {
		t.Error("white changes a colour")
	}
}
