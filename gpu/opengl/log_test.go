//go:build cgo

package opengl

import "testing"

func TestEachVendorsLogGivesTheFileAndLine(t *testing.T) {
	for log, want := range map[string]string{
		"0:3(1): warning: unused\n0:12(5): error: `x' undeclared\nerror: linking failed\n": "a.glsl:12: `x' undeclared",
		"0(12) : error C1008: undefined variable \"x\"\n":                                  `a.glsl:12: C1008: undefined variable "x"`,
		"WARNING: 0:2: unused\r\nERROR: 0:12: Use of undeclared identifier 'x'\r\n":        "a.glsl:12: Use of undeclared identifier 'x'",
		"0:1(1): error: a\n0:2(1): error: b\n0:3(1): error: c\n0:4(1): error: d\n":         "a.glsl:1: a\na.glsl:2: b\na.glsl:3: c",
	} {
		if got := compileError("a.glsl", log).Error(); got != want {
			t.Errorf("the log %q gives %q, want %q", log, got, want)
		}
	}
}
