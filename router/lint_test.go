package router_test

import (
	"slices"
	"testing"

	"toolcrib/catalog/lint"
	"toolcrib/router/encoder"
	"toolcrib/router/encoder/encodertest"
)

func TestOnlyTwinsAreNearDuplicatesWhateverTheEncoder(t *testing.T) {
	// It puts unrelated texts at a high cosine, as the E5 models do.
	crowded, err := encoder.Open(t.Context(), encoder.Config{Model: "crowded", URL: encodertest.Endpoint(t, "", 5).URL})
	check(t, err)
	for name, e := range map[string]encoder.Encoder{"usual": encodertest.Open(t), "crowded": crowded} {
		db := newStore(t)
		f := openOn(t, db, db, e, optionsFor(db))
		f.deliver("office", office+"\nget_the_weather: The forecast for a city.")
		var twins []string
		for tool := range f.catalog.Snapshot().Served() {
			findings, err := f.router.Lint(t.Context(), tool)
			check(t, err)
			if slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.Rule == "near-duplicate" }) {
				twins = append(twins, tool.Name)
			}
		}
		equal(t, name+": get_the_weather get_weather", name+": "+sorted(twins))
	}
}
