package server

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"function-gke/internal/plan"
)

const (
	// mostPools caps the pools that are served. The fullest are kept, as alerts are about those.
	mostPools = 500
	// drawLasts is how long the value of a draw is served. Nothing tells a draw that a cluster was deleted since, or that
	// another replica has drawn, so its alert would otherwise fire until a restart. A refused draw comes again at each reconcile.
	drawLasts = time.Hour
)

var (
	poolLabels = []string{"network", "pool", "cidr"}
	usedGauge  = prometheus.NewDesc("function_gke_network_pool_use_ratio",
		"Share of a pool's addresses that are taken in a network: now when watching, else at the last draw.", poolLabels, nil)
	freeBlocksGauge = prometheus.NewDesc("function_gke_network_pool_free_blocks",
		"Blocks of a pool's size that still fit in a network: now when watching, else at the last draw.", poolLabels, nil)
	blocksGauge = prometheus.NewDesc("function_gke_network_pool_blocks",
		"Blocks of a pool's size that fit in it when it is empty.", poolLabels, nil)
)

// pools serves how full each pool is in each network.
type pools struct {
	mu sync.Mutex
	// draws has the last draw from each pool, fullest first.
	draws []draw
	// current, if it is set, measures some pools as they are now.
	current func() []plan.PoolUse
}

// A draw is how full a pool was when a composite drew from it, or was refused.
type draw struct {
	plan.PoolUse
	at time.Time
}

func (d draw) hasEnded() bool { return time.Since(d.at) >= drawLasts }

// isSamePool is also true of a pool from before a CIDR was added to it, or the network's project was known.
func isSamePool(use, old plan.PoolUse) bool {
	return (old.Network == use.Network || old.Network == use.Formerly) && old.Use == use.Use &&
		slices.ContainsFunc(old.CIDRs, func(cidr netip.Prefix) bool { return use.CIDRs.Shared(cidr) > 0 })
}

// fullestFirst goes by blocks, as a fragmented pool may be full with few of its addresses taken.
func fullestFirst(a, b plan.PoolUse) int {
	return cmp.Or(cmp.Compare(freeShare(a), freeShare(b)), cmp.Compare(b.Used, a.Used), cmp.Compare(a.Network, b.Network))
}

func freeShare(use plan.PoolUse) float64 {
	return float64(use.FreeBlocks) / float64(max(use.Blocks, 1))
}

// record takes the draws of one response.
func (p *pools) record(uses []plan.PoolUse) {
	if len(uses) == 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.draws = slices.DeleteFunc(p.draws, draw.hasEnded)
	// A composite's resources aren't listed in the order in which they drew. Its last draw is the fullest, so that goes in last.
	for _, use := range slices.Backward(slices.SortedFunc(slices.Values(uses), fullestFirst)) {
		// Two inputs may give the same CIDRs different sizes, and room for the small blocks must not hide that no large one fits.
		p.draws = slices.DeleteFunc(p.draws, func(old draw) bool { return old.Size == use.Size && isSamePool(use, old.PoolUse) })
		p.draws = append(p.draws, draw{use, time.Now()})
	}
	slices.SortStableFunc(p.draws, func(a, b draw) int { return fullestFirst(a.PoolUse, b.PoolUse) })
	p.draws = p.draws[:min(len(p.draws), mostPools)]
}

// measure returns the watch's values, and the draws that those don't replace, fullest first.
func (p *pools) measure() []plan.PoolUse {
	p.mu.Lock()
	draws, current := slices.Clone(p.draws), p.current
	p.mu.Unlock()
	var watched, drawn []plan.PoolUse
	if current != nil {
		watched = current()
	}
	for _, d := range draws {
		// Only a draw knows what GCP has, so it stays beside a value that lacks that.
		isReplaced := slices.ContainsFunc(watched, func(use plan.PoolUse) bool { return !use.LacksGCP && isSamePool(use, d.PoolUse) })
		if !isReplaced && !d.hasEnded() {
			drawn = append(drawn, d.PoolUse)
		}
	}
	uses := slices.Concat(drawn, watched)
	slices.SortStableFunc(uses, fullestFirst)
	return uses
}

func (*pools) Describe(descriptions chan<- *prometheus.Desc) {
	descriptions <- usedGauge
	descriptions <- freeBlocksGauge
	descriptions <- blocksGauge
}

func (p *pools) Collect(metrics chan<- prometheus.Metric) {
	// Two inputs may have the same pool, and a series that comes twice fails the scrape. The fuller one is served.
	isServed := map[[3]string]bool{}
	for _, use := range p.measure() {
		labels := [3]string{strings.ToValidUTF8(use.Network, "?"), string(use.Use), use.CIDRs.String()}
		if isServed[labels] || len(isServed) == mostPools {
			continue
		}
		isServed[labels] = true
		metrics <- prometheus.MustNewConstMetric(usedGauge, prometheus.GaugeValue, use.Used, labels[:]...)
		metrics <- prometheus.MustNewConstMetric(freeBlocksGauge, prometheus.GaugeValue, float64(use.FreeBlocks), labels[:]...)
		metrics <- prometheus.MustNewConstMetric(blocksGauge, prometheus.GaugeValue, float64(use.Blocks), labels[:]...)
	}
}
