package function

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func TestWatchKeepsTheGaugesCurrent(t *testing.T) {
	const (
		proposed, blocked = `held_resources{state="Proposed"}`, `held_resources{state="Blocked"}`
		pool              = "172.16.0.0/26"
	)
	use := func(network string) string {
		return fmt.Sprintf(`network_pool_use_ratio{cidr=%q,network=%q,pool="master"}`, pool, network+"@gcp.upbound.io/default")
	}
	cluster := func(name, network string, n int, state string) object {
		return shorthand{Master: block(n), State: state, For: object{"network": network}}.stored(name)
	}
	f := startWatcher(t, apiWith(t, cluster("a", "production", 0, "Running")))
	f.await(t, series{"watched_resources": 1, "overlaps": 0, proposed: 0, blocked: 0})

	// The function learns of a pool from the composites that use it, and is called no more after this.
	for _, network := range []string{"production", "staging"} {
		w := inNetwork(network)
		w.input = object{"pools": object{"master": object{"cidrs": []any{pool}}}}
		f.reconcile(t, w)
	}
	f.await(t, series{use("production"): 0.25})

	f.api.Put(cluster("b", "production", 1, "Proposed"))
	f.api.Put(cluster("c", "staging", 0, "Running"))
	f.await(t, series{"watched_resources": 3, "overlaps": 0, proposed: 1, blocked: 0, use("production"): 0.5, use("staging"): 0.25})

	f.api.Put(cluster("b", "production", 0, "Running"))
	f.api.Put(shorthand{Master: "auto", State: "Blocked"}.stored("d"))
	f.await(t, series{"watched_resources": 4, "overlaps": 1, proposed: 0, blocked: 1, use("production"): 0.25})

	for _, o := range f.api.Objects() {
		f.api.Delete(o)
	}
	if got := f.await(t, series{"watched_resources": 0, "overlaps": 0, proposed: 0, blocked: 0}); got[use("production")] != 0 {
		t.Errorf("an empty network uses %v of the pool", got[use("production")])
	}
}

// roomIn names the series of a pool's free blocks in the default network.
func roomIn(pool, cidr string) string {
	return fmt.Sprintf(`network_pool_free_blocks{cidr=%q,network="default@gcp.upbound.io/default",pool=%q}`, cidr, pool)
}

func TestADrawCountsTheFreeBlocksOfThePoolsSize(t *testing.T) {
	const pool = "10.0.0.0/22"
	subnet := func(cidr string) shorthand {
		return shorthand{Kind: "Subnetwork", For: object{"region": "us-east1", "ipCidrRange": cidr}}
	}
	holding := func(cidrs ...string) (fleet []shorthand) {
		for _, cidr := range cidrs {
			fleet = append(fleet, subnet(cidr))
		}
		return fleet
	}
	scattered := holding("10.0.0.0/28", "10.0.1.0/28", "10.0.2.0/28", "10.0.3.0/28")
	grown := shorthand{Kind: "Subnetwork", For: object{"region": "us-east1", "ipCidrRange": "10.9.0.0/24", "secondaryIpRange": []any{object{"rangeName": "services"}}}}
	cases := map[string]struct {
		use      string
		desired  shorthand
		observed map[string]shorthand
		fleet    []shorthand
		free     float64
	}{
		"ThePoolsSize":        {use: "nodes", desired: subnet("/24"), free: 3},
		"Smaller":             {use: "nodes", desired: subnet("/28"), free: 3},
		"Larger":              {use: "nodes", desired: subnet("/23"), free: 2},
		"RefusedAsTooLarge":   {use: "nodes", desired: subnet("/23"), fleet: holding("10.0.0.0/24", "10.0.2.0/24"), free: 2},
		"RefusedAsFragmented": {use: "nodes", desired: subnet("/24"), fleet: scattered, free: 0},
		"RefusedGrowth":       {use: "services", desired: grown, observed: map[string]shorthand{"s": subnet("10.9.0.0/24")}, fleet: scattered, free: 0},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			input := object{"pools": object{tc.use: object{"cidrs": []any{pool}, "size": 24}}}
			w := testCase{Input: input, Desired: map[string]shorthand{"s": tc.desired}, Observed: tc.observed, Fleet: tc.fleet}.world()
			f := testFunction()
			for _, req := range runStep(t, w.request(t), w.fleet()).requests {
				if _, err := f.RunFunction(t.Context(), req); err != nil {
					t.Fatal(err)
				}
			}
			served := seriesOf(t, f.Metrics().Handler())
			if free, isServed := served[roomIn(tc.use, pool)]; !isServed || free != tc.free {
				t.Errorf("want %v free blocks in %v", tc.free, served)
			}
		})
	}
}

func TestWatchCountsTheFreeBlocksOfAFragmentedPool(t *testing.T) {
	const pool = "10.0.0.0/23"
	subnet := func(name, cidr string) object {
		return shorthand{Kind: "Subnetwork", State: "Running", For: object{"region": "us-east1", "ipCidrRange": cidr}}.stored(name)
	}
	api := apiWith(t, subnet("a", "10.0.0.0/28"))
	f := startWatcher(t, api)
	f.awaitReady(t, 1)
	w := inNetwork("default")
	w.input = object{"pools": object{"nodes": object{"cidrs": []any{pool}, "size": 24}}}
	f.reconcile(t, w)
	f.await(t, series{roomIn("nodes", pool): 1})

	api.Put(subnet("b", "10.0.1.0/28"))
	f.await(t, series{roomIn("nodes", pool): 0})
}

