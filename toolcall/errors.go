package toolcall

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"toolcrib/catalog/schema"
)

// A Category is why a call failed.
type Category string

// The categories.
const (
	Schema         Category = "schema"
	Auth           Category = "auth"
	Sandbox        Category = "sandbox"
	Transient      Category = "transient"
	Timeout        Category = "timeout"
	BusinessRule   Category = "business_rule"
	LoopDetected   Category = "loop_detected"
	UnknownTool    Category = "unknown_tool"
	NotFound       Category = "not_found"
	Limit          Category = "limit"
	Denied         Category = "denied"
	Upstream       Category = "upstream"
	OutcomeUnknown Category = "outcome_unknown"
	Internal       Category = "internal"
)

// An Error is a failure or refusal that a model can act on.
type Error struct {
	Category  Category       `json:"category" enum:"schema,auth,sandbox,transient,timeout,business_rule,loop_detected,unknown_tool,not_found,limit,denied,upstream,outcome_unknown,internal"`
	Message   string         `json:"message"`
	Retryable bool           `json:"retryable" doc:"Another try can succeed, once the advice is followed."`
	Advice    string         `json:"advice" doc:"What to do instead."`
	Faults    []schema.Fault `json:"faults,omitempty" doc:"The first few arguments at fault."`
	Status    int            `json:"upstream_status,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Result returns the result of a call that fails so.
func (e *Error) Result() *Result {
	return &Result{Status: Failed, Error: e, Content: fmt.Sprintf("Error (%s): %s. %s", e.Category, strings.TrimRight(e.Message, ".?"), e.Advice)}
}

// ToolsOwn reports whether the tool itself is failing, whatever it is asked.
func (e *Error) ToolsOwn() bool {
	return slices.Contains([]Category{Transient, Timeout, OutcomeUnknown, Internal}, e.Category) || e.Category == Upstream && e.Advice != readReason
}

// MayBeDone reports whether the call may have had its effect all the same.
func (e *Error) MayBeDone() bool {
	return e.Category == OutcomeUnknown || e.Category == Upstream && e.Status >= http.StatusInternalServerError
}

const (
	readReason = "Read the service's reason. Call it again only with other arguments, or ask the user."
	tryLater   = "Try again later, or go on without this tool."
	goOn       = "Do not call it again this way: go on without it, and tell the user."
	mendThem   = "Correct the arguments and call it again, or ask the user for what is missing."
)

var advice = map[Category]string{
	Schema: mendThem, BusinessRule: mendThem, Transient: tryLater, Timeout: tryLater,
	UnknownTool:    "Call one of the tools that you have, or go on without it.",
	NotFound:       "Check the names and ids that you gave, or ask the user.",
	LoopDetected:   "Use the results that you have, or try something else.",
	OutcomeUnknown: "It may have been done, so do not call it again: check with a tool that reads, or tell the user.",
}

// Errorf returns an [Error] of this category, with its usual advice.
func (c Category) Errorf(format string, args ...any) *Error {
	e := &Error{Category: c, Message: fmt.Sprintf(format, args...), Advice: cmp.Or(advice[c], goOn)}
	e.Retryable = e.Advice == mendThem || e.Advice == tryLater
	return e
}

func (e *Error) later() *Error {
	e.Retryable, e.Advice = true, tryLater
	return e
}
