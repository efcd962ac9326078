package main

import "time"

// settings shape a server, whether it is served or private to one command.
type settings struct {
	EmbeddingModel string `group:"Encoder" placeholder:"NAME|DIR" help:"A Hugging Face name or a folder, or the endpoint's name for its model (default: sentence-transformers/all-MiniLM-L6-v2)."`
	EmbeddingURL   string `group:"Encoder" placeholder:"URL" help:"An OpenAI-compatible endpoint, ending in /v1, to use instead of the built-in encoder."`
	EmbeddingKey   string `group:"Encoder" placeholder:"KEY" help:"That endpoint's key."`
	ModelCache     string `group:"Encoder" placeholder:"DIR" help:"Where models are kept (default: toolcrib/models in the user's cache folder)."`

	Grace time.Duration `default:"168h" help:"How long a superseded version is still served to those who name it."`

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
