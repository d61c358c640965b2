//go:build unix

package cli

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

// nth returns a block from the start of a /8. Every other one is left free.
func nth(first byte, size, i int) netip.Prefix {
	offset := 2 * i << (32 - size)
	return netip.PrefixFrom(netip.AddrFrom4([4]byte{first, byte(offset >> 16), byte(offset >> 8), byte(offset)}), size)
}

// A shape is a fleet in which comparing each with each is tempting.
type shape struct {
	// part gives the i-th part, whose ranges are pinned or are left to be drawn. common is there once.
	part   func(i int, master, nodes string) []string
	common []string
	// listed gives what gcloud shows of the i-th part. Only audit gets that.
	listed func(i int) []string
	// input gives the input's fields beside the pools, and masterCIDRs replaces that pool's one /8.
	input, masterCIDRs func(count int) string
	// isOnlyPinned is for a shape that its pins make.
	isOnlyPinned bool
	// shows has, by command, a text that is printed only if the shape is what its name says.
	shows func(count int) map[string]string
}

func (s shape) inputFor(count int) string {
	cidrs := "12.0.0.0/8"
	if s.masterCIDRs != nil {
		cidrs = s.masterCIDRs(count)
	}
	pools := "pools: {nodes: {cidrs: [10.0.0.0/8], size: 26}, pods: {cidrs: [11.0.0.0/8], size: 21}, master: {cidrs: [" + cidrs + "]}}\n"
	if s.input == nil {
		return pools
	}
	return pools + s.input(count) + "\n"
}

func (s shape) resources(count int, draws bool) []string {
	texts := slices.Clone(s.common)
	for i := range count {
		master, nodes, pods := "/28", "/26", "/26"
		if !draws {
			master, nodes, pods = nth(12, 28, i).String(), nth(10, 26, i).String(), nth(11, 26, i).String()
		}
		texts = append(texts, s.part(i, "privateClusterConfig: {masterIpv4CidrBlock: "+master+"}", "ipCidrRange: "+nodes+", secondaryIpRange: [{rangeName: p, ipCidrRange: "+pods+"}]")...)
	}
	return texts
}

