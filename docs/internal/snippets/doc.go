// Package snippets holds, in its examples, the code that the manual quotes, so that all of it is compiled and run.
package snippets
