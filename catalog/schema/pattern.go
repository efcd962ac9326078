package schema

import (
	"regexp"

	"github.com/dlclark/regexp2/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// deepStack lets a group repeat over a megabyte, as in the usual pattern for base64.
var deepStack = regexp2.OptionMaxBacktrackingStackSize(1 << 21)

// otherDialect finds \A, \z, \p{L} and [:alpha:], which lax ECMAScript reads as plain letters.
var otherDialect = regexp.MustCompile(`(^|[^\\])(\\\\)*\\([AZz]|[pP]\{)|\[:[a-z]+:\]`)

// compilePattern reads an ECMAScript pattern: in Unicode mode, as JSON Schema asks, or else in
// the laxer mode that allows escapes such as \_. What that mode would misread is read as Perl's.
func compilePattern(expr string) (*regexp2.Regexp, error) {
	if re, err := regexp2.Compile(expr, regexp2.ECMAScript|regexp2.Unicode, deepStack); err == nil {
		return re, nil
	}
	re, err := regexp2.Compile(expr, regexp2.ECMAScript, deepStack)
	if err == nil && otherDialect.MatchString(expr) {
		return regexp2.Compile(expr, regexp2.RE2, deepStack)
	}
	return re, err
}

func (e *engine) pattern(expr string) (jsonschema.Regexp, error) {
	re, err := compilePattern(expr)
	if err != nil { // a stored schema must compile, and may have any lax pattern
		if re, err = regexp2.Compile(expr, regexp2.ECMAScript); err != nil {
			return nil, err
		}
	}
	re.MatchTimeout = timeLimit
	return &timedPattern{re, e}, nil
}

type timedPattern struct {
	*regexp2.Regexp
	engine *engine
}

func (p *timedPattern) MatchString(s string) bool {
	p.engine.checkClock()
	ok, err := p.Regexp.MatchString(s)
	if err != nil {
		panic(outOfTime{}) // to answer false would satisfy a "not"
	}
	return ok
}
