package web

import (
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"toolcrib/catalog"
	"toolcrib/router"
)

// metrics have only labels that callers cannot multiply.
type metrics struct {
	registry    *prometheus.Registry
	requests    *prometheus.HistogramVec
	selections  *prometheus.CounterVec
	tokensSaved prometheus.Counter
}

func newMetrics(cat *catalog.Catalog) *metrics {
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
	return &metrics{
		registry: registry,
		requests: define.NewHistogramVec(prometheus.HistogramOpts{
			Name: "toolcrib_http_request_duration_seconds", Help: "Time to answer a request, by route and status.",
			Buckets: prometheus.ExponentialBuckets(0.00025, 2, 16),
		}, []string{"route", "status"}),
		selections: define.NewCounterVec(prometheus.CounterOpts{
			Name: "toolcrib_selections_total", Help: "Selections, by whether the encoder was down.",
		}, []string{"degraded"}),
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

func (m *metrics) selected(s *router.Selection) {
	m.selections.WithLabelValues(strconv.FormatBool(s.Degraded)).Inc()
	m.tokensSaved.Add(float64(max(s.Tokens.Catalog-s.Tokens.Selected, 0)))
}
