package model

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestReadConfigs(t *testing.T) {
	t.Setenv("MODEL_TEST_KEY", "k")
	want := []Config{{Name: "m", Model: "m", API: "anthropic", Key: "k$x", MaxTokens: 2000000, Extra: []byte(`{"temperature":0}`)}}
	for _, file := range []string{
		"\ufeff- model: m\r\n  api: anthropic\r\n  key: ${MODEL_TEST_KEY}$x\r\n  max_tokens: 2000000\r\n  extra: {temperature: 0}\r\n",
		"[\n\t" + `{"model":"m","api":"anthropic","key":"${MODEL_TEST_KEY}$x","max_tokens":2000000,"extra":{"temperature":0}}]`,
	} {
		got, err := ReadConfigs([]byte(file))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v (-want +got):\n%s", file, err, diff)
		}
	}
}

func TestBadConfigsNameTheCause(t *testing.T) {
	for file, want := range map[string]string{
		``:                                    "a list of models",
		`[x]`:                                 "model 1: expected settings",
		`[{model: m}]`:                        "url is required",
		`[{colour: m}]`:                       `unknown field "colour"`,
		`[{model: m, max_tokens: many}]`:      "max_tokens must be",
		`[{model: m, url: "localhost:1"}]`:    "url must be",
		`[{model: m, api: gemini}]`:           "api must be",
		`[{key: "${MODEL_TEST_UNSET}"}]`:      "MODEL_TEST_UNSET is not set",
		`[&m {model: m, api: anthropic}, *m]`: `model 2: the name "m" is taken`,
		`[{model: gpt-6-astra, url: "http://localhost/v1"}]`: "set api to responses",
		`[{model: m, api: responses, extra: {tools: []}}]`:   "may not set tools",
	} {
		_, err := ReadConfigs([]byte(file))
		wantError(t, err, want)
	}
}
