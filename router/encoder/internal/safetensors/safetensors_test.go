package safetensors

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
)

func pair(dtype, data string) []byte {
	header := `{"t":{"dtype":"` + dtype + `","shape":[2],"data_offsets":[0,4]}}`
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header+data...)
}

func read(data []byte) ([]float32, error) {
	f, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return f.Floats("t", 2)
}

func TestHalfPrecision(t *testing.T) {
	for dtype, data := range map[string]string{"F16": "\x00\x3c\x00\xc0", "BF16": "\x80\x3f\x00\xc0"} {
		if got, err := read(pair(dtype, data)); !slices.Equal(got, []float32{1, -2}) {
			t.Errorf("%s: got %v, %v", dtype, got, err)
		}
	}
}

func FuzzFloats(f *testing.F) {
	f.Add(pair("F16", "abcd"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if got, err := read(data); err == nil && len(got) != 2 {
			t.Errorf("got %v for a shape of 2", got)
		}
	})
}
