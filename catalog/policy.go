package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"toolcrib/catalog/rule"
)

// A Policy is what admins decide about a tool, or about all of a source's. It covers every
// version, and no import changes it.
type Policy struct {
	Enabled  *bool  `json:"enabled,omitempty" doc:"A tool is served unless its policy or its source's says false."`
	Effect   Effect `json:"effect,omitempty" enum:"read,write,destructive" doc:"Overrides the effect of every version."`
	Approval string `json:"approval,omitempty" enum:"always,never" doc:"By default, destructive tools wait for a person."`

	Bind  map[string]string `json:"bind,omitempty" doc:"Arguments that the server sets, and the model never sees: each from key.NAME or context.NAME."`
	Rules []Rule            `json:"rules,omitempty"`

	Quota      *Quota `json:"quota,omitempty"`
	MaxPerTurn int    `json:"max_per_turn,omitzero" minimum:"0" doc:"Calls in one turn of a run."`
	MaxPerRun  int    `json:"max_per_run,omitzero" minimum:"0"`

	TimeoutSeconds  float64 `json:"timeout_seconds,omitzero" minimum:"0" maximum:"3600" doc:"For all attempts together; 30 by default."`
	Attempts        int     `json:"attempts,omitzero" minimum:"0" maximum:"10" doc:"For reads and idempotent tools; 3 by default."`
	BreakerFailures int     `json:"breaker_failures,omitzero" minimum:"0" doc:"Outages in a row that stop calls for 30 seconds; 5 by default."`

	MaxResultBytes int      `json:"max_result_bytes,omitzero" minimum:"0" doc:"What the model is given of a result."`
	Redact         []string `json:"redact,omitempty" doc:"Keys to redact from results, besides those that look secret."`
	Reveal         []string `json:"reveal,omitempty" doc:"Keys not to redact, though they look secret."`
}

// A Rule is a condition that a call must meet.
type Rule struct {
	Kind    string `json:"kind,omitempty" enum:"auth,business_rule" doc:"auth, the default, is about who may; business_rule about what makes sense."`
	Require string `json:"require" doc:"CEL over args, key, context and now."`
	Message string `json:"message,omitempty" doc:"What the model is told if it does not hold."`
}

// A Quota allows a number of calls in each fixed period, across all servers.
type Quota struct {
	Calls   int  `json:"calls" minimum:"1"`
	Seconds int  `json:"seconds" minimum:"1" maximum:"31622400"`
	PerKey  bool `json:"per_key,omitzero" doc:"Count each key's calls apart."`
}

// On reports whether the policy leaves its tool or source enabled.
func (p *Policy) On() bool { return p.Enabled == nil || *p.Enabled }

var boundTo = regexp.MustCompile(`^(key|context)\.[^.]+$`)

func (p *Policy) check() error {
	switch {
	case !slices.Contains([]string{"", "always", "never"}, p.Approval):
		return FieldErrorf("policy.approval", `write "always" or "never"`)
	case p.TimeoutSeconds < 0 || p.TimeoutSeconds > 3600:
		return FieldErrorf("policy.timeout_seconds", "give at most 3600, and no less than 0")
	case p.Attempts < 0 || p.Attempts > 10:
		return FieldErrorf("policy.attempts", "give 1 to 10")
	case min(p.MaxPerTurn, p.MaxPerRun, p.BreakerFailures, p.MaxResultBytes) < 0:
		return FieldErrorf("policy", "a limit cannot be negative")
	}
	for name, source := range p.Bind {
		if !boundTo.MatchString(source) {
			return FieldErrorf("policy.bind."+name, "write key.NAME or context.NAME")
		}
	}
	for i, r := range p.Rules {
		if !slices.Contains([]string{"", "auth", "business_rule"}, r.Kind) {
			return FieldErrorf(fmt.Sprintf("policy.rules[%d].kind", i), `write "auth" or "business_rule"`)
		}
		if err := rule.Check(r.Require); err != nil {
			return FieldErrorf(fmt.Sprintf("policy.rules[%d].require", i), "%v", err)
		}
	}
	if q := p.Quota; q != nil && (min(q.Calls, q.Seconds) < 1 || q.Seconds > 366*24*3600) {
		return FieldErrorf("policy.quota", "give calls and seconds of 1 or more, over a year at most")
	}
	return cmp.Or(p.Effect, Read).check("policy.effect")
}

// checkFor refuses to bind what none of the tools takes: that is a typo, which would leave the real
// argument to the model.
func (p *Policy) checkFor(tools ...*Tool) error {
	for name := range p.Bind {
		if !slices.ContainsFunc(tools, func(t *Tool) bool { return t.Current.takes(name) }) {
			return FieldErrorf("policy.bind."+name, "there is no such parameter")
		}
	}
	return nil
}

// Policy returns a tool's policy laid over its source's. The rules and redactions of both apply.
// Quotas are left as the tool's, since each counts apart.
func (s *Snapshot) Policy(t *Tool) Policy {
	p, under := t.Policy, &s.sources.rows[t.Source].Policy
	if under.Approval == "always" || p.Approval == "" {
		p.Approval = under.Approval
	}
	p.MaxPerTurn, p.MaxPerRun = cmp.Or(p.MaxPerTurn, under.MaxPerTurn), cmp.Or(p.MaxPerRun, under.MaxPerRun)
	p.TimeoutSeconds, p.Attempts = cmp.Or(p.TimeoutSeconds, under.TimeoutSeconds), cmp.Or(p.Attempts, under.Attempts)
	p.BreakerFailures, p.MaxResultBytes = cmp.Or(p.BreakerFailures, under.BreakerFailures), cmp.Or(p.MaxResultBytes, under.MaxResultBytes)
	p.Rules, p.Redact, p.Reveal = slices.Concat(under.Rules, p.Rules), slices.Concat(under.Redact, p.Redact), slices.Concat(under.Reveal, p.Reveal)
	p.Reveal = slices.DeleteFunc(p.Reveal, func(key string) bool { return slices.Contains(p.Redact, key) })
	if len(under.Bind) > 0 {
		p.Bind = maps.Clone(under.Bind)
		maps.Copy(p.Bind, t.Policy.Bind)
	}
	return p
}

// Bound returns, in order, the names of the arguments that policies bind for a tool.
func (s *Snapshot) Bound(t *Tool) []string { return slices.Sorted(maps.Keys(s.Policy(t).Bind)) }

// NeedsApproval reports whether a call with this effect waits for a person. A rule that asks for
// approval wins over one that waives it.
func (sc Scope) NeedsApproval(p *Policy, effect Effect) bool {
	if p.Approval == "always" || sc.own.Approval == "writes" && effect != Read {
		return true
	}
	return effect == Destructive && p.Approval != "never" && sc.own.Approval != "never"
}