func TestWatchCountsTheNearlyFullClusters(t *testing.T) {
	cluster := func(name, pods string, nodesPerZone float64) object {
		pool := object{"nodeCount": nodesPerZone, "maxPodsPerNode": 64.0, "nodeLocations": []any{"us-east1-b", "us-east1-c"}}
		status := object{
			"id": "projects/p/locations/us-east1/clusters/" + name, "ipAllocationPolicy": object{"clusterIpv4CidrBlock": pods}, "nodePool": []any{pool},
		}
		return shorthand{State: "Running", For: object{"location": "us-east1"}, At: status}.stored(name)
	}
	// Each range has room for 32 nodes.
	f := startWatcher(t, apiWith(t, cluster("a", "10.64.0.0/20", 12), cluster("b", "10.65.0.0/20", 13)))
	f.await(t, series{"watched_resources": 2, "nearly_full_clusters": 1})

	f.api.Put(cluster("a", "10.64.0.0/20", 16))
	f.await(t, series{"nearly_full_clusters": 2})

	f.api.Put(cluster("a", "10.64.0.0/20", 1))
	f.api.Put(cluster("b", "10.65.0.0/20", 1))
	f.await(t, series{"watched_resources": 2, "nearly_full_clusters": 0})
}

func TestWatchCountsTheKindsThatItsRoleLacks(t *testing.T) {
	f := watchOptions{}.startWithout(t, redisKind, filestoreKind)
	f.await(t, series{"unwatched_kinds": 2})

	f.api.Allow(redisKind)
	f.api.Allow(filestoreKind)
	f.await(t, series{"unwatched_kinds": 0})
}

func TestWatchCapsTheSeriesOfPoolUse(t *testing.T) {
	const most = 500
	api := apiWith(t, shorthand{Master: block(0), State: "Running", For: object{"network": "last"}}.stored("a"))
	f := startWatcher(t, api)
	f.awaitReady(t, 1)
	for n := range most {
		f.reconcile(t, inNetwork(fmt.Sprint("empty-", n)))
	}
	f.reconcile(t, inNetwork("last"))

	got := slices.DeleteFunc(slices.Collect(maps.Keys(f.scrape(t))), func(name string) bool { return !strings.HasPrefix(name, "network_pool_use_ratio{") })
	if hasFullest := strings.Contains(strings.Join(got, ""), `network="last@`); len(got) != most || !hasFullest {
		t.Errorf("got %d series, want %d; the fullest is among them: %t", len(got), most, hasFullest)
	}
}

const alertsFile = "../../deploy/alerts.yaml"

func TestTheSeriesThatMustNotBeAbsentIsServedFromTheStart(t *testing.T) {
	rules, err := os.ReadFile(alertsFile)
	if err != nil {
		t.Fatal(err)
	}
	absent := regexp.MustCompile(`absent\(` + metricPrefix + `(\w+)\)`).FindStringSubmatch(string(rules))
	if absent == nil {
		t.Fatal("no alert is for absent metrics")
	}
	if _, isServed := seriesOf(t, testFunction().Metrics().Handler())[absent[1]]; !isServed {
		t.Errorf("%s isn't served before the first call, or without --watch", absent[1])
	}
}

func TestAlertsNameOnlySeriesThatAreServed(t *testing.T) {
	f := startWatcher(t, apiWith(t, running(0)))
	f.awaitReady(t, 1)
	f.wantProposal(t, byWatching, block(1))
	served := slices.Collect(maps.Keys(f.scrape(t)))

	var file struct {
		Groups []struct {
			Rules []struct {
				Alert, Expr string
				Annotations struct{ Summary string }
			}
		}
	}
	data, err := os.ReadFile(alertsFile)
	if err != nil {
		t.Fatal(err)
	}
	if err := yaml.Unmarshal(data, &file); err != nil {
		t.Fatal(err)
	}
	selector, label := regexp.MustCompile(metricPrefix+`(\w+)(?:\{(.*?)\})?`), regexp.MustCompile(`\$labels\.(\w+)`)
	for _, rule := range file.Groups[0].Rules {
		selectors := selector.FindAllStringSubmatch(rule.Expr, -1)
		if selectors == nil {
			t.Errorf("%s names none of the function's metrics", rule.Alert)
		}
		for _, found := range selectors {
			name, wanted := found[1], strings.Split(strings.ReplaceAll(found[2], " ", ""), ",")
			for _, used := range label.FindAllStringSubmatch(rule.Annotations.Summary, -1) {
				// Prometheus adds the instance.
				if used[1] != "instance" {
					wanted = append(wanted, used[1]+"=")
				}
			}
			if !slices.ContainsFunc(served, func(s string) bool {
				metric, labels, _ := strings.Cut(s, "{")
				return metric == name && !slices.ContainsFunc(wanted, func(label string) bool { return !strings.Contains(","+labels, ","+label) })
			}) {
				t.Errorf("%s needs %s with the labels %q, which isn't served", rule.Alert, name, wanted)
			}
		}
	}
}
