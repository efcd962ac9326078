package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// ParseMessages reads a conversation in the form of OpenAI's chat API or Anthropic's. It refuses
// calls without results, and content that a [Message] cannot hold, such as images.
func ParseMessages(raw []json.RawMessage) (system string, messages []Message, err error) {
	var c conversation
	for i, data := range raw {
		c.index = i
		if err := c.add(data); err != nil {
			return "", nil, fmt.Errorf("messages[%d]: %w", i, err)
		}
	}
	if err := c.answered(); err != nil {
		return "", nil, err
	}
	return strings.Join(c.system, "\n\n"), c.messages, nil
}

type conversation struct {
	system   []string
	messages []Message

	index, asker int            // of the message being read, and of the last with calls
	waiting      map[string]int // for each unanswered call, its result's place in messages
}

func (c *conversation) add(data []byte) error {
	n, err := tree.Parse(data, replyLimits)
	if err != nil {
		return err
	}
	role := n.Get("role").Str()
	var allowed []string
	switch role {
	case "system", "developer", "tool":
	case "user":
		allowed = []string{"tool_result"}
	case "assistant":
		allowed = []string{"tool_use", "thinking", "redacted_thinking"}
	default:
		return fmt.Errorf("role must be system, developer, user, assistant or tool, not %.40q", role)
	}
	text, blocks, err := splitContent(n.Get("content"), allowed...)
	if err != nil {
		return err
	}
	switch role {
	case "tool":
		return c.addResult(Message{CallID: n.Get("tool_call_id").Str(), Text: text})
	case "user":
		return c.addUser(text, blocks)
	case "assistant":
		return c.addAssistant(n, text, blocks)
	}
	c.system = append(c.system, text)
	return nil
}

// splitContent returns the text of content, and its blocks of the allowed other types.
func splitContent(content *tree.Node, allowed ...string) (string, []*tree.Node, error) {
	if content.Is(tree.String) || content.Is(tree.Null) {
		return content.Str(), nil, nil
	}
	if !content.Is(tree.Array) {
		return "", nil, errors.New("content must be text or a list of blocks")
	}
	var texts []string
	var blocks []*tree.Node
	for i, block := range content.Items {
		switch kind := block.Get("type").Str(); {
		case kind == "text" && block.Get("text").Is(tree.String):
			texts = append(texts, block.Get("text").Text)
		case slices.Contains(allowed, kind):
			blocks = append(blocks, block)
		default:
			return "", nil, fmt.Errorf("content[%d] of type %.40q cannot be passed on; only text, calls and results can", i, kind)
		}
	}
	return strings.Join(texts, "\n\n"), blocks, nil
}

func (c *conversation) addUser(text string, results []*tree.Node) error {
	for _, block := range results {
		output, _, err := splitContent(block.Get("content"))
		if err != nil {
			return fmt.Errorf("in a tool_result: %w", err)
		}
		if err := c.addResult(Message{CallID: block.Get("tool_use_id").Str(), Text: output, Failed: block.Get("is_error").True()}); err != nil {
			return err
		}
	}
	if strings.TrimSpace(text) != "" {
		c.messages = append(c.messages, Message{Role: User, Text: text})
	} else if len(results) == 0 {
		return errors.New("content is empty")
	}
	return c.answered()
}

// addAssistant leaves out thinking blocks: they are bound to the prompt and tools they were made
// with, so a provider would refuse them in a run.
func (c *conversation) addAssistant(n *tree.Node, text string, blocks []*tree.Node) error {
	if err := c.answered(); err != nil {
		return err
	}
	for _, key := range []string{"function_call", "audio"} {
		if !n.Get(key).Is(tree.Null) {
			return fmt.Errorf("%s cannot be passed on; only text and tool_calls can", key)
		}
	}
	m := Message{Role: Assistant, Text: text + n.Get("refusal").Str()}
	calls := n.Get("tool_calls")
	if !calls.Is(tree.Array) && !calls.Is(tree.Null) {
		return errors.New("tool_calls must be a list")
	}
	for _, call := range calls.List() {
		function := call.Get("function")
		m.Calls = append(m.Calls, Call{call.Get("id").Str(), function.Get("name").Str(), argumentsOf(function.Get("arguments"))})
	}
	for _, block := range blocks {
		if block.Get("type").Str() == "tool_use" {
			m.Calls = append(m.Calls, Call{block.Get("id").Str(), block.Get("name").Str(), argumentsOf(block.Get("input"))})
		}
	}
	c.messages, c.asker, c.waiting = append(c.messages, m), c.index, map[string]int{}
	for i, call := range m.Calls {
		if _, taken := c.waiting[call.ID]; taken || call.ID == "" || call.Name == "" {
			return fmt.Errorf("call %d needs a name and an id of its own", i)
		}
		c.waiting[call.ID] = len(c.messages)
		c.messages = append(c.messages, Message{CallID: call.ID})
	}
	return nil
}

func (c *conversation) addResult(m Message) error {
	place, ok := c.waiting[m.CallID]
	if !ok {
		return fmt.Errorf("no call with the id %.80q is waiting for a result", m.CallID)
	}
	delete(c.waiting, m.CallID)
	m.Role = Tool
	c.messages[place] = m
	return nil
}

func (c *conversation) answered() error {
	if len(c.waiting) == 0 {
		return nil
	}
	first := slices.IndexFunc(c.messages, func(m Message) bool { return m.Role == "" })
	return fmt.Errorf("the call %.80q of messages[%d] has no result", c.messages[first].CallID, c.asker)
}
