package api

import (
	"errors"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"toolcrib/web/problem"
)

// huma has no other way to shape its errors, and its own repeat the input, credentials included.
func init() {
	huma.NewErrorWithContext = newProblem
	huma.NewError = func(status int, message string, _ ...error) huma.StatusError { return problem.New(status, message) }
}

func newProblem(_ huma.Context, status int, message string, causes ...error) huma.StatusError {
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
