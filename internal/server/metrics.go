package server

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics are the function's Prometheus metrics.
//
// Every label's values are constants of this program. None may come from a
// request, or the number of series would grow with the fleet.
type Metrics struct {
	registry    *prometheus.Registry
	calls       *prometheus.CounterVec
	duration    prometheus.Histogram
	turnWait    *prometheus.HistogramVec
	allocations *prometheus.CounterVec
	refusals    *prometheus.CounterVec
	poolUse     *prometheus.GaugeVec
}

// NewMetrics returns the metrics, in a registry of their own. It serves the counters
// before their first event, which Prometheus's increase() would otherwise miss.
func NewMetrics[Pool, Reason ~string](pools []Pool, refusals []Reason) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	seconds := []float64{.001, .005, .025, .1, .25, 1, 2.5, 10, 25, 60}

	m := &Metrics{
		registry: registry,
		calls: with.NewCounterVec(prometheus.CounterOpts{
			Name: "function_gke_calls_total",
			Help: "Calls of the function, by gRPC status code.",
		}, []string{"code"}),
		duration: with.NewHistogram(prometheus.HistogramOpts{
			Name:    "function_gke_call_duration_seconds",
			Help:    "Time from the start of a call to its response, with any wait for a turn.",
			Buckets: seconds,
		}),
		turnWait: with.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "function_gke_turn_wait_seconds",
			Help:    "Time spent waiting for a turn to read the fleet, by how the wait ended.",
			Buckets: seconds,
		}, []string{"outcome"}),
		allocations: with.NewCounterVec(prometheus.CounterOpts{
			Name: "function_gke_allocations_total",
			Help: "Ranges allocated, by pool.",
		}, []string{"pool"}),
		refusals: with.NewCounterVec(prometheus.CounterOpts{
			Name: "function_gke_refusals_total",
			Help: "Responses that refuse a resource or an input, by reason.",
		}, []string{"reason"}),
		poolUse: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "function_gke_pool_use_ratio",
			Help: "Share of a pool's addresses that were taken, at the last read of the fleet by any composite.",
		}, []string{"pool"}),
	}
	for _, pool := range pools {
		m.allocations.WithLabelValues(string(pool))
	}
	for _, reason := range refusals {
		m.refusals.WithLabelValues(string(reason))
	}
	for _, outcome := range []string{outcomeTurn, outcomeWentAhead, outcomeCanceled} {
		m.turnWait.WithLabelValues(outcome)
	}
	return m
}

// Allocated counts a range drawn from a pool: master, nodes, pods, services or privateServices.
func (m *Metrics) Allocated(pool string) {
	m.allocations.WithLabelValues(pool).Inc()
}

// Refused counts a refusal by the reason of its condition.
func (m *Metrics) Refused(reason string) {
	m.refusals.WithLabelValues(reason).Inc()
}

// PoolUse records how much of a pool is taken, from 0 to 1.
func (m *Metrics) PoolUse(pool string, fraction float64) {
	m.poolUse.WithLabelValues(pool).Set(fraction)
}

// Handler serves the metrics in Prometheus's format.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

func (m *Metrics) called(code string, took time.Duration) {
	m.calls.WithLabelValues(code).Inc()
	m.duration.Observe(took.Seconds())
}

func (m *Metrics) waited(outcome string, took time.Duration) {
	m.turnWait.WithLabelValues(outcome).Observe(took.Seconds())
}
