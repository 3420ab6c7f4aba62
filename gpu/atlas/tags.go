package atlas

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// A tag is one of Aseprite's clips. Its range counts the frames of its own sprite, whatever else
// the sheet holds and whatever was left out of it. Only the frames' names tell those apart.
type tag struct {
	name, direction string
	from, to        int
	value           *typed.Value
}

// A series is consecutive frames whose names differ only in a rising number: a sprite, a layer of
// one, or a tag, by how the artist had them named.
type series struct {
	stem    string
	first   int   // its first frame's place in the sheet
	numbers []int // of its frames
}

func (s *series) last() int { return s.numbers[len(s.numbers)-1] }

// splitFrameName takes "hero 3.aseprite" apart. A name with no number is frame 0.
func splitFrameName(name string) (stem string, number int) {
	if extension := path.Ext(name); !strings.ContainsAny(extension, "0123456789") {
		name = strings.TrimSuffix(name, extension)
	}
	stem = strings.TrimRight(name, "0123456789")
	number, _ = strconv.Atoi(name[len(stem):]) // 0 for no digits
	return strings.TrimRight(stem, separators), number
}

const separators = " _-:#/."

func seriesOf(cuts []cut) (all []series) {
	for i, c := range cuts {
		stem, number := splitFrameName(c.name)
		if n := len(all); n == 0 || all[n-1].stem != stem || all[n-1].last() >= number {
			all = append(all, series{stem: stem, first: i})
		}
		all[len(all)-1].numbers = append(all[len(all)-1].numbers, number)
	}
	return all
}

// hasWord reports whether a name is word, or starts or ends with it as a word of its own.
func hasWord(name, word string) bool {
	after, starts := strings.CutPrefix(name, word)
	before, ends := strings.CutSuffix(name, word)
	return word != "" && (name == word ||
		starts && strings.Contains(separators, after[:1]) || ends && strings.Contains(separators, before[len(before)-1:]))
}

// related reports whether a series is named after a tag, or the tag after it.
func (s *series) related(t *tag) bool { return hasWord(s.stem, t.name) || hasWord(t.name, s.stem) }

// maxSearches is the most pairs of a tag and a series that are compared. A sheet with more has a name
// of its own for nearly every frame, so that the names say nothing.
const maxSearches = 1 << 22

// spritesOf returns the series that each tag counts in, or nil if they count the whole sheet.
func spritesOf(tags []tag, cuts []cut) []*series {
	all := slices.CompactFunc(seriesOf(cuts), func(a, b series) bool { // the layers of one sprite: "hero (hat)"
		titleA, _, layerA := strings.Cut(a.stem, " (")
		titleB, _, layerB := strings.Cut(b.stem, " (")
		return layerA && layerB && titleA == titleB
	})
	if len(tags) == 0 || len(all) == 0 || len(tags) > maxSearches/len(all) {
		return nil
	}
	highest, longest := 0, 0
	for _, t := range tags {
		highest = max(highest, t.to)
	}
	for i := range all {
		longest = max(longest, all[i].last())
	}
	if !slices.ContainsFunc(all, func(s series) bool { return s.numbers[0] != 1 }) && highest != longest {
		for _, s := range all { // the artist counts from 1
			for i := range s.numbers {
				s.numbers[i]--
			}
		}
		longest--
	}
	switch {
	case len(all) == 1 && highest == len(cuts)-1 && longest-all[0].numbers[0] == highest:
		return nil // nothing is left out between the first frame and the last, and the tags say so
	case len(all) > 1 && highest <= longest:
		return dealTags(tags, all)
	case len(all) == 1 && (highest >= len(cuts) || strings.Contains(path.Ext(cuts[0].name), ".ase")):
		return slices.Repeat([]*series{&all[0]}, len(tags))
	}
	return nil
}

