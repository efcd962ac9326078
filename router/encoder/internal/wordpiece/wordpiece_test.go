package wordpiece

import (
	"slices"
	"testing"
)

var cased = Spec{Vocabulary: "[UNK]\ncafe\nCafé\n##s\n[SEP]", Literals: []Literal{{4, "[SEP]"}}, MaxWord: 9}

func TestCasedVocabularyKeepsCaseAndAccents(t *testing.T) {
	got := New(cased).AppendEnds(nil, " Cafés[SEP]café", 9)
	if want := []Token{{2, 1}, {3, 1}, {4, 7}, {0, 12}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzAppendEnds(f *testing.F) {
	f.Add("CAFÉS [SEP]東京\xff", uint8(3))
	uncased := cased
	uncased.Lowercase, uncased.StripAccents, uncased.SplitChinese = true, true, true
	tokenizer := New(uncased)
	f.Fuzz(func(t *testing.T, text string, limit uint8) {
		tokens, last := tokenizer.AppendEnds(nil, text, int(limit)), 0
		for i, token := range tokens {
			if i >= int(limit) || token.Offset < last || token.Offset >= len(text) {
				t.Fatalf("token %d of %v is out of place", i, tokens)
			}
			last = token.Offset
		}
	})
}
