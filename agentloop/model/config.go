package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

// A Config says where a model is and how to talk to it.
type Config struct {
	Name  string `json:"name,omitempty"` // by which a run asks for it
	Model string `json:"model"`          // as its provider calls it
	URL   string `json:"url,omitempty"`  // such as http://localhost:11434/v1
	Key   string `json:"key,omitempty"`
	API   string `json:"api,omitempty"` // chat (the default), responses or anthropic
	// MaxTokens limits each reply. Zero leaves it to the server, or is 8192 where a limit is required.
	MaxTokens int `json:"max_tokens,omitzero"`
	// Server is ollama or llama.cpp, to adapt schemas to it.
	Server string `json:"server,omitempty"`
	// Calls is native (the default, which also reads calls that are tagged in the text), fenced (fenced
	// JSON too) or constrained (a JSON Schema for the reply, in place of the server's tool support).
	Calls string `json:"calls,omitempty"`
	// Extra holds members to add to each request. A null removes one.
	Extra json.RawMessage `json:"extra,omitempty"`
}

const (
	chatAPI      = "chat"
	responsesAPI = "responses"
	anthropicAPI = "anthropic"

	nativeCalls      = "native"
	fencedCalls      = "fenced"
	constrainedCalls = "constrained"
)

var providerURLs = map[string]string{responsesAPI: "https://api.openai.com/v1", anthropicAPI: "https://api.anthropic.com/v1"}

// reserved are the members of a request that Extra may not set.
var reserved = []string{
	"model", "messages", "input", "system", "instructions", "tools", "stream",
	"max_tokens", "max_completion_tokens", "max_output_tokens",
}

// ReadConfigs reads a YAML or JSON list of models, each of which [Open] accepts. In key and url,
// ${NAME} stands for an environment variable. A model without a name goes by its provider's.
func ReadConfigs(data []byte) ([]Config, error) {
	var document any
	if err := yaml.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	entries, _ := document.([]any)
	if len(entries) == 0 {
		return nil, errors.New("expected a list of models, each with a name, a model and a url")
	}
	var configs []Config
	for i, entry := range entries {
		c, err := readConfig(entry)
		if err != nil {
			return nil, fmt.Errorf("model %d: %w", i+1, err)
		}
		if slices.ContainsFunc(configs, func(other Config) bool { return other.Name == c.Name }) {
			return nil, fmt.Errorf("model %d: the name %q is taken", i+1, c.Name)
		}
		configs = append(configs, c)
	}
	return configs, nil
}

var variable = regexp.MustCompile(`\$\{\w+\}`)

func readConfig(entry any) (c Config, err error) {
	data, err := json.Marshal(entry)
	if err != nil || data[0] != '{' {
		return c, errors.New("expected settings such as name, model and url")
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	if err := dec.Decode(&c); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return c, fmt.Errorf("%s must be of type %s, not %s", wrong.Field, wrong.Type, wrong.Value)
		}
		return c, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	expand := func(reference string) string {
		name := strings.Trim(reference, "${}")
		value := os.Getenv(name)
		if value == "" {
			err = fmt.Errorf("the environment variable %s is not set", name)
		}
		return value
	}
	c.Name = cmp.Or(c.Name, c.Model)
	c.Key = variable.ReplaceAllStringFunc(c.Key, expand)
	c.URL = variable.ReplaceAllStringFunc(c.URL, expand)
	if err == nil {
		_, err = Open(c)
	}
	return c, err
}

// Open checks c and returns its model. It uses neither the network nor keys in the environment.
func Open(c Config) (Model, error) {
	c.API, c.Calls, c.Key = cmp.Or(c.API, chatAPI), cmp.Or(c.Calls, nativeCalls), strings.TrimSpace(c.Key)
	c.URL = strings.TrimRight(cmp.Or(c.URL, providerURLs[c.API]), "/")
	if err := c.check(); err != nil {
		return nil, err
	}
	u, err := url.Parse(c.URL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" || u.Fragment != "" {
		return nil, errors.New("url must be the API's base, such as http://localhost:11434/v1")
	}
	extra, err := readExtra(c.Extra)
	if err != nil {
		return nil, err
	}
	e := newEndpoint(c, u.Host, extra)
	m := &client{endpoint: e, pause: firstPause}
	switch c.API {
	case responsesAPI:
		m.dialect = responses{e}
	case anthropicAPI:
		m.dialect = anthropic{e}
	default:
		if m.dialect, err = newChat(e); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (c Config) check() error {
	switch {
	case c.Model == "":
		return errors.New("model is required: the name its provider gives it")
	case !slices.Contains([]string{chatAPI, responsesAPI, anthropicAPI}, c.API):
		return fmt.Errorf("api must be chat, responses or anthropic, not %q", c.API)
	case c.URL == "":
		return errors.New("url is required for the chat api, such as http://localhost:11434/v1; for OpenAI itself, set api to responses")
	case !slices.Contains([]schema.Server{"", schema.Ollama, schema.LlamaCpp}, schema.Server(c.Server)):
		return fmt.Errorf("server must be ollama, llama.cpp or empty, not %q", c.Server)
	case !slices.Contains([]string{nativeCalls, fencedCalls, constrainedCalls}, c.Calls):
		return fmt.Errorf("calls must be native, fenced or constrained, not %q", c.Calls)
	case c.Calls == constrainedCalls && c.API != chatAPI:
		return errors.New("constrained calls need the chat api")
	case c.MaxTokens < 0:
		return errors.New("max_tokens must not be negative")
	case strings.ContainsFunc(c.Key, unicode.IsControl):
		return errors.New("key holds a line break or another control character")
	}
	return nil
}

func readExtra(data json.RawMessage) (*tree.Node, error) {
	if len(data) == 0 {
		return nil, nil
	}
	extra, err := tree.Parse(data, tree.Unlimited)
	if err != nil || !extra.Is(tree.Object) && !extra.Is(tree.Null) {
		return nil, errors.New(`extra must be an object, such as {"temperature": 0}`)
	}
	for _, key := range reserved {
		if extra.Get(key) != nil {
			return nil, fmt.Errorf("extra may not set %s, which comes from the model's settings or the run", key)
		}
	}
	return extra, nil
}
