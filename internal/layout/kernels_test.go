package layout

import (
	"regexp"
	"testing"
)

// When it runs short of registers, the generator silently takes ones that only AVX-512 has.
func TestKernelsNeedOnlyAVX2AndNeverFuseOrApproximate(t *testing.T) {
	forbidden := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[ZK]\d+|VFN?M(ADD|SUB)\w+|VFML[AS]|fml[as]|frsqrte|frecpe|VRSQRT\w+|VRCP\w+)\b`)
	for name, code := range readAll(t, ".s") {
		if found := forbidden.FindString(code); found != "" {
			t.Errorf("%s uses %s", name, found)
		}
	}
}
