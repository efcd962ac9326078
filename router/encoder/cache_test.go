package encoder

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// tinyModel returns the files of a one-layer model in which every tensor starts at the same bytes.
func tinyModel() map[string]string {
	const width = 64
	tensors := map[string]any{}
	add := func(name string, rows int, shape ...int) {
		tensors[name] = map[string]any{"dtype": "F32", "shape": shape, "data_offsets": []int{0, 4 * rows * width}}
	}
	for _, name := range []string{"word", "position", "token_type"} {
		add("embeddings."+name+"_embeddings.weight", 8, 8, width)
	}
	for _, name := range []string{"embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"} {
		add(name+".LayerNorm.weight", 1, width)
		add(name+".LayerNorm.bias", 1, width)
	}
	for name := range strings.FieldsSeq("attention.self.query attention.self.key attention.self.value attention.output.dense intermediate.dense output.dense") {
		add("encoder.layer.0."+name+".weight", width, width, width)
		add("encoder.layer.0."+name+".bias", 1, width)
	}
	header, _ := json.Marshal(tensors)
	weights := append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)
	for i := range width * width {
		weights, _ = binary.Append(weights, binary.LittleEndian, float32(i%13-6)/10)
	}
	return map[string]string{
		weightsFile: string(weights),
		"config.json": `{"model_type":"bert","vocab_size":8,"max_position_embeddings":8,"type_vocab_size":8,
			"num_hidden_layers":1,"num_attention_heads":1,"hidden_size":64,"intermediate_size":64}`,
		"tokenizer.json": `{"normalizer":{"type":"BertNormalizer","clean_text":true},"pre_tokenizer":{"type":"BertPreTokenizer"},
			"model":{"continuing_subword_prefix":"##","max_input_chars_per_word":9,"vocab":{"[UNK]":0,"[CLS]":1,"[SEP]":2,"a":3}}}`,
	}
}

// serveHub serves files as any model, and counts downloads of the weights.
func serveHub(t *testing.T, files map[string]string) *atomic.Int32 {
	var downloads atomic.Int32
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := path.Base(r.URL.Path)
		if name == weightsFile {
			downloads.Add(1)
		}
		if files[name] == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, files[name])
	}))
	t.Cleanup(hub.Close)
	t.Setenv("HF_ENDPOINT", hub.URL)
	return &downloads
}

func TestCacheIsBuiltOnceAndRebuiltIfDamaged(t *testing.T) {
	downloads := serveHub(t, tinyModel())
	cfg := Config{Model: "our/tiny", CacheDir: t.TempDir()}
	for round := range int32(2) {
		var starts sync.WaitGroup
		for range 3 {
			starts.Go(func() {
				if e, err := Open(t.Context(), cfg); err != nil {
					t.Error(err)
				} else {
					e.Close()
				}
			})
		}
		starts.Wait()
		kept, _ := filepath.Glob(filepath.Join(cfg.CacheDir, "*"))
		if downloads.Load() != round+1 || len(kept) != 2 {
			t.Fatalf("round %d: %d downloads left %v", round, downloads.Load(), kept)
		}
		data, _ := os.ReadFile(kept[0])
		data[len(data)-1]++
		if err := os.WriteFile(kept[0], data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, tt := range []struct{ model, file, content, want string }{
		{"our/tiny", "config.json", `{"model_type":"mpnet"}`, "mpnet"},
		{"our/tiny", "tokenizer.json", `{"model":{"type":"Unigram"}}`, "Unigram"},
		{"our/tiny", "modules.json", `[{"type":"models.Dense"}]`, "Dense"},
		{"our/tiny", weightsFile, tinyModel()[weightsFile][:9000], "outside the file"},
		{DefaultModel, "", "", "pinned checksum"},
		{"./absent", "", "", "neither a folder"},
	} {
		t.Run(tt.want, func(t *testing.T) {
			files := tinyModel()
			files[tt.file] = tt.content
			downloads := serveHub(t, files)
			_, err := Open(t.Context(), Config{Model: tt.model, CacheDir: t.TempDir()})
			if !strings.Contains(fmt.Sprint(err), tt.want) || tt.file != weightsFile && downloads.Load() > 0 {
				t.Errorf("got %v after %d downloads", err, downloads.Load())
			}
		})
	}
}
