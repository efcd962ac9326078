package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"toolcrib/agentloop"
	"toolcrib/agentloop/model"
)

// settings shape a server, whether it is served or private to one command.
type settings struct {
	EmbeddingModel string `group:"Encoder" placeholder:"NAME|DIR" help:"A Hugging Face name or a folder, or the endpoint's name for its model (default: sentence-transformers/all-MiniLM-L6-v2)."`
	EmbeddingURL   string `group:"Encoder" placeholder:"URL" help:"An OpenAI-compatible endpoint, ending in /v1, to use instead of the built-in encoder."`
	EmbeddingKey   string `group:"Encoder" placeholder:"KEY" help:"That endpoint's key."`
	ModelCache     string `group:"Encoder" placeholder:"DIR" help:"Where models are kept (default: toolcrib/models in the user's cache folder)."`

	Grace time.Duration `group:"Limits" default:"7d" help:"How long a superseded version is still served to those who name it."`

	MaxImportBytes  uint `group:"Limits" default:"67108864" help:"The size of an imported file."`
	MaxImportTools  uint `group:"Limits" default:"100000" help:"Tools in one import."`
	MaxSchemaBytes  uint `group:"Limits" default:"1048576" help:"The size of one schema."`
	MaxSchemaDepth  uint `group:"Limits" default:"64" help:"Levels in one schema."`
	MaxRequestBytes uint `group:"Limits" default:"8388608" help:"The size of any other request."`
	MaxReplyBytes   uint `group:"Limits" default:"16777216" help:"What is read of a tool's reply."`
	MaxResultBytes  uint `group:"Limits" default:"16384" help:"What a model is given of it."`
	MaxK            uint `group:"Limits" default:"128" help:"Tools in one selection."`
}

// callSettings say what a served server may do with calls.
type callSettings struct {
	MCPConfig       string   `name:"mcp-config" placeholder:"FILE" help:"MCP servers to attach, in the usual mcpServers form."`
	FilesRoot       string   `placeholder:"DIR" help:"Turns on read_file and list_dir, under this folder."`
	FilesExtensions []string `placeholder:".txt" help:"What read_file may read (default: common text types)."`
	MaxFileBytes    uint     `default:"1048576" help:"The size of a file that read_file reads."`
	FetchHosts      []string `placeholder:"HOST" help:"Turns on fetch_url, for these hosts, such as *.example.com."`

	ApprovalWebhook       string `placeholder:"URL" help:"Told of each call that waits for approval."`
	ApprovalWebhookSecret string `placeholder:"SECRET" help:"Signs what the webhook is sent."`
}

// runSettings say which models runs can use, and how far a run can go.
type runSettings struct {
	Model       string `placeholder:"NAME" help:"The default model, as its provider names it."`
	ModelURL    string `placeholder:"URL" help:"Its API, ending in /v1."`
	ModelKey    string `placeholder:"KEY" help:"That API's key."`
	ModelAPI    string `default:"chat" enum:"chat,responses,anthropic" help:"chat, responses or anthropic."`
	ModelServer string `placeholder:"ollama|llama.cpp" help:"Adapts schemas to that server."`
	ModelCalls  string `placeholder:"native|fenced|constrained" help:"How the model makes calls."`
	Models      string `placeholder:"FILE" help:"More models, by name."`

	MaxTurns   uint `default:"100" help:"The most turns that a run may ask for."`
	MaxCalls   uint `default:"500" help:"The most calls."`
	MaxTokens  uint `default:"5000000" help:"The most tokens."`
	MaxSeconds uint `default:"3600" help:"The most seconds."`

	LoopRepeats    uint `default:"3" help:"Identical calls with one result that make a loop."`
	LoopCycles     uint `default:"2" help:"Rounds of a cycle of several calls that make one."`
	ToolFailures   uint `default:"2" help:"Failures in a row after which a tool is unavailable to a run."`
	ArgumentErrors uint `default:"4" help:"Turns with a malformed call that end a run."`
}

// options opens the models. The first is the default.
func (s *runSettings) options() (agentloop.Options, error) {
	o := agentloop.Options{
		Models:      map[string]model.Model{},
		MaxLimits:   agentloop.Limits{Turns: int(s.MaxTurns), Calls: int(s.MaxCalls), Tokens: int(s.MaxTokens), Seconds: float64(s.MaxSeconds)},
		LoopRepeats: int(s.LoopRepeats), LoopCycles: int(s.LoopCycles), ToolFailures: int(s.ToolFailures), ArgumentErrors: int(s.ArgumentErrors),
	}
	configs, err := readOptional(s.Models, model.ReadConfigs)
	if err != nil {
		return o, err
	}
	if s.Model != "" || s.ModelURL != "" {
		configs = slices.Insert(configs, 0, model.Config{
			Model: s.Model, URL: s.ModelURL, Key: s.ModelKey, API: s.ModelAPI, Server: s.ModelServer, Calls: s.ModelCalls,
		})
	}
	for _, c := range configs {
		c.Name = cmp.Or(c.Name, c.Model)
		if o.Models[c.Name] != nil {
			return o, fmt.Errorf("two models are named %q", c.Name)
		}
		if o.Models[c.Name], err = model.Open(c); err != nil {
			return o, err
		}
		o.DefaultModel = cmp.Or(o.DefaultModel, c.Name)
	}
	return o, nil
}
