package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcrib/agentloop"
	"toolcrib/catalog"
	"toolcrib/toolcall"
)

// answer makes a call to one of the listed tools.
func (s *server) answer(ctx context.Context, key *catalog.Key, params *mcp.CallToolParamsRaw) (mcp.Result, error) {
	result, err := s.call(ctx, key, params.Name, params.Arguments)
	if catalog.Forbidden.Is(err) {
		result = toolcall.Auth.Errorf("%v", err).Result()
	} else if err != nil {
		return nil, internalError(err)
	}
	return present(result), nil
}

var callID = regexp.MustCompile(`^call_\w+$`)

func (s *server) call(ctx context.Context, key *catalog.Key, name string, arguments json.RawMessage) (*toolcall.Result, error) {
	if refusal := agentloop.Misplaced(name, arguments); refusal != nil {
		return refusal.Result(), nil
	}
	name, arguments = agentloop.Unwrap(name, arguments)
	if name == agentloop.SearchTools.Name {
		if err := key.Require(catalog.MaySelect); err != nil {
			return nil, err
		}
		result, _, err := agentloop.Search(ctx, s.Services, key, arguments, true)
		return result, err
	}
	if err := key.Require(catalog.MayCall); err != nil {
		return nil, err
	}
	if callID.MatchString(name) {
		if result, err := s.Calls.Find(ctx, key, name); !catalog.NotFound.Is(err) {
			return result, err
		}
	}
	return s.Call(ctx, key, &toolcall.Request{Tool: name, Arguments: arguments, ServerOnly: true})
}

// present returns a result as its text, then its notes, then its other content.
func present(r *toolcall.Result) *mcp.CallToolResult {
	text, notes := r.Content, r.Notes
	if !r.Status.Final() {
		text = strings.TrimSpace(fmt.Sprintf("%s Its status is %s. Do not repeat it: to collect the result later, use %s with the name %q.",
			text, r.Status, agentloop.CallTool.Name, r.ID))
	}
	var others mcp.CallToolResult
	if r.Blocks != nil && others.UnmarshalJSON(fmt.Appendf(nil, `{"content":%s}`, r.Blocks)) != nil {
		notes = append(notes, "Content of an unknown kind was left out.")
	}
	out := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: r.Status == toolcall.Failed}
	for _, note := range notes {
		out.Content = append(out.Content, &mcp.TextContent{Text: note})
	}
	out.Content = append(out.Content, others.Content...)
	// Some clients show a model only the structured content, so it must be all that there is to say.
	if len(out.Content) == 1 && strings.HasPrefix(text, "{") && json.Valid([]byte(text)) {
		out.StructuredContent = json.RawMessage(text)
	}
	return out
}
