// Package safetensors reads model weights from a safetensors file.
package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/tphakala/simd/f16"
)

const maxHeader = 16 << 20

// A File reads one tensor at a time, so the whole is never in memory.
type File struct {
	data    *io.SectionReader
	tensors map[string]tensor
}

type tensor struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// Open reads the header of a file of the given size.
func Open(r io.ReaderAt, size int64) (*File, error) {
	var length int64
	err := binary.Read(io.NewSectionReader(r, 0, size), binary.LittleEndian, &length)
	if err != nil || length < 0 || length > min(size-8, maxHeader) {
		return nil, errors.New("not a safetensors file")
	}
	f := &File{data: io.NewSectionReader(r, 8+length, size-8-length)}
	if err := json.NewDecoder(io.NewSectionReader(r, 8, length)).Decode(&f.tensors); err != nil {
		return nil, fmt.Errorf("header: %w", err)
	}
	return f, nil
}

// Has reports whether there is a tensor of that name.
func (f *File) Has(name string) bool {
	_, ok := f.tensors[name]
	return ok
}

// Floats returns a tensor, which must have the given shape and hold finite numbers.
func (f *File) Floats(name string, shape ...int) ([]float32, error) {
	t, ok := f.tensors[name]
	if !ok {
		return nil, fmt.Errorf("tensor %s is missing", name)
	}
	if !slices.Equal(t.Shape, shape) {
		return nil, fmt.Errorf("tensor %s has shape %v, not %v", name, t.Shape, shape)
	}
	format, ok := formats[t.Type]
	if !ok {
		return nil, fmt.Errorf("tensor %s has type %q, not F32, F16 or BF16", name, t.Type)
	}
	count := 1
	for _, n := range shape {
		count *= n
	}
	start, end := t.Offsets[0], t.Offsets[1]
	if start < 0 || end < start || end > f.data.Size() || end-start != int64(count)*int64(format.size) {
		return nil, fmt.Errorf("tensor %s lies outside the file or has the wrong length", name)
	}
	raw := make([]byte, end-start)
	if _, err := f.data.ReadAt(raw, start); err != nil {
		return nil, fmt.Errorf("tensor %s: %w", name, err)
	}
	values := make([]float32, count)
	for i := range values {
		v := format.decode(raw[i*format.size:])
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return nil, fmt.Errorf("tensor %s holds %v", name, v)
		}
		values[i] = v
	}
	return values, nil
}

var formats = map[string]struct {
	size   int
	decode func([]byte) float32
}{
	"F32":  {4, func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }},
	"F16":  {2, func(b []byte) float32 { return f16.ToFloat32(binary.LittleEndian.Uint16(b)) }},
	"BF16": {2, func(b []byte) float32 { return math.Float32frombits(uint32(binary.LittleEndian.Uint16(b)) << 16) }},
}