var shapes = map[string]shape{
	"PairsByReference": {part: func(i int, master, nodes string) []string {
		return pair(i, "", fmt.Sprintf("subnetworkRef: {name: s%d}", i), master, nodes)
	}},
	"PairsBySelector": {part: func(i int, master, nodes string) []string {
		return pair(i, fmt.Sprintf(", labels: {role: gke, id: s%d}", i), fmt.Sprintf("subnetworkSelector: {matchLabels: {role: gke, id: s%d}}", i), master, nodes)
	}},
	"PairsInNamespaces": {part: func(i int, master, nodes string) []string {
		text := documents(pair(0, fmt.Sprintf(", annotations: {crossplane.io/external-name: s%d}", i), "subnetworkRef: {name: s0}", master, nodes)...)
		return []string{strings.NewReplacer("upbound.io/v1beta2", "m.upbound.io/v1beta1", "metadata: {", fmt.Sprintf("metadata: {namespace: n%d, ", i)).Replace(text)}
	}},
	"SelectorForEveryNetwork": {part: func(i int, master, _ string) []string {
		return []string{
			resource("Network", fmt.Sprint("n", i), "project: p, autoCreateSubnetworks: false", ""),
			resource("Cluster", fmt.Sprint("c", i), "networkSelector: {}, "+master, ""),
		}
	}},
	"ManyProviderConfigs": {part: func(i int, master, _ string) []string {
		cluster := resource("Cluster", fmt.Sprint("c", i), "network: vpc, "+master, "")
		return []string{strings.Replace(cluster, "spec: {", fmt.Sprintf("spec: {providerConfigRef: {name: tenant%d}, ", i), 1)}
	}},
	"UnknownNames": {part: inOwnNetwork, isOnlyPinned: true, input: func(count int) string {
		return "fleet: {peered: [[" + listOf(count, func(i int) any { return fmt.Sprint("other", i) }) + "]]}"
	}, shows: func(count int) map[string]string {
		return map[string]string{"Audit": fmt.Sprintf("UnknownNetwork: fleet.peered[0][%d]", count-1)}
	}},
	"ManyNetworks": {part: inOwnNetwork},
	"ScopeAll":     {part: inOwnNetwork, input: func(int) string { return "fleet: {scope: All}" }, shows: oneSpace},
	"OnePeeredList": {part: inOwnNetwork, shows: oneSpace, input: func(count int) string {
		return "fleet: {peered: [[" + listOf(count, func(i int) any { return fmt.Sprint("vpc", i) }) + "]]}"
	}},
	"Spokes": {common: []string{hubSubnetwork}, shows: oneSpace, part: func(i int, master, _ string) []string {
		return spoke(i, fmt.Sprint("projects/p/global/networks/vpc", i), master)
	}},
	"SpokesOfOneName": {common: []string{hubSubnetwork}, shows: oneSpace, part: func(i int, master, _ string) []string {
		return spoke(i, fmt.Sprintf("projects/p%d/global/networks/vpc", i), master)
	}},
	// Only gcloud shows the peerings, so the function would see each spoke alone.
	"ListedSpokes": {
		isOnlyPinned: true,
		part: func(i int, master, _ string) []string {
			return []string{resource("Cluster", fmt.Sprint("c", i), fmt.Sprintf("network: vpc%d, project: p, %s", i, master), "")}
		},
		listed: func(i int) []string {
			return []string{listedNetwork(fmt.Sprint("vpc", i), "hub"), subnetIn(fmt.Sprint("vpc", i), fmt.Sprint("s", i), nth(10, 26, i).String())}
		},
		shows: func(count int) map[string]string {
			return map[string]string{"Audit": fmt.Sprintf("Unseen: Subnetwork s%d:", count-1)}
		},
	},
	"FragmentedPool": {
		isOnlyPinned: true,
		// The master ranges lie close, and the subnets so far apart that each pair would need an enlargement.
		part: func(i int, master, _ string) []string {
			scattered := fmt.Sprintf("network: vpc, project: p, ipCidrRange: %s/29", nth(10, 22, i).Addr())
			return append(inOneNetwork(i, master, ""), resource("Subnetwork", fmt.Sprint("s", i), scattered, ""))
		},
		shows: func(int) map[string]string { return map[string]string{"AuditMap": "more ranges too small to show"} },
	},
	"PoolOfManyCIDRs": {
		part: inOneNetwork, isOnlyPinned: true,
		masterCIDRs: func(count int) string {
			return listOf(count/5, func(i int) any { return fmt.Sprintf("12.%d.%d.0/24", i/256, i%256) })
		},
		shows: func(count int) map[string]string {
			return map[string]string{"AuditMap": fmt.Sprintf("of its %d CIDRs used", count/5)}
		},
	},
	"ManyReserved": {
		part: inOneNetwork, isOnlyPinned: true,
		// Each takes a half of the gap after a master range.
		input: func(count int) string {
			return "reserved: [" + listOf(count, func(i int) any { return nth(12, 29, 2*i+1) }) + "]"
		},
		shows: func(count int) map[string]string {
			return map[string]string{"AuditMap": "<title>12.0.0.16/29\nreserved", "AuditJSON": fmt.Sprintf(`"usedAddresses": %d,`, 24*count)}
		},
	},
	"SharedSecondaryRange": {
		common: []string{sharedSubnetwork},
		part: func(i int, master, _ string) []string {
			return []string{resource("Cluster", fmt.Sprint("c", i), inSharedSubnetwork+master, "")}
		},
	},
	"RunningInSharedRange": {
		common: []string{sharedSubnetwork}, isOnlyPinned: true,
		part: func(i int, master, _ string) []string {
			status := fmt.Sprintf("id: projects/p/locations/us-east1/clusters/c%d, ipAllocationPolicy: {clusterSecondaryRangeName: shared, clusterIpv4CidrBlock: 11.0.0.0/10}", i)
			return []string{resource("Cluster", fmt.Sprint("c", i), inSharedSubnetwork+master, status)}
		},
		shows: func(count int) map[string]string {
			more := fmt.Sprintf("and %d more)", count-3)
			return map[string]string{"Audit": more, "AuditMap": more, "PlanPins": "(exists)"}
		},
	},
	"FourZones": {
		common: []string{inFourZones.Replace(sharedSubnetwork)},
		part: func(i int, master, _ string) []string {
			return []string{inFourZones.Replace(resource("Cluster", fmt.Sprint("c", i), inSharedSubnetwork+master, ""))}
		},
		shows: func(int) map[string]string {
			return map[string]string{"PlanPins": "us-central1-f", "PlanDraws": "us-central1-f"}
		},
	},
	"NodePools": {
		// The cluster's range is too small, so that each pool's warning has the sum of all.
		common: []string{resource("Cluster", "one", "network: vpc, project: p, initialNodeCount: 1, ipAllocationPolicy: {clusterIpv4CidrBlock: 11.0.0.0/21}", "")},
		part: func(i int, master, _ string) []string {
			return append(inOneNetwork(i, master, ""), resource("NodePool", fmt.Sprint("n", i), "clusterRef: {name: one}, project: p, nodeCount: 1", ""))
		},
		shows: func(count int) map[string]string {
			need := fmt.Sprintf("need %d pod addresses", (count+1)*3*256)
			return map[string]string{"PlanPins": need, "PlanDraws": need}
		},
	},
}

