package source

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/throng/internal/typed"
)

// Kind is what a node holds.
type Kind uint8

// The kinds. Those from Object on have items.
const (
	Null    Kind = iota
	String       // JSON's, or an XML attribute
	Literal      // a JSON number, true or false
	Numbers      // a JSON list of numbers, as the text between its brackets
	Object
	Array
	Element // XML's; its items are its attributes and then its children, and its value is its text
)

// A Node is a JSON value, or an XML element or attribute. All its methods allow nil, which stands for
// what is absent.
type Node struct {
	Key   string // its tag, or its name as a member or an attribute
	Value string
	Items []*Node
	Kind  Kind

	line int32
	file *file
}

type file struct {
	source *Source
	name   string
}

// Place returns where n starts.
func (n *Node) Place() Place {
	if n == nil {
		return Place{}
	}
	return Place{n.file.name, int(n.line)}
}

// Fail is [Source.Fail] at n.
func (n *Node) Fail(format string, args ...any) {
	if n != nil {
		n.file.source.Fail(n.Place(), format, args...)
	}
}

// Warn is [Source.Warn] at n.
func (n *Node) Warn(format string, args ...any) {
	if n != nil {
		n.file.source.Warn(n.Place(), format, args...)
	}
}

// IsXML reports whether n is an element.
func (n *Node) IsXML() bool { return n != nil && n.Kind == Element }

// Get returns the first member, attribute or child of that name, or nil if it is absent or null.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	for _, item := range n.Items {
		if item.Key == key && item.Kind != Null {
			return item
		}
	}
	return nil
}

// Children returns an element's children with the given tag.
func (n *Node) Children(tag string) (children []*Node) {
	if n == nil {
		return nil
	}
	for _, item := range n.Items {
		if item.Kind == Element && item.Key == tag {
			children = append(children, item)
		}
	}
	return children
}

// List returns the items of a member that is a JSON list.
func (n *Node) List(key string) []*Node {
	list := n.Get(key)
	if list == nil {
		return nil
	}
	if list.Kind != Array {
		list.Fail("%q should be a list of objects", key)
		return nil
	}
	return list.Items
}

// Need fails unless n has all the members.
func (n *Node) Need(what string, keys ...string) {
	for _, key := range keys {
		if n.Get(key) == nil {
			n.Fail("%s has no %q", what, key)
		}
	}
}

// Text returns a member as text.
func (n *Node) Text(key, otherwise string) string {
	member := n.Get(key)
	if member == nil {
		return otherwise
	}
	if member.Kind > Literal {
		member.Fail("%q should be a single value", key)
		return otherwise
	}
	return member.Value
}

// Path returns the file that a member names, from the root of the files, or "" if it names none.
func (n *Node) Path(key string) string { return n.Resolve(n.Text(key, "")) }

// Resolve is Path for a path that is written in n's file.
func (n *Node) Resolve(written string) string {
	if written == "" {
		return ""
	}
	name := typed.Clean(written)
	if IsAbsolute(name) {
		return name
	}
	return path.Join(path.Dir(n.file.name), name)
}

// MaxNumber limits places and sizes, so that their sums and products stay finite, and whole in an int.
const MaxNumber = 1 << 24

// Float returns a member as a number.
func (n *Node) Float(key string, otherwise float32) float32 {
	if n.Get(key) == nil {
		return otherwise
	}
	return n.Get(key).ParseFloat(key, n.Text(key, "0"))
}

// ParseFloat reads a number from a part of n's text.
func (n *Node) ParseFloat(what, text string) float32 {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 32)
	if err != nil || !(math.Abs(x) <= MaxNumber) {
		n.Fail("%q should be a number from %d to %d, not %q", what, -MaxNumber, MaxNumber, text)
		return 0
	}
	return float32(x)
}

// Floats returns a member that is a list of count numbers, or that many zeros.
func (n *Node) Floats(key string, count int) []float32 {
	values, list := make([]float32, count), n.Get(key)
	if list == nil {
		return values
	}
	texts := strings.SplitN(list.Value, ",", count+1)
	if len(texts) != count {
		list.Fail("%q should be a list of %d numbers", key, count)
		return values
	}
	for i, text := range texts {
		values[i] = list.ParseFloat(key, text)
	}
	return values
}

// Int returns a member as a whole number from low to high. If it is no such number, it returns low.
func (n *Node) Int(key string, otherwise, low, high int) int {
	if n.Get(key) == nil {
		return otherwise
	}
	text := n.Text(key, "")
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || x != math.Trunc(x) || x < float64(low) || x > float64(high) {
		n.Get(key).Fail("%q should be a whole number from %d to %d, not %q", key, low, high, text)
		return low
	}
	return int(x)
}

// Bool returns a member as true or false, which XML spells 1 and 0.
func (n *Node) Bool(key string, otherwise bool) bool {
	text := n.Text(key, strconv.FormatBool(otherwise))
	value, err := strconv.ParseBool(strings.TrimSpace(text))
	if err != nil {
		n.Get(key).Fail("%q should be true or false, not %q", key, text)
	}
	return value
}

// Choice returns which of the words a member is. The first is the default.
func (n *Node) Choice(key string, words ...string) int {
	word := n.Text(key, words[0])
	i := slices.Index(words, word)
	if i < 0 {
		n.Get(key).Fail("unknown %s %q%s", key, word, typed.Suggest(word, words))
	}
	return max(i, 0)
}

// Cells reads n's text, which must be count whole numbers between commas. what names them.
func (n *Node) Cells(what string, count int) []uint32 {
	if found := n.CountCells(); found != count {
		n.Fail("%s has %d cells, but its size calls for %d", what, found, count)
		return nil
	}
	cells, list := make([]uint32, count), n.numbers()
	for i := range cells {
		var text string
		text, list, _ = strings.Cut(list, ",")
		value, err := strconv.ParseUint(strings.TrimSpace(text), 10, 32)
		if err != nil {
			n.Fail("%s: value %d should be a tile id, not %q", what, i+1, strings.TrimSpace(text))
			return nil
		}
		cells[i] = uint32(value)
	}
	return cells
}

// CountCells returns how many values Cells would find.
func (n *Node) CountCells() int {
	if n.numbers() == "" {
		return 0
	}
	return strings.Count(n.numbers(), ",") + 1
}

func (n *Node) numbers() string {
	if n == nil {
		return ""
	}
	return strings.TrimRight(n.Value, ", \t\r\n")
}
