package access

import (
	"fmt"
	"slices"
	"testing"

	"toolcrib/catalog"
)

func TestEachGreedyKeyLeavesRoomForAnother(t *testing.T) {
	s := newShare("things", "things", 16)
	var got []int64
	for key := range 5 {
		for {
			if held, err := s.take(fmt.Sprint(key), 1); err != nil {
				if got = append(got, held); !catalog.RateLimited.Is(err) {
					t.Errorf("a key that has its share: %v", err)
				}
				break
			}
		}
	}
	if want := []int64{8, 4, 2, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, err := s.take("last", 1); !catalog.Unavailable.Is(err) {
		t.Errorf("with nothing left: %v", err)
	}
	s.give("0", 1)
	if _, err := s.take("last", 1); err != nil {
		t.Error(err)
	}
}
