package api

import (
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"

	"toolcrib/web/problem"
)

// limitKey holds, in a request's gin context, what to say if its body is too large.
const limitKey = "body limit"

// huma has no other way to shape its errors, and its own repeat the input, credentials included.
func init() {
	huma.NewErrorWithContext = newProblem
	huma.NewError = func(status int, message string, _ ...error) huma.StatusError { return problem.New(status, message) }
}

func newProblem(ctx huma.Context, status int, message string, causes ...error) huma.StatusError {
	if status == http.StatusRequestEntityTooLarge {
		return problem.New(status, humagin.Unwrap(ctx).GetString(limitKey))
	}
	const maxFaults = 10
	var faults []problem.Fault
	var lines []string
	for _, cause := range causes[:min(len(causes), maxFaults)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
			field := strings.TrimPrefix(detail.Location, "body.")
			faults = append(faults, problem.Fault{Field: field, Message: detail.Message})
			lines = append(lines, field+": "+detail.Message)
		}
	}
	if len(lines) > 0 {
		message = strings.Join(lines, "; ")
	}
	return problem.New(status, message, faults...)
}
