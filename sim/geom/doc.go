// Package geom holds the vectors, rotations and boxes that components are made of.
//
// X points right, Y down and Z away, so a positive angle about Z turns clockwise on screen.
//
// Every function here gives the same bits on every processor, which the math package does not
// promise. Simulation code should use [Sin], [Cos], [Atan2] and [Exp] from here, and write
// float32(a*b)+c wherever it adds to a product: the conversion stops the compiler from fusing the
// two operations on processors that can.
package geom
