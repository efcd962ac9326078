//go:build race

package schema

// The race detector makes parsing many times slower, so the largest data sets are left out.
func init() { maxDataBytes = 512 << 10 }
