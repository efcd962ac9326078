//go:build race

package importer_test

// The race detector makes parsing many times slower, so the largest data sets are left out.
func init() { maxDataBytes = 512 << 10 }
