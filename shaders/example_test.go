package shaders_test

import (
	"fmt"
	"strings"

	"example.com/throng/shaders"
)

func ExampleQuad() {
	vertex, _ := shaders.Quad()
	version, _, _ := strings.Cut(vertex, "\n")
	fmt.Println(version)
	// Output: #version 410 core
}
