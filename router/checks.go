package router

import (
	"context"

	"toolcrib/catalog"
)

// A CheckResult is how a saved check fares.
type CheckResult struct {
	catalog.Check
	Passed bool   `json:"passed"`
	Reason string `json:"reason"`
}

// RunCheck runs a check on the catalog as it is.
func (r *Router) RunCheck(ctx context.Context, check *catalog.Check) (CheckResult, error) {
	return r.index.Load().runCheck(ctx, check)
}

func (ix *index) runCheck(ctx context.Context, check *catalog.Check) (CheckResult, error) {
	req := Request{Query: check.Query, K: check.K, Toolset: check.Toolset, Why: []string{check.Tool}}
	switch s, err := ix.selectTools(ctx, catalog.ServerKey, req); {
	case catalog.Invalid.Is(err): // its toolset may have gone
		return CheckResult{Check: *check, Reason: err.Error()}, nil
	case err != nil:
		return CheckResult{}, err
	case s.Degraded:
		return CheckResult{Check: *check, Reason: "the encoder or the vector search is down"}, nil
	default:
		return CheckResult{*check, s.Why[0].Selected, s.Why[0].Reason}, nil
	}
}

// Passes implements [catalog.Prepared].
func (ix *index) Passes(ctx context.Context, checks []*catalog.Check) ([]bool, error) {
	passes := make([]bool, len(checks))
	for i, check := range checks {
		result, err := ix.runCheck(ctx, check)
		if err != nil {
			return nil, err
		}
		passes[i] = result.Passed
	}
	return passes, nil
}
