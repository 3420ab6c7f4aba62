package arche_test

import (
	"flag"
	"log"
	"testing"
)

// TestMain fixes the seed of the property tests, which -rapid.seed can still change.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
