//go:build unix

package cli

import (
	"fmt"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// nth returns a block from the start of a /8. Every other one is left free.
func nth(first byte, size, i int) netip.Prefix {
	offset := 2 * i << (32 - size)
	return netip.PrefixFrom(netip.AddrFrom4([4]byte{first, byte(offset >> 16), byte(offset >> 8), byte(offset)}), size)
}

// shapes are the fleets in which comparing each with each is tempting. Each gives
// its i-th part, whose ranges are pinned or are left to be drawn.
var shapes = map[string]func(i int, master, nodes string) []string{
	"PairsByReference": func(i int, master, nodes string) []string {
		return pair(i, "", fmt.Sprintf("subnetworkRef: {name: s%d}", i), master, nodes)
	},
	"PairsBySelector": func(i int, master, nodes string) []string {
		return pair(i, fmt.Sprintf(", labels: {role: gke, id: s%d}", i), fmt.Sprintf("subnetworkSelector: {matchLabels: {role: gke, id: s%d}}", i), master, nodes)
	},
	"PairsInNamespaces": func(i int, master, nodes string) []string {
		text := documents(pair(0, fmt.Sprintf(", annotations: {crossplane.io/external-name: s%d}", i), "subnetworkRef: {name: s0}", master, nodes)...)
		return []string{strings.NewReplacer("upbound.io/v1beta2", "m.upbound.io/v1beta1", "metadata: {", fmt.Sprintf("metadata: {namespace: n%d, ", i)).Replace(text)}
	},
	"SelectorForEveryNetwork": func(i int, master, _ string) []string {
		return []string{
			resource("Network", fmt.Sprint("n", i), "project: p, autoCreateSubnetworks: false", ""),
			resource("Cluster", fmt.Sprint("c", i), "networkSelector: {}, "+master, ""),
		}
	},
	"ManyProviderConfigs": func(i int, master, _ string) []string {
		cluster := resource("Cluster", fmt.Sprint("c", i), "network: vpc, "+master, "")
		return []string{strings.Replace(cluster, "spec: {", fmt.Sprintf("spec: {providerConfigRef: {name: tenant%d}, ", i), 1)}
	},
	"ManyNetworks": func(i int, master, _ string) []string {
		return []string{resource("Cluster", fmt.Sprint("c", i), fmt.Sprintf("network: vpc%d, %s", i, master), "")}
	},
}

func pair(i int, metadata, link, master, nodes string) []string {
	return []string{
		resource("Subnetwork", fmt.Sprint("s", i, metadata), "network: vpc, project: p, "+nodes, ""),
		resource("Cluster", fmt.Sprint("c", i), link+", project: p, ipAllocationPolicy: {clusterSecondaryRangeName: p}, "+master, ""),
	}
}

// BenchmarkScaling reports how many times the CPU each command takes for 5,000
// parts of a shape as for 500.
func BenchmarkScaling(b *testing.B) {
	const few, many = 500, 5000
	dir := b.TempDir()
	save := func(name string, texts ...string) []string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(documents(texts...)), 0o644); err != nil {
			b.Fatal(err)
		}
		return []string{path}
	}
	input := save("input.yaml", "pools: {nodes: {cidrs: [10.0.0.0/8], size: 26}, pods: {cidrs: [11.0.0.0/8], size: 24}, master: {cidrs: [12.0.0.0/8]}}")
	quiet := streams{out: io.Discard, err: io.Discard}

	for name, shape := range shapes {
		write := func(count int, pinned bool) []string {
			var texts []string
			for i := range count {
				master, nodes, pods := "/28", "/26", "/26"
				if pinned {
					master, nodes, pods = nth(12, 28, i).String(), nth(10, 26, i).String(), nth(11, 26, i).String()
				}
				texts = append(texts, shape(i, "privateClusterConfig: {masterIpv4CidrBlock: "+master+"}", "ipCidrRange: "+nodes+", secondaryIpRange: [{rangeName: p, ipCidrRange: "+pods+"}]")...)
			}
			return save(fmt.Sprint(name, count, pinned), texts...)
		}
		one := save("one.yaml", resource("Cluster", "new", "networkSelector: {}, privateClusterConfig: {enablePrivateNodes: true}", ""))
		for command, run := range map[string]func(files []string) error{
			"Audit": func(files []string) error {
				return (&Audit{InputFlags: InputFlags{Input: input}, Files: files}).run(quiet, time.Now())
			},
			"PlanBeside": func(files []string) error {
				return (&Plan{InputFlags: InputFlags{Input: input}, Fleet: files, Files: one}).run(quiet, time.Now())
			},
			"PlanPins": func(files []string) error {
				return (&Plan{InputFlags: InputFlags{Input: input}, Files: files}).run(quiet, time.Now())
			},
			"PlanDraws": func(files []string) error {
				return (&Plan{InputFlags: InputFlags{Input: input}, Files: files}).run(quiet, time.Now())
			},
		} {
			b.Run(name+"/"+command, func(b *testing.B) {
				small, large := write(few, command != "PlanDraws"), write(many, command != "PlanDraws")
				var forFew, forMany time.Duration
				for b.Loop() {
					forFew += cpuOf(b, many/few, func() error { return run(small) }) / (many / few)
					forMany += cpuOf(b, 1, func() error { return run(large) })
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(forMany.Seconds()/float64(b.N), "cpu-s")
				b.ReportMetric(float64(forMany)/float64(forFew), "times")
			})
		}
	}
}

func cpuOf(b *testing.B, times int, run func() error) time.Duration {
	b.Helper()
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	for range times {
		if err := run(); err != nil {
			b.Fatal(err)
		}
	}
	return used() - before
}
