package watch

import (
	"encoding/json"
	"maps"
	"sync"
	"time"
	"weak"

	"github.com/prometheus/client_golang/prometheus"

	"function-gke/input/v1beta1"
	"function-gke/internal/capacity"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
	"function-gke/internal/plan"
)

// These bound the work of a scrape.
const (
	mostInputs   = 32
	mostNetworks = 2000
)

var (
	readyGauge     = prometheus.NewDesc("function_gke_watch_ready", "1 if the fleet is read from the watch, and 0 if Crossplane is asked for it.", nil, nil)
	resourcesGauge = prometheus.NewDesc("function_gke_watched_resources", "Managed resources in the watched fleet.", nil, nil)
	unwatchedGauge = prometheus.NewDesc("function_gke_unwatched_kinds", "Installed kinds that the watch leaves out, as its role lacks them.", nil, nil)
	overlapsGauge  = prometheus.NewDesc("function_gke_overlaps", "Pairs of ranges that are sure to overlap in the watched fleet.", nil, nil)
	fullGauge      = prometheus.NewDesc("function_gke_nearly_full_clusters", "Clusters that have a pod range or a subnet nearly full.", nil, nil)
	heldGauge      = prometheus.NewDesc("function_gke_held_resources", "Resources that the function keeps paused, by state.", []string{"state"}, nil)
)

// gauges has what is measured at a scrape, and what it was measured on.
type gauges struct {
	// measuring is apart from mu, so that no call waits for a scrape.
	measuring sync.Mutex
	// counted is weak, or it would keep an outdated ledger in memory.
	counted weak.Pointer[fleet.Ledger]
	counts  counts

	mu sync.Mutex
	// inputs is by their JSON.
	inputs map[string]*usage
}

type counts struct {
	resources, overlaps, nearlyFull int
	held                            map[gke.State]int
}

// A usage is an input, and when a composite last had it in each network.
type usage struct {
	input    *v1beta1.Input
	networks map[fleet.Network]time.Time
}

// Saw notes whose pools to measure. Only a call tells the function of an input.
func (w *Watch) Saw(input *v1beta1.Input, networks []fleet.Network) {
	if len(networks) == 0 {
		return
	}
	key, _ := json.Marshal(input) // It came from JSON.
	g := w.gauges
	g.mu.Lock()
	defer g.mu.Unlock()
	u := g.inputs[string(key)]
	if u == nil {
		if len(g.inputs) == mostInputs {
			return
		}
		u = &usage{input, map[fleet.Network]time.Time{}}
		g.inputs[string(key)] = u
	}
	for _, network := range networks {
		if len(u.networks) < mostNetworks || !u.networks[network].IsZero() {
			u.networks[network] = time.Now()
		}
	}
}

// usages forgets what no composite has had for a while, as after an edit of its pools.
func (g *gauges) usages() (all []usage) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for key, u := range g.inputs {
		maps.DeleteFunc(u.networks, func(_ fleet.Network, at time.Time) bool { return time.Since(at) > unusedFor })
		if all = append(all, usage{u.input, maps.Clone(u.networks)}); len(u.networks) == 0 {
			delete(g.inputs, key)
		}
	}
	return all
}

// PoolUse measures the pools of the inputs that are in use. It measures none if the watch can't be trusted.
func (w *Watch) PoolUse() (measured []plan.PoolUse) {
	kinds, _, isReady := w.installed()
	if !isReady {
		return nil
	}
	for _, u := range w.gauges.usages() {
		lists := fleet.Select(fleet.Installed{Known: true, Kinds: kinds}, nil, nil).Queries(nil, u.input.Fleet.MatchLabels)
		ledger, _ := Source{Watch: w, kinds: kinds, request: life.Request{Input: u.input}}.Read(lists)
		taken := ledger.Under(fleet.NewSettings(u.input)).Taken()
		for network := range u.networks {
			for _, pool := range taken.Pools(network) {
				use := plan.MeasurePool(taken, network, pool.Use, pool.Size, pool.CIDRs, pool.Free)
				use.LacksGCP = u.input.GCP.Read
				measured = append(measured, use)
			}
		}
	}
	return measured
}

// Describe is for Prometheus.
func (w *Watch) Describe(descriptions chan<- *prometheus.Desc) {
	w.problems.count.Describe(descriptions)
	for _, gauge := range []*prometheus.Desc{readyGauge, resourcesGauge, unwatchedGauge, overlapsGauge, fullGauge, heldGauge} {
		descriptions <- gauge
	}
}

// Collect leaves out the counts of a watch that can't be trusted.
func (w *Watch) Collect(metrics chan<- prometheus.Metric) {
	w.problems.count.Collect(metrics)
	set := func(gauge *prometheus.Desc, value int, labels ...string) {
		metrics <- prometheus.MustNewConstMetric(gauge, prometheus.GaugeValue, float64(value), labels...)
	}
	_, unread, isReady := w.installed()
	if !isReady {
		set(readyGauge, 0)
		return
	}
	now := w.gauges.count(w.store.read(nil, nil))
	set(readyGauge, 1)
	set(resourcesGauge, now.resources)
	set(unwatchedGauge, len(unread))
	set(overlapsGauge, now.overlaps)
	set(fullGauge, now.nearlyFull)
	for _, state := range []gke.State{gke.Proposed, gke.Blocked} {
		set(heldGauge, now.held[state], string(state))
	}
}

func (g *gauges) count(shared *fleet.Ledger) counts {
	g.measuring.Lock()
	defer g.measuring.Unlock()
	if g.counted.Value() == shared {
		return g.counts
	}
	ledger := shared.With()
	g.counted, g.counts = weak.Make(shared), counts{overlaps: ledger.CountOverlaps(), held: map[gke.State]int{}}
	for _, holder := range ledger.Holders() {
		if capacity.IsNearlyFull(ledger, holder) {
			g.counts.nearlyFull++
		}
		for _, r := range holder.Believed() {
			g.counts.resources++
			g.counts.held[r.State()]++
		}
	}
	return g.counts
}