const inSharedSubnetwork = "subnetworkRef: {name: s}, project: p, initialNodeCount: 1, defaultMaxPodsPerNode: 32, ipAllocationPolicy: {clusterSecondaryRangeName: shared}, "

var (
	hubSubnetwork    = resource("Subnetwork", "s", "network: hub, project: p, ipCidrRange: 10.0.0.0/24", "")
	sharedSubnetwork = resource("Subnetwork", "s", "network: vpc, project: p, ipCidrRange: 10.0.0.0/16, secondaryIpRange: [{rangeName: shared, ipCidrRange: 11.0.0.0/10}]", "")
	inFourZones      = strings.NewReplacer("us-east1", "us-central1")
)

func pair(i int, metadata, link, master, nodes string) []string {
	return []string{
		resource("Subnetwork", fmt.Sprint("s", i, metadata), "network: vpc, project: p, "+nodes, ""),
		resource("Cluster", fmt.Sprint("c", i), link+", project: p, ipAllocationPolicy: {clusterSecondaryRangeName: p}, "+master, ""),
	}
}

func inOneNetwork(i int, master, _ string) []string {
	return []string{resource("Cluster", fmt.Sprint("c", i), "network: vpc, project: p, "+master, "")}
}

func inOwnNetwork(i int, master, _ string) []string {
	return []string{resource("Cluster", fmt.Sprint("c", i), fmt.Sprintf("network: vpc%d, %s", i, master), "")}
}

func spoke(i int, network, master string) []string {
	const hub = "projects/p/global/networks/hub"
	return []string{
		resource("NetworkPeering", fmt.Sprint("to", i), "network: "+hub+", peerNetwork: "+network, ""),
		resource("NetworkPeering", fmt.Sprint("from", i), "network: "+network+", peerNetwork: "+hub, ""),
		resource("Cluster", fmt.Sprint("c", i), "network: "+network+", "+master, ""),
	}
}

// oneSpace wants every network to count the master ranges of all.
func oneSpace(count int) map[string]string {
	return map[string]string{"AuditJSON": fmt.Sprintf(`"usedAddresses": %d,`, 16*count), "PlanDraws": nth(12, 28, count/2-1).String()}
}

func listOf(count int, item func(i int) any) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprint(item(i))
	}
	return strings.Join(items, ", ")
}
