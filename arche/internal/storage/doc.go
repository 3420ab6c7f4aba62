// Package storage keeps a world's entities: the tables, their columns, and the slots that say which
// row an entity is in. It knows nothing of systems, events or observers.
//
// A column is untyped memory that was allocated as its component's type, so the garbage collector
// knows its pointers. Package arche gives it its type back.
package storage
