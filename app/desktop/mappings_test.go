//go:build cgo

package desktop

import (
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
)

const goodMapping = "030000005e040000120b000005050000,Pad é,a:b0,dpup:h0.1,lefty:a1~,platform:Linux"

func TestMappingsSurviveWhatEditorsDo(t *testing.T) {
	for _, text := range []string{
		strings.ReplaceAll(goodMapping, ",", " , "),
		goodMapping, "\uFEFF" + goodMapping + "\r\n", "# Linux\r\r \t" + goodMapping + " \r", "xinput,XInput Controller,a:b0,\n\n" + goodMapping,
	} {
		if got, err := usableMappings(text); got != goodMapping+",\n" || err != nil {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestABadMappingIsNamedAndNeverReachesGLFW(t *testing.T) {
	openDesk(t)
	guid := goodMapping[:32]
	for _, bad := range []string{
		"abc", guid, guid + ",name", guid + "0,name,a:b0", guid + ",na\x00me,a:b0", "\xff\xfe0\x003\x00",
		guid + "," + strings.Repeat("é", 64) + ",a:b0", guid + ",name," + strings.Repeat("a:b0,", 300),
	} {
		got, err := usableMappings("\n" + bad + "\n" + goodMapping)
		if got != goodMapping+",\n" || err == nil || !strings.Contains(err.Error(), "line 2 ") {
			t.Errorf("%q gives %q, %v", bad, got, err)
		}
	}
	for cut := range goodMapping {
		got, _ := usableMappings(goodMapping[:cut])
		display.Do(t, func() {
			glfw.UpdateGamepadMappings(got)
			glfw.PollEvents() // panics with any error that GLFW has kept
		})
	}
}
