package server

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"function-gke/internal/gke"
	"function-gke/internal/life"
	"function-gke/internal/plan"
)

// Metrics are the function's Prometheus metrics.
//
// A label's values are constants of this program, or their number is capped: the
// series must not grow with the fleet.
type Metrics struct {
	registry    *prometheus.Registry
	calls       *prometheus.CounterVec
	duration    prometheus.Histogram
	turnWait    *prometheus.HistogramVec
	allocations *prometheus.CounterVec
	refusals    *prometheus.CounterVec
	pools       *pools
}

// NewMetrics returns the metrics, in a registry of their own. It serves the counters
// before their first event, which Prometheus's increase() would otherwise miss.
func NewMetrics[Outcome ~string](outcomes []Outcome) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	seconds := []float64{.001, .005, .025, .1, .25, 1, 2.5, 10, 25, 60}
	counter := func(name, help, label string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	m := &Metrics{
		registry: registry,
		pools:    &pools{},
		calls:    counter("function_gke_calls_total", "Calls of the function, by gRPC status code.", "code"),
		duration: with.NewHistogram(prometheus.HistogramOpts{
			Name:    "function_gke_call_duration_seconds",
			Help:    "Time from the start of a call to its response, with any wait for a read.",
			Buckets: seconds,
		}),
		turnWait: with.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "function_gke_turn_wait_seconds",
			Help:    "Time spent waiting for a read of the fleet, by how the wait ended.",
			Buckets: seconds,
		}, []string{"outcome"}),
		allocations: counter("function_gke_allocations_total", "Ranges allocated, by pool.", "pool"),
		refusals:    counter("function_gke_refusals_total", "Responses that refuse a resource or an input, by reason.", "reason"),
	}
	registry.MustRegister(m.pools)
	for _, pool := range gke.PoolUses {
		m.allocations.WithLabelValues(string(pool))
	}
	for _, reason := range life.Refusals {
		m.refusals.WithLabelValues(string(reason))
	}
	for _, outcome := range outcomes {
		m.turnWait.WithLabelValues(string(outcome))
	}
	return m
}

// Record counts what a result has allocated and refused, and notes how full it has left the pools.
func (m *Metrics) Record(result plan.Result) {
	for _, draw := range result.Allocated {
		m.allocations.WithLabelValues(string(draw.Use)).Inc()
	}
	for _, reason := range result.Refused {
		m.refusals.WithLabelValues(string(reason)).Inc()
	}
	m.pools.record(result.PoolUse)
}

// A Watch has metrics of its own, and may know the use of each pool as it is now.
type Watch interface {
	prometheus.Collector
	PoolUse() []plan.PoolUse
}

// Add takes a watch's metrics, before any are served.
func (m *Metrics) Add(watch Watch) {
	m.registry.MustRegister(watch)
	m.pools.current = watch.PoolUse
}

// Handler serves the metrics in Prometheus's format.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

func (m *Metrics) called(code string, took time.Duration) {
	m.calls.WithLabelValues(code).Inc()
	m.duration.Observe(took.Seconds())
}

// Waited records a wait for a read of the fleet.
func (m *Metrics) Waited(outcome string, took time.Duration) {
	m.turnWait.WithLabelValues(outcome).Observe(took.Seconds())
}
