// Package trait holds the traits that only the engine's own components may have.
package trait

// Staggered is for a companion that only entities in an update group of a period above 1 need. The
// others go without its column.
const Staggered = 1 << 31
