// Package atlas packs images, sprite sheets and glyphs onto pages of one size,
// which a renderer keeps in one array texture so that different images share a
// draw call. It knows nothing of worlds or of OpenGL.
//
// # Using assets
//
// Everything is asked for by name. A name that was not added is a path, and is
// loaded from the atlas's files the first time it is used:
//
//	hero.png         an image: PNG, JPEG or GIF
//	hero.json        a sheet: as a clip all its frames, as an image the first
//	hero.json#walk   a clip, or a frame, by the name that it has in the sheet
//	hero.json#3      a frame by its number, from 0
//
// See [Atlas.Region] and [Atlas.Clip]. [Atlas.Load] loads a file ahead of its
// use, and [Inspect] tells what a file holds.
// [Atlas.Reload] loads again the files that have changed.
//
// # Generating assets
//
// [Atlas.AddImage], [Atlas.AddSheet], [Atlas.AddClip] and [Atlas.AddFont] put
// what a program makes or embeds under a name.
//
// # Setting text
//
// [Atlas.Font] returns the embedded font or any TTF or OTF, and [Font.Layout]
// turns UTF-8 into positioned regions, with kerning, joined scripts and both
// directions. [Atlas.SetFallbacks] names fonts for the characters that one lacks.
// [Text.Caret] and [Text.OffsetAt] serve an editor.
//
// # Writing a renderer
//
// Before drawing, compare [Atlas.Pages] and the size of a page with the texture,
// and upload what [Atlas.TakeChanged] reports of each [Atlas.Page]. Pages grow,
// so keep regions in texels and divide in the shader.
package atlas
