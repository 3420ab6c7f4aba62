// Package ui makes menus, HUDs and name tags out of entities.
//
// # Building
//
// Every element has a [Box], which places it, and at most one of [Panel], [Button], [Checkbox],
// [Slider], [Choice], [TextField], [Binding] and [Progress]. A [Label] stands alone or is the text of any
// of those. [Spawn] puts an element on the screen or into another. A [Slot] sizes it within its panel,
// a [Scroll] makes a panel a list, and a [Theme] or a [NineSlice] changes how it looks.
//
// # Keyboard and gamepad
//
// Widgets take the mouse. Below a [Menu] they also have a focus, which keys and the gamepad move.
//
// # Responding
//
// A widget names its handler, which [Handle] registers. Clicks and drags reach the simulation as
// recorded input, so handlers run in the next tick, may change anything, and replay exactly. A tick
// tells that the UI took a click from input.State.OverUI.
//
// # Showing numbers
//
// Put {} in a label's text and set its Values. That allocates nothing.
//
// # Measuring a game
//
// The resource [Profiler] switches on an overlay of frame times and of what each system costs.
package ui
