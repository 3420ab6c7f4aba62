package decode

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"example.com/throng/internal/typed"
	"example.com/throng/sim/collide"
)

const layers = 32 // one for each bit of a collide.Mask

// layer reads a collision layer's name or number.
func (d *Decoder) layer(v *typed.Value) (uint8, error) {
	if v.Kind != typed.String {
		n, err := v.Int(0, layers-1)
		return uint8(n), err
	}
	word, _ := v.Text()
	return d.layerNamed(word, v)
}

func (d *Decoder) layerNamed(word string, at *typed.Value) (uint8, error) {
	if i := slices.IndexFunc(d.Layers, func(name string) bool { return strings.EqualFold(name, word) }); i >= 0 {
		return uint8(i), nil
	}
	if n, err := strconv.ParseUint(word, 10, 8); err == nil && n < layers {
		return uint8(n), nil
	}
	if len(d.Layers) == 0 {
		return 0, at.Errorf(`unknown layer %q; list it under "layers" in the project file`, word)
	}
	return 0, at.Errorf("unknown layer %q%s", word, typed.Suggest(word, d.Layers))
}

// mask reads a list of layers, or a word for some. It refuses a bare number, which could be a layer
// or a set of bits.
func (d *Decoder) mask(v *typed.Value) (mask collide.Mask, err error) {
	switch v.Kind {
	case typed.String:
		word, _ := v.Text()
		return d.maskNamed(word, v)
	case typed.Array:
		for _, item := range v.Items {
			layer, err := d.layer(item)
			if err != nil {
				return 0, err
			}
			mask |= 1 << layer
		}
		return mask, nil
	}
	return 0, v.Errorf(`%s should be a [list] of layers, or "all"`, v.Subject())
}

func (d *Decoder) maskNamed(word string, at *typed.Value) (collide.Mask, error) {
	if strings.EqualFold(word, "all") {
		return collide.All, nil
	}
	layer, err := d.layerNamed(word, at)
	return 1 << layer, err
}

func (d *Decoder) collider(c *collide.Collider, v *typed.Value) (err error) {
	if layer := v.Get("layer"); layer != nil {
		_, err = d.layer(layer) // for its range
	}
	return cmp.Or(err, d.fillByKind(reflect.ValueOf(c).Elem(), v))
}

// response lets an action stand alone.
func (d *Decoder) response(r *collide.Response, v *typed.Value) error {
	if v.Kind == typed.String {
		if err := fromText(&r.Action, v); err != nil || r.Action != collide.Bounce {
			return err
		}
		r.Restitution = 1 // a bounce that kept no speed would be a stop
		return nil
	}
	return d.fillByKind(reflect.ValueOf(r).Elem(), v)
}

// responses reads an object whose keys are layers. "all" covers those that have no key of their own.
func (d *Decoder) responses(byLayer *[layers]collide.Response, v *typed.Value) error {
	if err := v.Expect(typed.Object); err != nil {
		return err
	}
	var chosen collide.Mask
	for _, member := range v.Items {
		var response collide.Response
		mask, err := d.maskNamed(member.Key, member)
		if err := cmp.Or(err, d.response(&response, member)); err != nil {
			return err
		}
		if mask == collide.All {
			mask &^= chosen
		} else {
			chosen |= mask
		}
		for layer := range uint8(layers) {
			if mask.Has(layer) {
				byLayer[layer] = response
			}
		}
	}
	return nil
}
