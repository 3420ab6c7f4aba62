package source

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
)

// A builder makes one file's tree from a library's tokens.
type builder struct {
	source *Source
	name   string
	text   []byte
	root   *Node
	open   []*Node // from the root down
	file   *file

	line, counted int // the line at an offset
}

// lineAt must be given offsets that never fall.
func (b *builder) lineAt(offset int) int {
	for ; b.counted < min(offset, len(b.text)); b.counted++ {
		if c := b.text[b.counted]; c == '\n' || c == '\r' && !bytes.HasPrefix(b.text[b.counted:], []byte("\r\n")) {
			b.line++
		}
	}
	return b.line
}

func (b *builder) errorf(offset int, format string, args ...any) error {
	return Place{b.name, b.lineAt(offset)}.Errorf(format, args...)
}

// add puts a node in the one that is open, and opens it in turn if it can hold others.
func (b *builder) add(offset int, key string, kind Kind, value string) error {
	b.source.nodes++
	if b.source.nodes > MaxNodes {
		return b.errorf(offset, "the level has more than %d values; split it, or store its layers as CSV or base64", MaxNodes)
	}
	n := &Node{Key: key, Kind: kind, Value: value, line: int32(b.lineAt(offset)), file: b.file}
	switch {
	case len(b.open) > 0:
		parent := b.open[len(b.open)-1]
		parent.Items = append(parent.Items, n)
	case b.root == nil:
		b.root = n
	default:
		return b.errorf(offset, "there is more after the end of the file's content")
	}
	if kind < Object {
		return nil
	}
	b.open = append(b.open, n)
	if len(b.open) > MaxDepth {
		return b.errorf(offset, "values are nested more than %d deep", MaxDepth)
	}
	return nil
}

// finish turns the error that ended the tokens into the file's.
func (b *builder) finish(offset int64, err error) error {
	syntax, isXML := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF) && b.root != nil && len(b.open) == 0:
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), isXML && syntax.Msg == "unexpected EOF":
		return b.errorf(len(b.text), "the file ends too soon; is it cut short?")
	case isXML:
		return b.errorf(int(offset), "the XML is broken: %s", syntax.Msg)
	}
	return b.errorf(int(offset), "%w", err)
}

func (b *builder) readXML() error {
	b.file = &file{b.source, b.name}
	d := xml.NewDecoder(bytes.NewReader(b.text))
	d.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // it is UTF-8 by now
	var texts [MaxDepth + 1][]byte                                                           // of the open elements
	for {
		start := int(d.InputOffset())
		token, err := d.Token()
		if err != nil {
			return b.finish(d.InputOffset(), err)
		}
		depth := len(b.open)
		switch t := token.(type) {
		case xml.StartElement:
			err = b.add(start, t.Name.Local, Element, "")
			for i := 0; i < len(t.Attr) && err == nil; i++ {
				err = b.add(start, t.Attr[i].Name.Local, String, t.Attr[i].Value)
			}
		case xml.CharData:
			texts[depth] = append(texts[depth], t...)
		case xml.EndElement:
			b.open[depth-1].Value, texts[depth] = string(texts[depth]), texts[depth][:0]
			b.open = b.open[:depth-1]
		}
		if err != nil {
			return err
		}
	}
}

func (b *builder) readJSON() error {
	b.file = &file{b.source, b.name}
	d := json.NewDecoder(bytes.NewReader(b.text))
	d.UseNumber()
	key, keyed := "", false
	for {
		token, err := b.nextToken(d, keyed)
		if err != nil {
			return b.finish(d.InputOffset(), err)
		}
		text, isText := token.(string)
		switch {
		case token == json.Delim('}'), token == json.Delim(']'):
			b.open = b.open[:len(b.open)-1]
		case isText && !keyed && len(b.open) > 0 && b.open[len(b.open)-1].Kind == Object:
			key, keyed = text, true
		default:
			kind, value := describe(token)
			if err := b.add(int(d.InputOffset())-len(value), key, kind, value); err != nil {
				return err
			}
			key, keyed = "", false
		}
	}
}

// nextToken takes a member that is a list of numbers as one token. A node for each cell of a layer
// would take twenty times the layer's memory.
func (b *builder) nextToken(d *json.Decoder, keyed bool) (json.Token, error) {
	if keyed {
		list, isList := bytes.CutPrefix(bytes.TrimLeft(b.text[d.InputOffset():], ": \t\r\n"), []byte("["))
		if first := firstByte(list); isList && (first == '-' || '0' <= first && first <= '9') {
			var numbers json.RawMessage
			return &numbers, d.Decode(&numbers)
		}
	}
	return d.Token()
}

func describe(token json.Token) (Kind, string) {
	switch t := token.(type) {
	case string:
		return String, t
	case json.Number:
		return Literal, string(t)
	case bool:
		return Literal, strconv.FormatBool(t)
	case *json.RawMessage:
		return Numbers, string((*t)[1 : len(*t)-1])
	case json.Delim:
		if t == '{' {
			return Object, ""
		}
		return Array, ""
	}
	return Null, ""
}
