package plan

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"strconv"
	"strings"
	"testing"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/input"
	"function-gke/internal/life"
)

// A sizedCluster is a random composite, and what its nodes need, worked out the slow way.
type sizedCluster struct {
	resources []life.Resource
	// nodes and addresses are what the counts come to. block is the most that one node takes.
	nodes, addresses, block, defaultBlock, maxNodes int
	hasSubnetwork                                   bool
}

func blockFor(pods int) int {
	block := 1
	for block < 2*pods {
		block *= 2
	}
	return block
}

func newSizedCluster(random *rand.Rand) sizedCluster {
	var c sizedCluster
	add := func(name, apiVersion, kind string, annotations, fields object) {
		r, _ := gke.View(object{"apiVersion": apiVersion, "kind": kind, "metadata": object{"name": name, "annotations": annotations}, "spec": object{"forProvider": fields}})
		c.resources = append(c.resources, life.Resource{Name: name, Desired: r})
	}
	anyUpTo := func(bits int) int { return 1 + random.IntN(1<<random.IntN(bits+1)) }
	anyPods := func(fields object, key string, otherwise int) int {
		if random.IntN(2) == 0 {
			otherwise = 8 + random.IntN(249)
			fields[key] = float64(otherwise)
		}
		return otherwise
	}

	at := random.IntN(3)
	zones, first := []int{1, 3, 4}[at], anyUpTo(4)
	cluster, annotations := object{"location": []string{"us-east1-b", "us-east1", "us-central1"}[at], "network": "vpc", "initialNodeCount": float64(first)}, object{}
	pods := anyPods(cluster, "defaultMaxPodsPerNode", 110)
	c.defaultBlock = blockFor(pods)
	c.nodes, c.addresses, c.block = first*zones, first*zones*c.defaultBlock, c.defaultBlock
	if random.IntN(2) == 0 {
		c.maxNodes = anyUpTo(16)
		annotations[gke.AnnotationMaxNodes] = strconv.Itoa(c.maxNodes)
	}
	if c.hasSubnetwork = random.IntN(2) == 0; c.hasSubnetwork {
		cluster["subnetworkRef"], cluster["ipAllocationPolicy"] = object{"name": "s"}, object{"clusterSecondaryRangeName": "work"}
		add("s", "compute.gcp.upbound.io/v1beta2", "Subnetwork", object{}, object{"network": "vpc", "secondaryIpRange": []any{object{"rangeName": "work"}}})
	}
	add("c", "container.gcp.upbound.io/v1beta2", "Cluster", annotations, cluster)

	for i := range random.IntN(4) {
		count := anyUpTo(8)
		pool := []object{
			{"nodeCount": float64(count)}, {"initialNodeCount": float64(count)},
			{"autoscaling": object{"minNodeCount": float64(count), "maxNodeCount": 1000.0}}, {"autoscaling": object{"totalMinNodeCount": float64(count * zones)}},
		}[random.IntN(4)]
		pool["clusterRef"] = object{"name": "c"}
		block := blockFor(anyPods(pool, "maxPodsPerNode", pods))
		c.nodes, c.addresses, c.block = c.nodes+count*zones, c.addresses+count*zones*block, max(c.block, block)
		add(fmt.Sprint("p", i), "container.gcp.upbound.io/v1beta2", "NodePool", object{}, pool)
	}
	return c
}

func TestADrawnRangeHoldsItsNodesAndNoMore(t *testing.T) {
	const seeds, largest, subnetOverhead = 3000, 1 << 23, 5
	outcomes := map[string]int{}
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 1))
		c, podsSize, nodesSize := newSizedCluster(random), 14+random.IntN(8), 20+random.IntN(9)
		in, err := input.Parse(fmt.Appendf(nil, `{"reservation": "Immediate", "pools": {
			"pods": {"cidrs": ["10.0.0.0/8"], "size": %d}, "nodes": {"cidrs": ["100.64.0.0/10"], "size": %d}}}`, podsSize, nodesSize), nil)
		if err != nil {
			t.Fatal(err)
		}
		result := WithFleet(Request{Request: life.Request{Input: in, Caller: life.Crossplane, Resources: c.resources}}, fleet.New())

		// A range must hold what is needed, and half of it must not, unless it is at its floor.
		check := func(use string, needed, floor int) int {
			got := 1 << (32 - netip.MustParsePrefix(result.Resources[0].Entry.Ranges[use]).Bits())
			if got < max(needed, floor) || got > floor && got/2 >= needed {
				t.Fatalf("seed %d: the %s range has %d addresses for %d, with a floor of %d: %s", seed, use, got, needed, floor, result.Condition.Message)
			}
			outcomes[fmt.Sprint(use, " with max-nodes ", c.maxNodes > 0, ", at its floor ", got == floor)]++
			return got
		}
		needed, floor := max(c.addresses, c.maxNodes*c.block), 1<<(32-podsSize)
		switch {
		case result.Fatal != (needed > largest):
			t.Fatalf("seed %d: %d addresses are needed, and it says: %s", seed, needed, result.Condition.Message)
		case result.Fatal:
			outcomes["refused"]++
			continue
		case c.maxNodes > 0 && c.hasSubnetwork:
			floor = 16
		case c.maxNodes > 0:
			floor = max(8*c.defaultBlock, 256)
		}
		room := check("pods", needed, floor) / c.block
		if c.hasSubnetwork {
			room = min(room, check("nodes", max(c.nodes, c.maxNodes)+subnetOverhead, 1<<(32-nodesSize))-subnetOverhead)
		}
		if room < c.maxNodes || !strings.Contains(result.Condition.Message, fmt.Sprintf("room for %d node", room)) {
			t.Fatalf("seed %d: there is room for %d of %d nodes, and it says: %s", seed, room, c.maxNodes, result.Condition.Message)
		}
	}
	if len(outcomes) != 9 {
		t.Errorf("an outcome is missing from %v", outcomes)
	}
}
