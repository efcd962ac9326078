// Package openai puts the agent loop behind OpenAI's Chat Completions API. A completion is a run,
// from its start or from a pause to its end or its next pause.
package openai

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"toolcrib/agentloop"
	"toolcrib/agentloop/model"
	"toolcrib/catalog"
	"toolcrib/catalog/schema"
	"toolcrib/web/access"
	"toolcrib/web/problem"
)

type server struct {
	runs    *agentloop.Loop
	started time.Time
}

// Register adds the endpoints to an engine that authenticates its requests.
func Register(engine *gin.Engine, runs *agentloop.Loop, gate *access.Gate) {
	s := &server{runs, time.Now()}
	v1 := engine.Group("/v1", access.Require(catalog.MayRun), gate.Handle)
	v1.Handlers = slices.Insert(v1.Handlers, 0, reshapeErrors) // first, to cover a refused key too
	v1.GET("/models", s.models)
	v1.GET("/models/*name", s.model) // a name may hold a slash
	v1.POST("/chat/completions", s.complete)
}

func (s *server) models(c *gin.Context) {
	list := []gin.H{}
	for _, name := range slices.Sorted(maps.Keys(s.runs.Models)) {
		list = append(list, s.describe(name))
	}
	c.PureJSON(http.StatusOK, gin.H{"object": "list", "data": list})
}

func (s *server) model(c *gin.Context) {
	name := s.resolve(strings.TrimPrefix(c.Param("name"), "/"))
	if s.runs.Models[name] == nil {
		problem.Abort(c, catalog.NotFound.Errorf("there is no model named %.80q: /v1/models lists them", name))
		return
	}
	c.PureJSON(http.StatusOK, s.describe(name))
}

func (s *server) describe(name string) gin.H {
	return gin.H{"id": name, "object": "model", "created": s.started.Unix(), "owned_by": "toolcrib"}
}

// resolve takes any name for a server's only model, so that a program need only change its base URL.
func (s *server) resolve(name string) string {
	if len(s.runs.Models) == 1 {
		return slices.Collect(maps.Keys(s.runs.Models))[0]
	}
	return name
}

// A request has the fields that are acted on. Messages and schemas stay as they came, which
// go-openai's request type would not leave them.
type request struct {
	Model    string            `json:"model"`
	Messages []json.RawMessage `json:"messages"`
	Tools    []struct {
		Function struct {
			Name        string          `json:"name"`
			Description string          `json:"description"`
			Parameters  json.RawMessage `json:"parameters"`
		} `json:"function"`
	} `json:"tools"`
	Functions      []json.RawMessage `json:"functions"`
	ToolChoice     any               `json:"tool_choice"`
	N              int               `json:"n"`
	ResponseFormat struct {
		Type string `json:"type"`
	} `json:"response_format"`
	Stream        bool `json:"stream"`
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`

	parsed  []model.Message
	setup   string // is equal while the model, the system prompt and the tools are
	session string // starts with setup, and is equal for equal bodies
	retried bool   // an SDK has sent it again by itself
}

func (s *server) read(c *gin.Context) (*request, error) {
	body, _ := io.ReadAll(c.Request.Body) // the gate has it in memory
	retries := c.GetHeader("X-Stainless-Retry-Count")
	r := &request{retried: retries != "" && retries != "0"}
	err := json.Unmarshal(body, r)
	switch wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); {
	case ok && wrong.Field != "":
		return nil, catalog.FieldErrorf(wrong.Field, "it cannot be a JSON %s", wrong.Value)
	case err != nil:
		return nil, catalog.Invalid.Errorf("the body must be a JSON object: %v", err)
	case len(r.Messages) == 0:
		return nil, catalog.FieldErrorf("messages", "give at least one")
	case len(r.Functions) > 0:
		return nil, catalog.FieldErrorf("functions", "send them as tools")
	case r.N > 1:
		return nil, catalog.FieldErrorf("n", "a run has one answer")
	case r.ToolChoice != nil && r.ToolChoice != "auto" && r.ToolChoice != "none":
		return nil, catalog.FieldErrorf("tool_choice", `only "auto" and "none" are supported`)
	case cmp.Or(r.ResponseFormat.Type, "text") != "text":
		return nil, catalog.FieldErrorf("response_format", `only "text" is supported`)
	}
	var system string
	if system, r.parsed, err = model.ParseMessages(r.Messages); err != nil {
		return nil, catalog.FieldErrorf("messages", "%v", err)
	}
	r.Model = s.resolve(r.Model)
	setup, _ := json.Marshal([]any{r.Model, system, r.Tools, r.ToolChoice == "none"})
	r.setup = fmt.Sprintf("chat-%.12s", s.runs.Box.Fingerprint(setup))
	r.session = r.setup + s.runs.Box.Fingerprint(body)
	return r, nil
}

func (r *request) run() *agentloop.Request {
	run := &agentloop.Request{Model: r.Model, Messages: r.Messages, SessionID: r.session, Stream: r.Stream, NoCalls: r.ToolChoice == "none", ServerOnly: true}
	for _, t := range r.Tools {
		run.Tools = append(run.Tools, schema.Tool{Name: t.Function.Name, Description: t.Function.Description, Parameters: t.Function.Parameters})
	}
	return run
}

func (s *server) complete(c *gin.Context) {
	ctx := c.Request.Context()
	r, err := s.read(c)
	if err != nil {
		problem.Abort(c, err)
		return
	}
	run, after, err := s.begin(ctx, access.Key(ctx), r)
	if run != nil {
		c.Header("X-Should-Retry", "false") // the run may have written
		c.Header("X-Request-Id", run.ID)
	}
	switch {
	case err != nil:
		problem.Abort(c, err)
	case r.Stream:
		s.stream(c, run, after, r.StreamOptions.IncludeUsage)
	default:
		s.reply(c, run, after)
	}
}
