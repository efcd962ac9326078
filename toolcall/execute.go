package toolcall

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v7"

	"toolcrib/catalog"
	"toolcrib/toolcall/executor"
)

// executor returns nil for a tool that the client runs.
func (c *call) executor() executor.Executor {
	switch {
	case c.source.ClientRuns(c.version):
		return nil
	case c.source.Kind == catalog.MCPSource:
		return c.MCP
	case c.source.Kind == catalog.BuiltinSource:
		return c.Builtin
	}
	return c.HTTP
}

func (c *call) timeout() time.Duration {
	return time.Duration(cmp.Or(c.policy.TimeoutSeconds, 30) * float64(time.Second))
}

func (c *call) work() (*executor.Call, error) {
	work := &executor.Call{Tool: c.tool, Version: c.version, Source: c.source, Arguments: c.FinalArguments, MaxBytes: c.MaxReplyBytes}
	if c.effect != catalog.Read {
		work.IdempotencyKey = c.UpstreamKey
	}
	var err error
	if work.Credential, err = c.snapshot.Credential(c.source, c.source.Origin(c.version.HTTP)); err != nil {
		return nil, Internal.Errorf("the source's credential cannot be read: %v", err)
	}
	if work.Credential != nil {
		c.secrets = append(c.secrets, work.Credential.Secret)
	}
	return work, nil
}

func (c *call) describe(ctx context.Context) error {
	c.Result.Arguments = c.FinalArguments
	if c.executor() != nil {
		work, err := c.work()
		if err == nil {
			c.Result.Request, err = c.executor().Describe(ctx, work)
		}
		if f, ok := errors.AsType[*executor.Failure](err); ok {
			return c.explain(ctx, f)
		} else if err != nil {
			return err
		}
	}
	if c.Result.Content = "The call is valid, and was not made."; c.needsApproval() {
		c.Result.Notes = []string{"It would wait for approval."}
	}
	return nil
}

// execute records the call if it could do harm twice, runs it, and cleans its result.
func (c *call) execute(ctx context.Context) error {
	work, err := c.work()
	if err != nil {
		return err
	}
	report, err := c.passBreaker()
	if err != nil {
		return err
	}
	verdict := errNoVerdict
	defer func() { report(verdict) }()

	// A write that has begun is seen through if the caller leaves, so that a repeat finds its result.
	if c.effect != catalog.Read && c.Run == nil || c.Request.IdempotencyKey != "" || c.Approver != "" {
		ctx = context.WithoutCancel(ctx)
	}
	if c.effect != catalog.Read || c.stored != "" || c.Request.IdempotencyKey != "" {
		err = c.begin(ctx)
	} else if spend := c.allowances(); len(spend) > 0 {
		err = c.refusalFor(c.Storage.SaveCall(ctx, nil, "", spend))
	}
	if err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(ctx, c.timeout())
	defer cancel()
	c.Result.Status = ""
	reply, failure := c.attempt(ctx, work)
	if failure == nil {
		verdict = nil
		c.clean(reply, true)
		return nil
	}
	if outage(failure) && !errors.Is(ctx.Err(), context.Canceled) {
		verdict = failure
	} else if failure.Kind == executor.Answered {
		verdict = nil
	}
	if failure.Reply != nil {
		c.clean(failure.Reply, false)
	}
	return c.explain(ctx, failure)
}

// begin records that the call is being made. Whoever takes over its run from then on finds that
// record; if someone already has, the call is theirs to make or not.
func (c *call) begin(ctx context.Context) error {
	const margin = 10 * time.Second
	if err := c.save(ctx, Running, c.timeout()+margin, c.allowances()); err != nil {
		return err
	}
	if err := c.Run.held(ctx); err != nil {
		return errors.Join(err, c.Storage.ReleaseCall(ctx, c.Result.ID))
	}
	return nil
}

// attempt tries a call that can be repeated again, while its failure may pass and time remains.
func (c *call) attempt(ctx context.Context, work *executor.Call) (*executor.Reply, *executor.Failure) {
	delays := backoff.ExponentialBackOff{InitialInterval: 500 * time.Millisecond, RandomizationFactor: 0.5, Multiplier: 2, MaxInterval: time.Minute}
	for {
		c.attempts++
		reply, err := c.executor().Execute(ctx, work)
		if err == nil {
			return reply, nil
		}
		failure, ok := errors.AsType[*executor.Failure](err)
		if !ok {
			failure = &executor.Failure{Kind: executor.Interrupted, Message: err.Error()}
		}
		c.unsure = c.unsure || unanswered(failure) && c.effect != catalog.Read

		delay := max(delays.NextBackOff(), failure.RetryAfter)
		deadline, _ := ctx.Deadline()
		if !passing(failure) || !c.version.Repeatable(c.effect) || c.attempts >= cmp.Or(c.policy.Attempts, 3) || time.Until(deadline) < delay {
			return nil, failure
		}
		select {
		case <-ctx.Done():
			return nil, failure
		case <-time.After(delay):
		}
	}
}
