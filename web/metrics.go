package web

import (
	"cmp"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"toolcrib/catalog"
	"toolcrib/toolcall/events"
)

// metrics have only labels that callers cannot multiply.
type metrics struct {
	registry    *prometheus.Registry
	requests    *prometheus.HistogramVec
	selections  *prometheus.CounterVec
	refusals    *prometheus.CounterVec
	tokensSaved prometheus.Counter

	calls, retries, truncations *prometheus.CounterVec
	callSeconds, outputBytes    *prometheus.HistogramVec
	labelling                   sync.Mutex
	labelled                    map[string]bool // the tools that have a label of their own
}

func newMetrics(cat *catalog.Catalog, log *events.Log) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	define := promauto.With(registry)
	define.NewGaugeFunc(prometheus.GaugeOpts{Name: "toolcrib_catalog_revision", Help: "The revision being served."},
		func() float64 { return float64(cat.Snapshot().Revision) })
	define.NewGaugeFunc(prometheus.GaugeOpts{Name: "toolcrib_tools", Help: "Tools that can be selected."},
		func() (n float64) {
			for range cat.Snapshot().Served() {
				n++
			}
			return n
		})
	define.NewCounterFunc(prometheus.CounterOpts{Name: "toolcrib_events_dropped_total", Help: "Events lost because storage was too far behind."},
		func() float64 { return float64(log.Dropped()) })
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return define.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	histogram := func(name, help string, buckets []float64, labels ...string) *prometheus.HistogramVec {
		return define.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, labels)
	}
	return &metrics{
		labelled:    map[string]bool{},
		calls:       counter("toolcrib_calls_total", "Calls, by tool and by ok or the error's category.", "tool", "outcome"),
		retries:     counter("toolcrib_call_retries_total", "Attempts after the first.", "tool"),
		truncations: counter("toolcrib_call_truncations_total", "Results that were cut to size.", "tool"),
		callSeconds: histogram("toolcrib_call_duration_seconds", "Time of the calls that were made.", prometheus.ExponentialBuckets(0.001, 3, 11), "tool"),
		outputBytes: histogram("toolcrib_call_output_bytes", "Size of results before they are cut.", prometheus.ExponentialBuckets(64, 4, 10), "tool"),
		registry:    registry,
		requests:    histogram("toolcrib_http_request_duration_seconds", "Time to answer a request.", prometheus.ExponentialBuckets(0.00025, 2, 16), "route", "status"),
		selections:  counter("toolcrib_selections_total", "Selections, by whether only words could be matched.", "degraded"),
		refusals:    counter("toolcrib_refusals_total", "Requests refused for a limit, for lack of room, or for lack of a database.", "reason"),
		tokensSaved: define.NewCounter(prometheus.CounterOpts{
			Name: "toolcrib_tokens_saved_total", Help: "Estimated tokens of the tools that selections left out.",
		}),
	}
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

func (m *metrics) observe(c *gin.Context) {
	start := time.Now()
	c.Next()
	route := "unknown"
	if path := c.FullPath(); path != "" {
		route = c.Request.Method + " " + path
	}
	m.requests.WithLabelValues(route, strconv.Itoa(c.Writer.Status())).Observe(time.Since(start).Seconds())
}

func (m *metrics) selected(tokensSaved int, degraded bool) {
	m.selections.WithLabelValues(strconv.FormatBool(degraded)).Inc()
	m.tokensSaved.Add(float64(tokensSaved))
}

func (m *metrics) called(e *events.Event) {
	tool := m.label(e.Tool)
	m.calls.WithLabelValues(tool, cmp.Or(e.Category, "ok")).Inc()
	if e.Attempts > 1 {
		m.retries.WithLabelValues(tool).Add(float64(e.Attempts - 1))
	}
	if e.Truncated {
		m.truncations.WithLabelValues(tool).Inc()
	}
	if e.Success || e.Attempts > 0 {
		m.callSeconds.WithLabelValues(tool).Observe(e.DurationMS / 1000)
		m.outputBytes.WithLabelValues(tool).Observe(float64(e.OutputBytes))
	}
}

// label names the first tools that are called, and lumps the rest together.
func (m *metrics) label(tool string) string {
	const most = 500
	m.labelling.Lock()
	defer m.labelling.Unlock()
	if !m.labelled[tool] && len(m.labelled) >= most {
		return "(other)"
	}
	m.labelled[tool] = true
	return cmp.Or(tool, "(unknown)")
}
