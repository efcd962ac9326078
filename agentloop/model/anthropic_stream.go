package model

import (
	"errors"

	"toolcrib/catalog/schema/tree"
)

// An anthropicStream assembles the events of a message.
type anthropicStream struct {
	fragments
	onText                  func(string)
	message, content, usage *tree.Node
	blocks                  map[int]*tree.Node
	stopped                 bool
}

func newAnthropicStream(onText func(string)) *anthropicStream {
	return &anthropicStream{
		fragments: fragments{}, onText: onText, blocks: map[int]*tree.Node{},
		message: tree.NewObject(), content: tree.NewArray(), usage: tree.NewObject(),
	}
}

func (s *anthropicStream) add(event *tree.Node) (bool, error) {
	index := count(event.Get("index"))
	switch event.Get("type").Str() {
	case "message_start":
		update(s.usage, event.Get("message").Get("usage"))
	case "content_block_start":
		block := event.Ensure("content_block", tree.Object)
		s.blocks[index], s.content.Items = block, append(s.content.Items, block)
		s.onText(block.Get("text").Str())
	case "content_block_delta":
		if s.blocks[index] == nil {
			return false, errors.New("the stream continues a block that it did not start")
		}
		s.addDelta(s.blocks[index], event.Get("delta"))
	case "message_delta":
		update(s.message, event.Get("delta"))
		update(s.usage, event.Get("usage"))
	case "message_stop":
		s.stopped = true
	}
	return s.stopped, nil
}

func (s *anthropicStream) addDelta(block, delta *tree.Node) {
	switch delta.Get("type").Str() {
	case "text_delta":
		s.extend(block, "text", delta.Get("text").Str())
		s.onText(delta.Get("text").Str())
	case "thinking_delta":
		s.extend(block, "thinking", delta.Get("thinking").Str())
	case "signature_delta":
		s.extend(block, "signature", delta.Get("signature").Str())
	case "input_json_delta":
		if piece := delta.Get("partial_json").Str(); piece != "" {
			s.extend(block, "input", piece)
		}
	case "citations_delta":
		citations := block.Ensure("citations", tree.Array)
		citations.Items = append(citations.Items, delta.Ensure("citation", tree.Object))
	}
}

func (s *anthropicStream) reply() *tree.Node {
	if !s.stopped {
		return nil
	}
	for _, block := range s.content.Items {
		// A call's input stays as it was written, for the caller to judge.
		if input := block.Get("input"); input.Is(tree.String) && block.Get("type").Str() != "tool_use" {
			block.Set("input", objectOf(input.Text))
		}
	}
	s.message.Set("content", s.content)
	s.message.Set("usage", s.usage)
	return s.message
}

// update sets the members of object that changes has a value for.
func update(object, changes *tree.Node) {
	for _, m := range changes.Fields() {
		if !m.Value.Is(tree.Null) {
			object.Set(m.Key, m.Value)
		}
	}
}
