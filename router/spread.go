package router

import (
	"context"
	"fmt"

	"github.com/tphakala/simd/f32"

	"toolcrib/catalog"
)

// A spread maps an encoder's cosines onto the scale that the ranking's constants were chosen on.
// One model puts an unrelated tool at 0.05 and another at 0.75, and unmapped, words would swamp
// the second.
type spread struct {
	gain, offset float32
	size         int // of the vectors that it was measured on
}

func (s spread) of(cosine float32) float32 { return s.gain*cosine + s.offset }

// yardstick pairs requests with the tools that serve them.
var yardstick = [][2]string{
	{"will I need an umbrella tomorrow?", "get forecast: Returns the weather forecast for a city."},
	{"the buyer wants her money back", "create refund: Refunds a payment to the customer."},
	{"find me a table for two tonight", "book restaurant: Reserves a table at a restaurant."},
	{"what is this sentence in Spanish?", "translate: Translates text into another language."},
	{"restart the web server", "reboot instance: Reboots a virtual machine."},
	{"put on something by the Beatles", "play music: Plays a song, album or artist."},
	{"how is Apple's stock doing?", "get quote: Returns the latest share price of a company."},
	{"write to Sam that I am running late", "send message: Sends a text message to a contact."},
	{"how many calories are in an egg?", "nutrition facts: Looks up the nutrients in a food."},
	{"open a bug about the login page", "create issue: Files a new issue in a repository."},
	{"cheap flights to Rome in May", "search flights: Finds airline tickets between two airports."},
	{"who won last night's match?", "get scores: Returns the results of sports games."},
}

// The yardstick's mean cosines with the default model, for unrelated and for related pairs.
const usualLow, usualHigh = 0.035, 0.31

// measureSpread stores what it finds like a vector, so that a restart embeds nothing.
func (s *space) measureSpread(ctx context.Context) (spread, error) {
	hash := "yardstick " + catalog.ETag(yardstick)
	stored, err := s.storage.Vectors(ctx, s.encoder.ID(), []string{hash})
	if err != nil {
		return spread{}, fmt.Errorf("loading vectors: %w", err)
	}
	if stored[hash] == nil {
		if stored[hash], err = s.meanCosines(ctx); err != nil {
			return spread{}, catalog.Unavailable.Errorf("the encoder could not be measured: %v", err)
		}
		if err := s.storage.SaveVectors(ctx, s.encoder.ID(), stored); err != nil {
			return spread{}, fmt.Errorf("saving vectors: %w", err)
		}
	}
	low, high, size := stored[hash][0], stored[hash][1], int(stored[hash][2])
	const leastGap = 0.02 // an encoder that can barely tell the pairs apart is not amplified without bound
	gain := (usualHigh - usualLow) / max(high-low, leastGap)
	return spread{gain, usualLow - gain*low, size}, nil
}

// meanCosines returns the mean cosine of unrelated pairs, that of related ones, and the vectors' size.
func (s *space) meanCosines(ctx context.Context) ([]float32, error) {
	var texts []string
	for _, pair := range yardstick {
		texts = append(texts, pair[1])
	}
	tools, err := s.encoder.Documents(ctx, texts)
	if err != nil {
		return nil, err
	}
	var unrelated, related []float32
	for i, pair := range yardstick {
		request, err := s.encoder.Query(ctx, pair[0], nil, nil)
		if err != nil {
			return nil, err
		}
		for j, tool := range tools {
			if cosine := f32.DotProduct(request.Whole, tool); i == j {
				related = append(related, cosine)
			} else {
				unrelated = append(unrelated, cosine)
			}
		}
	}
	return []float32{f32.Mean(unrelated), f32.Mean(related), float32(len(tools[0]))}, nil
}
