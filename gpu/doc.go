// Package gpu turns a world's sprites into ordered batches of quads for a [Backend] to draw.
package gpu
