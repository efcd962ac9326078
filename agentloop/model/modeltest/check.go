package modeltest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// A conversation is a request, whatever its API.
type conversation struct {
	Request
	model     string
	entries   []entry
	turns     int    // the assistant's
	prefix    string // Anthropic: the digest that binds the next thinking block
	hideUsage bool   // chat: a stream has usage only on request
}

// An entry is a message, a whole assistant turn, or one tool result.
type entry struct {
	role     string // system, developer, user, assistant or tool
	text     string
	calls    []string // ids
	answers  string   // the id of a result's call
	reasoned bool     // it carries its turn's reasoning
	unsigned bool     // chat: its calls carry no signature
}

func (c *conversation) add(e entry) {
	c.entries = append(c.entries, e)
	switch e.role {
	case "system", "developer":
		c.System = strings.TrimPrefix(c.System+"\n"+e.text, "\n")
	case "user":
		c.LastUser = e.text
	case "assistant":
		c.turns++
	case "tool":
		c.Results = append(c.Results, e.text)
	}
}

// check applies the rules that the APIs share.
func (c *conversation) check(scripted func(turn int) Reply) error {
	if c.model == "" || len(c.entries) == 0 {
		return errors.New("a model and at least one message are required")
	}
	var open []string
	turn := 0
	for _, e := range c.entries {
		if e.role != "tool" && len(open) > 0 {
			break
		}
		switch e.role {
		case "tool":
			i := slices.Index(open, e.answers)
			if i < 0 {
				return fmt.Errorf("the result for %q has no call", e.answers)
			}
			if blank(e.text) {
				return fmt.Errorf("the result for %q is empty", e.answers)
			}
			open = slices.Delete(open, i, i+1)
		case "assistant":
			if err := e.checkState(scripted(turn)); err != nil {
				return fmt.Errorf("assistant turn %d: %w", turn, err)
			}
			open = slices.Clone(e.calls)
			turn++
		case "system", "developer", "user":
			if blank(e.text) {
				return fmt.Errorf("a %s message is empty", e.role)
			}
		default:
			return fmt.Errorf("unknown role %q", e.role)
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("the call %q is unanswered", open[0])
	}
	return nil
}

// checkState demands the reasoning state of a turn, unless it is text that the client wrote.
func (e entry) checkState(scripted Reply) error {
	if !e.reasoned && (len(e.calls) > 0 || e.text == scripted.Text) {
		return errors.New("its reasoning did not come back")
	}
	if e.unsigned && len(scripted.Calls) > 0 { // else the client found the calls in the text
		return errors.New("its thought_signature did not come back")
	}
	return nil
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }

// textOf returns the text of content, which is a string or a list of blocks.
func textOf(content *tree.Node) (string, error) {
	parts := []string{content.Str()}
	for _, block := range content.List() {
		if strings.HasSuffix(block.Get("type").Str(), "text") && blank(block.Get("text").Str()) {
			return "", errors.New("a text block is empty")
		}
		parts = append(parts, block.Get("text").Str())
	}
	return strings.Join(parts, ""), nil
}

var (
	legalName     = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	legalProperty = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)
)

// declare checks and records a tool.
func (c *conversation) declare(name string, maxName int, parameters *tree.Node) error {
	if !legalName.MatchString(name) || len(name) > maxName {
		return fmt.Errorf("illegal tool name %q", name)
	}
	if slices.Contains(c.Tools, name) {
		return fmt.Errorf("the tool %s is declared twice", name)
	}
	c.Tools = append(c.Tools, name)
	if parameters.Get("type").Str() != "object" {
		return fmt.Errorf("tool %s: the schema's root must have the type object", name)
	}
	for _, key := range []string{"oneOf", "anyOf", "allOf", "enum", "const", "not"} {
		if parameters.Get(key) != nil {
			return fmt.Errorf("tool %s: the schema has %s at its root", name, key)
		}
	}
	return checkSchema(parameters, name)
}

func checkSchema(s *tree.Node, path string) error {
	if s.Get("type").Has("array") && !s.Get("items").Is(tree.Object) {
		return fmt.Errorf("tool %s: an array has no items", path)
	}
	for _, keyword := range s.Fields() {
		var children []tree.Member
		switch keyword.Key {
		case "properties", "patternProperties", "$defs", "definitions":
			children = keyword.Value.Fields()
		case "items", "additionalProperties", "not", "if", "then", "else":
			children = []tree.Member{keyword}
		case "anyOf", "oneOf", "allOf", "prefixItems":
			for _, sub := range keyword.Value.List() {
				children = append(children, tree.Member{Key: keyword.Key, Value: sub})
			}
		}
		for _, child := range children {
			if keyword.Key == "properties" && !legalProperty.MatchString(child.Key) {
				return fmt.Errorf("tool %s: illegal property name %q", path, child.Key)
			}
			if err := checkSchema(child.Value, path+"/"+child.Key); err != nil {
				return err
			}
		}
	}
	return nil
}

func isObject(text string) bool {
	v, err := tree.Parse([]byte(text), tree.Unlimited)
	return err == nil && v.Is(tree.Object)
}
