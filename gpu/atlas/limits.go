package atlas

// The limits are checked before memory is taken. docs/assets.md lists them.
const (
	maxFileBytes   = 256 << 20
	maxImageSide   = 16384
	maxImagePixels = 8192 * 8192
	maxSheetPixels = 4 * maxImagePixels // in all the images of a sheet
	maxFrames      = 65536              // in a sheet
	maxClipFrames  = 1 << 20            // in all the clips of a sheet
	maxPageSize    = 8192
	maxAtlasBytes  = 1 << 30
	maxFontSize    = 512 // pixels; larger text is scaled up from this
	maxGlyphEms    = 12  // a side; some Arabic ligatures are over ten wide
)
