package router

import (
	"testing"
	"testing/synctest"

	"toolcrib/catalog"
)

func TestAKeyThatGetsNoTurnIsToldToSlowDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var all turns
		for i := range turnsPerKey + 1 {
			if _, err := all.await(t.Context(), &catalog.Key{ID: "flooder"}); catalog.RateLimited.Is(err) != (i == turnsPerKey) {
				t.Errorf("request %d: got %v", i+1, err)
			}
		}
	})
}