// dealTags gives each tag to a sprite. Aseprite lists them sprite by sprite, in order of their first
// frames, so a new sprite starts where that order breaks. With no sign of a second, it returns nil.
func dealTags(tags []tag, sprites []series) []*series {
	breaks := 0
	for i := 1; i < len(tags); i++ {
		if tags[i].from <= tags[i-1].from {
			breaks++
		}
	}
	dealt, at, signs := make([]*series, len(tags)), 0, breaks > 0
	for i := range tags {
		t := &tags[i]
		if i > 0 && at+1 < len(sprites) && startsSprite(t, &tags[i-1], &sprites[at+1], breaks < len(sprites)) {
			at++
		}
		holds := func(s series) bool { return s.last() >= t.to }
		named := func(s series) bool { return holds(s) && s.related(t) }
		switch first := slices.IndexFunc(sprites, named); {
		case first < 0:
			at += max(slices.IndexFunc(sprites[at:], holds), 0)
		case slices.ContainsFunc(sprites[at:], named):
			at, signs = at+slices.IndexFunc(sprites[at:], named), true
		default:
			at, signs = first, true
		}
		dealt[i] = &sprites[at]
	}
	if !signs {
		return nil
	}
	return dealt
}

// startsSprite reports whether t is the first tag of the next sprite. Two tags that start together may
// be nested instead, unless there are sprites enough for every break.
func startsSprite(t, previous *tag, next *series, enough bool) bool {
	return t.from < previous.from || t.from == previous.from && t.to <= next.last() && (enough || t.to == next.last())
}

// clipsOf turns a sheet's tags into its clips.
func clipsOf(tags []tag, cuts []cut) (clips []run) {
	sprites, taken := spritesOf(tags, cuts), map[string]bool{}
	byName := map[string][]series{} // frames named after their tag, by its name
	for _, s := range seriesOf(cuts) {
		for _, name := range slices.Compact([]string{s.stem, s.stem[strings.LastIndexAny(s.stem, separators)+1:]}) {
			byName[name] = append(byName[name], s)
		}
	}
	for i := range tags {
		t, clip, stem := &tags[i], run{name: tags[i].name}, ""
		switch named := byName[t.name]; {
		case sprites != nil && sprites[i].last() >= t.to:
			clip.frames, stem = sprites[i].frames(t.from, t.to), sprites[i].stem
		case len(named) > 0 && len(named[0].numbers) == t.to-t.from+1:
			clip.frames, stem, byName[t.name] = named[0].frames(0, named[0].last()), named[0].stem, named[1:]
		case sprites == nil && t.to < len(cuts):
			clip.frames = count(t.from, t.to+1)
		}
		if taken[t.name] && stem != "" {
			clip.name = stem + "/" + t.name
		}
		taken[t.name] = true
		clips = append(clips, t.direct(clip))
	}
	return clips
}

// frames returns the places in the sheet of the series' frames from one number to another.
func (s *series) frames(from, to int) []int {
	first, _ := slices.BinarySearch(s.numbers, from)
	end, found := slices.BinarySearch(s.numbers, to)
	if found {
		end++
	}
	return count(s.first+first, s.first+end)
}

func count(from, end int) (numbers []int) {
	for i := from; i < end; i++ {
		numbers = append(numbers, i)
	}
	return numbers
}

// direct puts a clip's frames in the tag's direction, or says why it has none.
func (t *tag) direct(clip run) run {
	if len(clip.frames) == 0 {
		clip.err = message.Errorf("atlas: %w", t.value.Errorf(
			`clip %q is frames %d to %d, which were not all exported; in Aseprite choose "All frames" and turn off "Ignore Empty"`,
			t.name, t.from, t.to))
	}
	if strings.HasSuffix(t.direction, "reverse") {
		slices.Reverse(clip.frames)
	}
	if strings.HasPrefix(t.direction, "pingpong") { // the way back leaves out both ends
		for i := len(clip.frames) - 2; i > 0; i-- {
			clip.frames = append(clip.frames, clip.frames[i])
		}
	}
	return clip
}
