package openai

import (
	"encoding/json"
	"net/http"

	"github.com/gin-gonic/gin"

	"toolcrib/web/problem"
)

// errorOf returns a problem in OpenAI's shape.
func errorOf(p *problem.Problem) gin.H {
	e := gin.H{"message": p.Detail, "type": "invalid_request_error", "param": nil, "code": nil}
	switch {
	case p.Status == http.StatusUnauthorized:
		e["code"] = "invalid_api_key"
	case p.Status == http.StatusTooManyRequests:
		e["code"] = "rate_limit_exceeded"
	case p.Status >= http.StatusInternalServerError:
		e["type"] = "server_error"
	case len(p.Errors) > 0:
		e["param"] = p.Errors[0].Field
	}
	return gin.H{"error": e}
}

// reshapeErrors turns the problem that any later handler writes into OpenAI's error.
func reshapeErrors(c *gin.Context) { c.Writer = reshaper{c.Writer} }

type reshaper struct{ gin.ResponseWriter }

// Unwrap lets an [http.ResponseController] set deadlines.
func (w reshaper) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w reshaper) Write(body []byte) (int, error) {
	var p problem.Problem
	if w.Status() < http.StatusBadRequest || json.Unmarshal(body, &p) != nil {
		return w.ResponseWriter.Write(body)
	}
	if p.Status == http.StatusUnprocessableEntity {
		w.WriteHeader(http.StatusBadRequest)
	}
	w.Header().Set("Content-Type", "application/json")
	return len(body), json.NewEncoder(w.ResponseWriter).Encode(errorOf(&p))
}
