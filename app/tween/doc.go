// Package tween changes an entity's position, angle, scale or tint smoothly over time.
//
// Add [System], and give the entity a [Move], a [Turn], a [Scale] or a [Tint]. For any other value,
// keep a [Timer] in a component of your own. An [Ease] is the shape of the change.
//
// Tweens are simulation: they are hashed and saved, and give the same bits on every processor.
package tween
