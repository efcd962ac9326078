package agentloop

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"slices"

	"toolcrib/catalog"
	"toolcrib/toolcall"
)

// A guard holds what a run's earlier calls forbid its later ones. It is worked out from the steps.
type guard struct {
	options *Options

	turn          int
	inTurn, inRun map[string]int  // admitted calls, by tool
	made          map[string]bool // the fingerprints of this turn's admitted calls
	unknown       map[string]bool // and of the run's calls whose outcome is unknown
	failures      map[string]int  // in a row, by tool
	badTurns      int             // with a malformed call
	badTurn       bool
	tainted       bool

	history []outcome
	repeats map[string]repeat // by fingerprint
	looping map[string]int    // by fingerprint: the turn whose results warn the model of the call
	looped  bool              // it has made one of those again
}

// An outcome is a call with its result.
type outcome struct {
	fingerprint string
	result      [sha256.Size]byte
}

type repeat struct {
	outcome
	times int
}

func newGuard(o *Options) guard {
	return guard{
		options: o, inRun: map[string]int{}, unknown: map[string]bool{}, failures: map[string]int{},
		repeats: map[string]repeat{}, looping: map[string]int{},
	}
}

func (g *guard) newTurn() {
	g.turn++
	g.inTurn, g.made, g.badTurn = map[string]int{}, map[string]bool{}, false
}

func (g *guard) count(e *entry) {
	g.inTurn[e.Tool]++
	g.inRun[e.Tool]++
	g.made[e.Fingerprint] = true
}

// refuse returns why a call may not be made, given how many to its tool are under way.
func (g *guard) refuse(tool string, p *catalog.Policy, fingerprint string, writes bool, underWay int) *toolcall.Error {
	switch warned, ok := g.looping[fingerprint]; {
	case ok && warned < g.turn:
		return toolcall.LoopDetected.Errorf("this call has already been repeated with the same result")
	case writes && g.unknown[fingerprint]:
		return toolcall.Limit.Errorf("this call was made before and may have been done, so it is not made again")
	case g.failures[tool] >= g.options.ToolFailures:
		return toolcall.Limit.Errorf("%s is unavailable for the rest of this run", tool)
	case p.MaxPerRun > 0 && g.inRun[tool]+underWay >= p.MaxPerRun:
		return toolcall.Limit.Errorf("%s may be called %d times in a run", tool, p.MaxPerRun)
	case p.MaxPerTurn > 0 && g.inTurn[tool]+underWay >= p.MaxPerTurn:
		return notThisTurn("%s may be called %d times in a turn", tool, p.MaxPerTurn)
	case writes && g.made[fingerprint]:
		return notThisTurn("the same call to %s has already been made in this turn", tool)
	}
	return nil
}

func notThisTurn(format string, args ...any) *toolcall.Error {
	e := toolcall.Limit.Errorf(format, args...)
	e.Retryable, e.Advice = true, "Read the results first, and call it in a later turn if you still need to."
	return e
}

// observe takes in a result, and returns any warning to add to it.
func (g *guard) observe(e *entry) (warning string) {
	g.tainted = g.tainted || e.Result.Flagged
	switch failure := e.Result.Error; {
	case failure == nil:
		delete(g.failures, e.Tool)
	case failure.Category == toolcall.LoopDetected:
		g.looped = true
		return ""
	case failure.Category == toolcall.Schema || failure.Category == toolcall.UnknownTool:
		if !g.badTurn {
			g.badTurns, g.badTurn = g.badTurns+1, true
		}
		return ""
	case failure.Category == toolcall.Limit && failure.Retryable:
		return "" // to call again is to do as it was told
	case failure.ToolsOwn():
		if failure.MayBeDone() {
			g.unknown[e.Fingerprint] = true
		}
		if g.failures[e.Tool]++; g.failures[e.Tool] == g.options.ToolFailures {
			warning = "\nThis tool keeps failing, and is unavailable for the rest of this run. Go on without it."
		}
	}
	if loop := g.loopEndingIn(outcome{e.Fingerprint, sha256.Sum256([]byte(e.Result.Content))}); len(loop) > 0 {
		for _, o := range loop {
			g.looping[o.fingerprint] = cmp.Or(g.looping[o.fingerprint], g.turn)
		}
		return warning + "\nYou are repeating calls whose results do not change. Do not make them again, or the run will be stopped."
	}
	if e.Result.Error == nil && e.Result.Wrote {
		// The world has changed, so the same question may now have another answer.
		maps.DeleteFunc(g.looping, func(fingerprint string, _ int) bool { return fingerprint != e.Fingerprint })
	}
	return warning
}

// loopEndingIn adds an outcome to the history, and returns the calls of the loop that it completes.
// Results count, so polling that gets somewhere is no loop.
func (g *guard) loopEndingIn(o outcome) []outcome {
	if o.fingerprint == "" {
		return nil
	}
	g.history = append(g.history, o)
	r := g.repeats[o.fingerprint]
	if r.outcome != o {
		r = repeat{outcome: o}
	}
	r.times++
	g.repeats[o.fingerprint] = r

	for n, period := len(g.history), 2; r.times > 1 && period*g.options.LoopCycles <= n; period++ {
		tail, cycle := g.history[n-period*g.options.LoopCycles:], g.history[n-period:]
		if slices.Equal(tail[period:], tail[:len(tail)-period]) && slices.ContainsFunc(cycle, func(other outcome) bool { return other != o }) {
			return cycle
		}
	}
	if r.times >= g.options.LoopRepeats {
		return []outcome{o}
	}
	return nil
}
