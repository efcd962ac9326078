package model

import (
	"strings"

	"toolcrib/catalog/schema/tree"
)

// A chatStream assembles the chunks of a chat completion.
type chatStream struct {
	fragments
	onText         func(string)
	message, usage *tree.Node
	reason         string
	calls          []*tree.Node
	byIndex, byID  map[string]*tree.Node
}

func newChatStream(onText func(string)) *chatStream {
	return &chatStream{
		fragments: fragments{}, onText: onText, message: tree.NewObject(), usage: tree.NewObject(),
		byIndex: map[string]*tree.Node{}, byID: map[string]*tree.Node{},
	}
}

func (s *chatStream) add(chunk *tree.Node) (bool, error) {
	if usage := chunk.Get("usage"); usage.Is(tree.Object) {
		s.usage = usage
	}
	choice := firstChoice(chunk)
	if reason := choice.Get("finish_reason").Str(); reason != "" && endOf(s.reason) == Done {
		s.reason = reason
	}
	for _, m := range choice.Get("delta").Fields() {
		switch {
		case m.Value.Is(tree.Null):
		case m.Key == "tool_calls":
			for _, delta := range m.Value.List() {
				s.addCall(delta)
			}
		case m.Key == "content":
			text := textOf(m.Value)
			s.extend(s.message, m.Key, text)
			s.onText(text)
		case m.Value.Is(tree.String) && (m.Key == "refusal" || strings.HasPrefix(m.Key, "reasoning")):
			s.extend(s.message, m.Key, m.Value.Text)
		case m.Value.Is(tree.Array):
			list := s.message.Ensure(m.Key, tree.Array)
			list.Items = append(list.Items, m.Value.Items...)
		default:
			s.message.Set(m.Key, m.Value)
		}
	}
	return false, nil // usage may follow the reason
}

func (s *chatStream) addCall(delta *tree.Node) {
	id, index := delta.Get("id").Str(), literal(delta.Get("index"))
	name, arguments := delta.Get("function").Get("name").Str(), literal(delta.Get("function").Get("arguments"))
	call := s.continued(id, index)
	// Without ids or indexes to tell calls apart, a name and a new object after a whole one begin the next.
	if call == nil || name != "" && startsAnother(call.Get("function"), name, arguments) {
		if id == "" && name == "" && arguments == "" {
			return
		}
		call = tree.NewObject()
		s.calls = append(s.calls, call)
	}
	s.byID[id], s.byIndex[index] = call, call
	function := call.Ensure("function", tree.Object)
	if name != "" {
		function.Set("name", tree.NewString(name))
	}
	s.extend(function, "arguments", arguments)
	for _, m := range delta.Fields() {
		if m.Key != "function" && literal(m.Value) != "" {
			call.Set(m.Key, m.Value)
		}
	}
}

// continued returns the call that a delta's id or index points at, if any.
func (s *chatStream) continued(id, index string) *tree.Node {
	switch call := s.byIndex[index]; {
	case len(s.calls) == 0:
		return nil
	case index != "" && (call == nil || id == "" || call.Get("id").Str() == id):
		return call
	case id != "":
		return s.byID[id]
	}
	return s.calls[len(s.calls)-1]
}

func startsAnother(function *tree.Node, name, arguments string) bool {
	if known := function.Get("name").Str(); known != "" && known != name {
		return true
	}
	return strings.HasPrefix(arguments, "{") && isObject(function.Get("arguments").Str())
}

func (s *chatStream) reply() *tree.Node {
	if s.reason == "" {
		return nil
	}
	s.message.Set("tool_calls", tree.NewArray(s.calls...))
	choice := tree.NewObject().Add("message", s.message).Add("finish_reason", tree.NewString(s.reason))
	return tree.NewObject().Add("choices", tree.NewArray(choice)).Add("usage", s.usage)
}
