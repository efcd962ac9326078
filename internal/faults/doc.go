// Package faults holds the tests that run the built binary as several servers, under load, and
// while things break around it. It has no code of its own.
package faults
