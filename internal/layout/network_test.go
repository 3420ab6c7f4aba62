package layout

import (
	"strings"
	"testing"
)

func TestOnlyAGameThatAsksForTheNetworkLinksIt(t *testing.T) {
	eachImport(t, true, func(pkg, imported string) {
		library := strings.HasPrefix(imported, "github.com/quic-go/") || imported == "net" || imported == "crypto/tls"
		if library && pkg != "app/match/quic" && top(pkg) != "cmd" {
			t.Errorf("%s imports %s, which only app/match/quic may", pkg, imported)
		}
		program := top(pkg) == "cmd" || top(pkg) == "examples"
		if imported == module+"app/match/quic" && !program {
			t.Errorf("%s imports the transport, which is a game's own choice", pkg)
		}
		if imported == module+"app/match" && !program && pkg != "app/match/quic" {
			t.Errorf("%s imports the match, which is a game's own choice", pkg)
		}
	})
}
