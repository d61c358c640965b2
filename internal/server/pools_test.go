package server

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"function-gke/internal/plan"
)

// poolWith returns a pod pool of 16 blocks, which isn't fragmented.
func poolWith(network string, free uint64) plan.PoolUse {
	return plan.PoolUse{
		Network: network, Use: "pods", CIDRs: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/16")},
		Used: 1 - float64(free)/16, Size: 20, Blocks: 16, FreeBlocks: free,
	}
}

// seriesFor spells one series of such a pool.
func seriesFor(name, network string, value float64) string {
	return fmt.Sprintf("function_gke_network_pool_%s{cidr=\"10.0.0.0/16\",network=%q,pool=\"pods\"} %v\n", name, network, value)
}

func drawFrom(m *Metrics, uses ...plan.PoolUse) { m.Record(plan.Result{PoolUse: uses}) }

// wantCounts checks how often each text is in a scrape.
func wantCounts(t *testing.T, m *Metrics, counts map[string]int) {
	t.Helper()
	page := scrape(m)
	for text, want := range counts {
		if got := strings.Count(page, text); got != want {
			t.Errorf("%q is there %d times, want %d", text, got, want)
		}
	}
}

func TestADrawReplacesTheLastOfItsPool(t *testing.T) {
	m := NewMetrics[string](nil)
	named := poolWith("p/grown", 0)
	named.Formerly = "grown@config"
	grown := poolWith("p/grown", 16)
	grown.CIDRs = append(grown.CIDRs, netip.MustParsePrefix("10.1.0.0/16"))
	for _, use := range []plan.PoolUse{poolWith("p/prod", 0), poolWith("p/prod", 4), poolWith("grown@config", 0), named, grown, poolWith("p/\"odd\"\n", 8)} {
		drawFrom(m, use)
	}
	wantCounts(t, m, map[string]int{
		seriesFor("use_ratio", "p/prod", 0.75):     1,
		seriesFor("free_blocks", "p/prod", 4):      1,
		seriesFor("blocks", "p/prod", 16):          1,
		seriesFor("free_blocks", "p/\"odd\"\n", 8): 1,
		"grown": 3,
		`free_blocks{cidr="10.0.0.0/16, 10.1.0.0/16",network="p/grown",pool="pods"} 16`: 1,
	})
}

func TestTheFullestDrawOfAResponseIsItsLast(t *testing.T) {
	m := NewMetrics[string](nil)
	drawFrom(m, poolWith("p/prod", 1), poolWith("p/prod", 0), poolWith("p/prod", 2))
	wantCounts(t, m, map[string]int{seriesFor("free_blocks", "p/prod", 0): 1})
}

func TestSmallBlocksDontHideThatNoLargeOneFits(t *testing.T) {
	m := NewMetrics[string](nil)
	large := poolWith("p/prod", 12)
	large.Size, large.Blocks, large.FreeBlocks = 18, 4, 0
	drawFrom(m, large)
	drawFrom(m, poolWith("p/prod", 11))
	wantCounts(t, m, map[string]int{seriesFor("free_blocks", "p/prod", 0): 1, seriesFor("blocks", "p/prod", 4): 1, "p/prod": 3})
}

func TestAFragmentedPoolSurvivesTheCap(t *testing.T) {
	m := NewMetrics[string](nil)
	fragmented := poolWith("p/prod", 0)
	fragmented.Used = 0.125
	drawFrom(m, fragmented)
	for i := range 2 * mostPools {
		drawFrom(m, poolWith(fmt.Sprint("p/staging-", i), 8))
	}
	wantCounts(t, m, map[string]int{"_use_ratio{": mostPools, "_free_blocks{": mostPools, seriesFor("free_blocks", "p/prod", 0): 1})
}

func TestAPoolsSeriesEndAnHourAfterItsLastDraw(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := NewMetrics[string](nil)
		drawFrom(m, poolWith("p/once", 0), poolWith("p/again", 0))
		time.Sleep(time.Hour - time.Second)
		drawFrom(m, poolWith("p/again", 0))
		wantCounts(t, m, map[string]int{"p/once": 3, "p/again": 3})
		time.Sleep(time.Second)
		wantCounts(t, m, map[string]int{"p/once": 0, "p/again": 3})
		time.Sleep(time.Hour)
		wantCounts(t, m, map[string]int{"p/again": 0})
	})
}

func TestEndedDrawsLeaveRoomUnderTheCap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := NewMetrics[string](nil)
		for i := range mostPools {
			drawFrom(m, poolWith(fmt.Sprint("p/gone-", i), 0))
		}
		time.Sleep(time.Hour)
		drawFrom(m, poolWith("p/prod", 8))
		wantCounts(t, m, map[string]int{"p/prod": 3})
	})
}

func TestTheWatchsValuesReplaceDrawsAndDontEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := NewMetrics[string](nil)
		resized, withoutGCP := poolWith("p/resized", 8), poolWith("p/read", 8)
		resized.Size, withoutGCP.LacksGCP = 22, true
		m.pools.current = func() []plan.PoolUse { return []plan.PoolUse{resized, withoutGCP} }
		drawFrom(m, poolWith("p/resized", 0), poolWith("p/read", 0))
		wantCounts(t, m, map[string]int{seriesFor("free_blocks", "p/resized", 8): 1, seriesFor("free_blocks", "p/read", 0): 1})
		time.Sleep(time.Hour)
		wantCounts(t, m, map[string]int{seriesFor("free_blocks", "p/resized", 8): 1, seriesFor("free_blocks", "p/read", 8): 1})
	})
}
