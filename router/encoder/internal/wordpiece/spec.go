package wordpiece

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A Spec is all that a [Tokenizer] needs, in a form that is quick to load.
type Spec struct {
	Vocabulary                            string // one piece a line, in order of ID
	Literals                              []Literal
	Unknown, Open, Close                  int // IDs of [UNK], [CLS] and [SEP]
	MaxWord                               int // a word with more characters is unknown
	Lowercase, StripAccents, SplitChinese bool
}

// A Literal is text such as "[SEP]" that is one token wherever it is spelled exactly so.
type Literal struct {
	ID      int
	Content string
}

// Parse reads a tokenizer.json for a model that has the given number of token embeddings.
func Parse(data []byte, size int) (Spec, error) {
	var file struct {
		Added []struct {
			Literal
			Special, Normalized bool
		} `json:"added_tokens"`
		Normalizer struct {
			Type         string
			Lowercase    bool
			Clean        bool  `json:"clean_text"`
			SplitChinese bool  `json:"handle_chinese_chars"`
			StripAccents *bool `json:"strip_accents"`
		}
		PreTokenizer struct{ Type string } `json:"pre_tokenizer"`
		Model        struct {
			Type    string
			Prefix  string `json:"continuing_subword_prefix"`
			MaxWord int    `json:"max_input_chars_per_word"`
			Vocab   json.RawMessage
		}
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return Spec{}, err
	}
	model, normalizer := file.Model, file.Normalizer
	// Older files do not name their kind.
	if cmp.Or(model.Type, "WordPiece") != "WordPiece" || model.Prefix != "##" {
		return Spec{}, fmt.Errorf("its %s vocabulary is not supported, only BERT's WordPiece", cmp.Or(model.Type, "unnamed"))
	}
	if normalizer.Type != "BertNormalizer" || !normalizer.Clean || file.PreTokenizer.Type != "BertPreTokenizer" {
		return Spec{}, fmt.Errorf("the normalizer %q with the pre-tokenizer %q is not supported, only BERT's own", normalizer.Type, file.PreTokenizer.Type)
	}
	var ids map[string]int
	if err := json.Unmarshal(model.Vocab, &ids); err != nil {
		return Spec{}, err
	}
	pieces := make([]string, size)
	for piece, id := range ids {
		if id < 0 || id >= size || strings.Contains(piece, "\n") {
			return Spec{}, fmt.Errorf("token %d, %q, does not fit the model's vocabulary of %d", id, piece, size)
		}
		pieces[id] = piece
	}
	spec := Spec{
		Vocabulary: strings.Join(pieces, "\n"), Unknown: ids["[UNK]"], Open: ids["[CLS]"], Close: ids["[SEP]"],
		MaxWord: model.MaxWord, Lowercase: normalizer.Lowercase, SplitChinese: normalizer.SplitChinese,
		StripAccents: *cmp.Or(normalizer.StripAccents, &normalizer.Lowercase),
	}
	if pieces[spec.Unknown] != "[UNK]" || pieces[spec.Open] != "[CLS]" || pieces[spec.Close] != "[SEP]" {
		return Spec{}, errors.New("the vocabulary lacks [UNK], [CLS] or [SEP]")
	}
	for _, added := range file.Added {
		if added.ID < 0 || added.ID >= size || added.Content == "" || added.Normalized && !added.Special {
			return Spec{}, fmt.Errorf("the added token %q is not supported", added.Content)
		}
		spec.Literals = append(spec.Literals, added.Literal)
	}
	return spec, nil
}
