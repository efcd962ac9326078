package router

import (
	"encoding/json"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
)

// A Ranking is a way to order tools.
type Ranking string

// The rankings.
const (
	Hybrid Ranking = "hybrid" // meaning and words together
	Cosine Ranking = "cosine" // the cosine of the request and the tool's one vector, and nothing else

	wordsAlone Ranking = "words" // what is left when vectors cannot be had
)

// A Request asks for the tools that serve an [Ask].
type Request struct {
	Ask
	K         int            `json:"k,omitempty" minimum:"1" default:"10" doc:"How many tools to return, pinned ones included."`
	Format    schema.Format  `json:"format,omitempty" enum:"openai,responses,anthropic,gemini,mcp" default:"openai"`
	Ranking   Ranking        `json:"ranking,omitempty" enum:"hybrid,cosine" default:"hybrid"`
	Toolset   string         `json:"toolset,omitempty" doc:"Narrows the key's own toolset to what is also in this one."`
	Filter    catalog.Filter `json:"filter,omitzero" doc:"Applied before the best are chosen."`
	Pinned    []string       `json:"pinned,omitempty" doc:"Tools, as name or name@version, to return whatever their rank, and whatever the filter."`
	Offered   []string       `json:"offered,omitempty" doc:"The last reply's offered. Those tools come first and unchanged, and others follow only if this turn needs them."`
	MaxTokens int            `json:"max_tokens,omitempty" minimum:"1" doc:"Leave out the tools that do not fit in this many estimated tokens. Pins always stay."`
	MinCosine *float32       `json:"min_cosine,omitempty" minimum:"-1" maximum:"1" doc:"Leave out the tools below this cosine. It depends on the encoder and the catalog."`
	Why       []string       `json:"why,omitempty" maxItems:"10" doc:"Tools of which to say why they were or were not selected."`
	Explain   bool           `json:"explain,omitempty" doc:"Give the parts of each score."`

	Unpinned   bool `json:"-"` // leave out the toolset's pins, which the model already has
	ServerOnly bool `json:"-"` // leave out client-run tools
}

// A Selection answers a [Request]. The same request to the same revision gives the same one.
type Selection struct {
	Tools      json.RawMessage `json:"tools" doc:"Ready to send as the provider's tools."`
	Offered    []string        `json:"offered" doc:"The same tools, as name@version. Send it back with the next turn."`
	Added      []string        `json:"added" doc:"Those that the request's offered lacked."`
	Dropped    []string        `json:"dropped" doc:"Those of the request's offered that are gone."`
	TooLarge   []string        `json:"too_large,omitempty" doc:"Tools near the top that did not fit in max_tokens."`
	References []Reference     `json:"references,omitempty" doc:"For Anthropic: blocks that load the added tools, which are deferred."`
	Matches    []Match         `json:"matches" doc:"Best first."`
	Missing    []string        `json:"missing,omitempty" doc:"Pins that are not served to this key."`
	Why        []Why           `json:"why,omitempty"`
	Tokens     Tokens          `json:"tokens"`
	Degraded   bool            `json:"degraded,omitempty" doc:"The encoder or the vector search was down, so only words were matched."`
	Revision   int64           `json:"revision"`

	offer *offer
}

// Shown returns the selected tools in no provider's form, without their output schemas.
func (s *Selection) Shown() []schema.Tool {
	tools := make([]schema.Tool, len(s.offer.chosen))
	for i, c := range s.offer.chosen {
		tools[i] = c.version.Shown(s.offer.declaration(c))
		tools[i].Output = nil
	}
	return tools
}

// A Reference makes Claude load a deferred tool.
type Reference struct {
	Type     string `json:"type"`
	ToolName string `json:"tool_name"`
}

// A Match is a selected tool and how well it fits.
type Match struct {
	Name         string  `json:"name"`
	OriginalName string  `json:"original_name"`
	Namespace    string  `json:"namespace"`
	Version      int     `json:"version"`
	Score        float64 `json:"score" doc:"Comparable within one reply only."`
	Cosine       float64 `json:"cosine"`
	Pinned       bool    `json:"pinned,omitempty"`
	Deprecated   bool    `json:"deprecated,omitempty"`
	Parts        *Parts  `json:"parts,omitempty" doc:"With explain: what the score is the sum of."`
}

// Parts add up to a score.
type Parts struct {
	Meaning   float64 `json:"meaning" doc:"The cosine of the request and the tool, on a scale that all encoders share."`
	Words     float64 `json:"words" doc:"For the words that they share."`
	Clauses   float64 `json:"clauses" doc:"The shift toward the request's best-served clause."`
	History   float64 `json:"history" doc:"For the earlier messages."`
	Feedback  float64 `json:"feedback"`
	Lift      float64 `json:"lift" doc:"For the reason in lifted_for."`
	LiftedFor string  `json:"lifted_for,omitempty"`
}

// Why says what became of one tool.
type Why struct {
	Name     string   `json:"name"`
	Selected bool     `json:"selected"`
	Reason   string   `json:"reason"`
	Rank     int      `json:"rank,omitempty" doc:"From 1, among all the tools in view. Past 500, it is only known to be that or worse."`
	Score    float64  `json:"score,omitempty"`
	Parts    *Parts   `json:"parts,omitempty"`
	BeatenBy []string `json:"beaten_by,omitempty" doc:"The selected tools that rank above it."`
}

// Tokens compares the size of the selected tools with that of all the tools in view.
type Tokens struct {
	Selected  int  `json:"selected"`
	Catalog   int  `json:"catalog"`
	Estimated bool `json:"estimated" doc:"Always true: each provider counts in its own way."`
}

// Saved is the size of the tools that were left out.
func (t Tokens) Saved() int { return max(t.Catalog-t.Selected, 0) }
