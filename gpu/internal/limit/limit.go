// Package limit holds the limits that more than one drawing package checks.
package limit

import "errors"

// TextBytes is the longest text that is set. Each character takes about a hundred bytes to show.
const TextBytes = 1 << 20

// ErrLongText is the error for a longer one.
var ErrLongText = errors.New("the text is longer than the limit of 1 MiB; show a part of it at a time")
