package encoder

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"toolcrib/router/encoder/internal/bert"
	"toolcrib/router/encoder/internal/safetensors"
	"toolcrib/router/encoder/internal/wordpiece"
)

const (
	weightsFile = "model.safetensors"
	maxSettings = 64 << 20 // bytes in any other file
	minWindow   = 8
)

// A manifest is everything about a built-in model except its weights.
type manifest struct {
	Identity        string
	Stamp           string // the source's, when this was built
	BERT            bert.Config
	Tokens          wordpiece.Spec
	Window          int // the most tokens in a pass
	Prefixes        prefixes
	PoolFirst       bool // the vector is the state of [CLS], not the mean
	PoolSkipsPrefix bool
}

// build reads a model and packs its weights, which pass through the file at scratch. A model that
// cannot run is refused before they are fetched.
func build(ctx context.Context, src source, scratch string) (m manifest, packed []byte, err error) {
	if m, err = describe(ctx, src); err != nil {
		return m, nil, err
	}
	f, err := os.Create(scratch)
	if err != nil {
		return m, nil, err
	}
	defer f.Close()
	digest := sha256.New()
	size, err := src.copy(ctx, io.MultiWriter(f, digest), weightsFile, 8<<30)
	if err != nil {
		return m, nil, err
	}
	tensors, err := safetensors.Open(f, size)
	if err == nil {
		packed, err = bert.Pack(m.BERT, tensors)
	}
	if err != nil {
		return m, nil, fmt.Errorf("%s: %w", weightsFile, err)
	}
	if err := json.NewEncoder(digest).Encode(m); err != nil {
		return m, nil, err
	}
	m.Identity, m.Stamp = fmt.Sprintf("%s@%s-%x", src.name, format, digest.Sum(nil)[:8]), src.stamp
	return m, packed, nil
}

// describe reads the settings that transformers and sentence-transformers save with a model.
func describe(ctx context.Context, src source) (m manifest, err error) {
	config := struct {
		bert.Config
		Origin string `json:"_name_or_path"`
	}{Activation: "gelu", Segments: 2, Epsilon: 1e-12}
	if err := src.decode(ctx, "config.json", &config); err != nil {
		return m, err
	}
	m.BERT = config.Config
	if err := m.BERT.Check(); err != nil {
		return m, fmt.Errorf("config.json: %w", err)
	}
	if err := m.readPooling(ctx, src); err != nil {
		return m, err
	}

	var tokenizer json.RawMessage
	if err := src.decode(ctx, "tokenizer.json", &tokenizer); err != nil {
		return m, err
	}
	if m.Tokens, err = wordpiece.Parse(tokenizer, m.BERT.Vocabulary); err != nil {
		return m, fmt.Errorf("tokenizer.json: %w", err)
	}

	var settings struct {
		Window    int  `json:"max_seq_length"`
		Lowercase bool `json:"do_lower_case"`
		Prompts   map[string]string
		Default   string `json:"default_prompt_name"`
	}
	for _, file := range []string{"sentence_bert_config.json", "config_sentence_transformers.json"} {
		if err := src.decode(ctx, file, &settings); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return m, err
		}
	}
	m.Tokens.Lowercase = m.Tokens.Lowercase || settings.Lowercase
	if m.Window = min(cmp.Or(settings.Window, m.BERT.Positions), m.BERT.Positions); m.Window < minWindow {
		return m, fmt.Errorf("a window of %d tokens is too small", m.Window)
	}
	p := settings.Prompts
	declared := prefixes{cmp.Or(p["query"], p[settings.Default]), cmp.Or(p["document"], p["passage"], p["corpus"], p[settings.Default])}
	m.Prefixes = cmp.Or(declared, familyPrefixes(src.name), familyPrefixes(config.Origin))
	return m, nil
}

// readPooling checks the modules that follow the transformer. With none declared, it takes the mean.
func (m *manifest) readPooling(ctx context.Context, src source) error {
	var modules []struct{ Type, Path string }
	if err := src.decode(ctx, "modules.json", &modules); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, module := range modules {
		switch kind := module.Type[strings.LastIndex(module.Type, ".")+1:]; kind {
		case "Transformer", "Normalize":
		case "Pooling":
			var settings map[string]any
			file := path.Join(module.Path, "config.json")
			if err := src.decode(ctx, file, &settings); err != nil {
				return err
			}
			switch mode := poolingMode(settings); mode {
			case "mean_tokens", "mean_sqrt_len_tokens", "mean":
			case "cls_token", "cls":
				m.PoolFirst = true
			default:
				return fmt.Errorf("%s: %q pooling is not supported, only mean or CLS", file, mode)
			}
			m.PoolSkipsPrefix = settings["include_prompt"] == false
		default:
			return fmt.Errorf("modules.json: the %s module is not supported", kind)
		}
	}
	return nil
}

func poolingMode(settings map[string]any) string {
	if mode, ok := settings["pooling_mode"]; ok {
		return fmt.Sprint(mode)
	}
	var modes []string
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if mode, ok := strings.CutPrefix(key, "pooling_mode_"); ok && settings[key] == true {
			modes = append(modes, mode)
		}
	}
	return strings.Join(modes, "+")
}
