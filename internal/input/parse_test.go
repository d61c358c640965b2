package input

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"function-gke/input/v1beta1"
)

const fullInput = `
apiVersion: gke.fn.crossplane.io/v1beta1
kind: Input
metadata: {name: anything}
pools:
  master: {cidrs: [172.16.0.0/20], publicClusters: true, disabled: false}
  nodes: {cidrs: [10.0.0.0/16], size: 22.0, order: ByName}
  pods: {cidrs: [10.64.0.0/10], regions: {europe-west9: [10.32.0.0/11], mars-north1: [10.64.0.0/12]}}
  services: {cidrs: [10.8.0.0/14], size: null}
  privateServices: {cidrs: [10.200.0.0/13]}
networks:
- name: prod
  pools: {master: {disabled: true}, nodes: {cidrs: [10.64.0.0/16]}, pods: {cidrs: [172.16.0.0/12], rangeNames: ["*-pods", "pods-[0-9]"]}}
  reserved: [10.0.0.0/20]
- {name: projects/p/global/networks/prod}
reserved: [172.16.0.0/24, 169.254.0.0/16]
reservation: Immediate
fleet:
  scope: All
  peered: [[hub, projects/p/global/networks/spoke]]
  kinds: [{apiVersion: compute.gcp.upbound.io/v1beta2, kind: Subnetwork}]
  matchLabels: {example.org/fleet: a}
zones: {policy: Ignore, exclude: [us-central1-f], catalog: {mars-north1: [mars-north1-a]}, machines: {g2: [mars-north1-a]}}
autopilot: Reject
podRange: Ignore
defaultComputeClass: Ignore
statusField: status.gke
`

func toJSON(t testing.TB, document string) []byte {
	t.Helper()
	data, err := yaml.YAMLToJSON([]byte(document))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestDefaults(t *testing.T) {
	want := &v1beta1.Input{
		Pools:       v1beta1.Pools{Master: v1beta1.MasterPool{CIDRs: []string{"172.16.0.0/16", "172.18.0.0/15", "172.20.0.0/14", "172.24.0.0/13"}, Order: "Lowest"}},
		Imports:     "Guard",
		Reservation: "Confirmed", Fleet: v1beta1.Fleet{Scope: "Network", Discovery: "Installed"}, Zones: v1beta1.Zones{Policy: "All"},
		Autopilot: "Fix", PodRange: "Fix", DefaultComputeClass: "Keep", Checks: v1beta1.Checks{Mode: "Fix"},
	}
	want.APIVersion, want.Kind = "gke.fn.crossplane.io/v1beta1", "Input"
	for _, data := range []string{"", "null", "{}", `{"pools": {"master": null}}`} {
		got, err := Parse([]byte(data), nil)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("Parse(%q): %v (-want +got):\n%s", data, err, diff)
		}
	}

	full, err := Parse(toJSON(t, fullInput), nil)
	if err != nil {
		t.Fatal(err)
	}
	if sizes := [3]int{*full.Pools.Nodes.Size, *full.Pools.Pods.Size, *full.Pools.Services.Size}; sizes != [3]int{22, 18, 22} {
		t.Errorf("the sizes are %v", sizes)
	}
	// A network's pool replaces the input's whole, and so doesn't take its order.
	orders := [3]v1beta1.PoolOrder{full.Pools.Nodes.Order, full.Pools.Pods.Order, full.Networks[0].Pools.Nodes.Order}
	if orders != [3]v1beta1.PoolOrder{"ByName", "Lowest", "Lowest"} {
		t.Errorf("the orders are %v", orders)
	}
}

func TestRefusals(t *testing.T) {
	many := func(count int, item string) string { return "[" + strings.Repeat(item+",", count) + "]" }
	entries := func(count int, format string) string {
		var b strings.Builder
		for i := range count {
			fmt.Fprintf(&b, format+",", i)
		}
		return "{" + b.String() + "}"
	}
	for _, tc := range []struct{ input, want string }{
		{`[1]`, `input: Invalid value: [1]: must be an object`},
		{`{kind: Inptu}`, `kind: Unsupported value: "Inptu"`},
		{`{apiVersion: gke.fn.crossplane.io/v2}`, `apiVersion: Unsupported value`},
		{`{pools: {mastr: 1}}`, `pools.mastr: Invalid value: 1: unknown field; the fields here are master, nodes, pods, privateServices, services`},
		{`{Reserved: []}`, `Reserved: Invalid value: []: unknown field`},
		{`{pools: {master: {size: 28}}}`, `pools.master.size: Invalid value: 28: unknown field`},
		{`{fleet: {kinds: [{group: x}]}}`, `fleet.kinds[0].group: Invalid value: "x": unknown field`},
		{`{pools: {pods: {size: /18}}}`, `pools.pods.size: Invalid value: "/18": must be a whole number`},
		{`{pools: {pods: {size: 18.5}}}`, `pools.pods.size: Invalid value: 18.5`},
		{`{pools: {pods: {regions: {us-east1: [1]}}}}`, `pools.pods.regions[us-east1][0]: Invalid value: 1: must be a string`},
		{`{pools: {master: {disabled: "no"}}}`, `pools.master.disabled: Invalid value: "no": must be true or false`},
		{`{reserved: 10.0.0.0/8}`, `reserved: Invalid value: "10.0.0.0/8": must be a list`},
		{`{reserved: [10.0.0.0/8, ten]}`, `reserved[1]: Invalid value: "ten": must be a CIDR`},
		{`{reserved: [null]}`, `reserved[0]: Invalid value: "": must be a CIDR`},
		{`{reserved: ["fd00::/8"]}`, `reserved[0]: Invalid value: "fd00::/8": must be IPv4`},
		{`{pools: {master: {cidrs: [172.16.0.1/20]}}}`, `pools.master.cidrs[0]: Invalid value: "172.16.0.1/20": has host bits set`},
		{`{pools: {master: {cidrs: [169.254.0.0/20]}}}`, `"169.254.0.0/20": overlaps 169.254.0.0/16`},
		{`{pools: {master: {cidrs: [10.0.0.0/29]}}}`, `pools.master.cidrs: Invalid value: "10.0.0.0/29": is too small for a /28`},
		{`{pools: {master: {cidrs: []}}}`, `pools.master.cidrs: Required value`},
		{`{pools: {pods: {cidrs: [10.0.0.0/8], largest: 19}}}`, `pools.pods.largest: Invalid value: 19: must be no longer than size, which is 18`},
		{`{pools: {pods: {cidrs: [10.0.0.0/8], largest: 0}}}`, `pools.pods.largest: Invalid value: 0: must be from /`},
		{`{networks: [{name: a, pools: {nodes: {cidrs: [10.0.0.0/8], largest: 8}}}]}`, `networks[0].pools.nodes.largest: Invalid value: 8: must be from /9 to /29`},
		{`{pools: {pods: {largest: /15}}}`, `pools.pods.largest: Invalid value: "/15": must be a whole number`},
		{`{pools: {pods: {cidrs: [10.0.0.0/8], order: byName}}}`, `pools.pods.order: Unsupported value: "byName": supported values: "Lowest", "ByName"`},
		{`{pools: {master: {order: Random}}}`, `pools.master.order: Unsupported value: "Random"`},
		{`{networks: [{name: a, pools: {master: {order: Highest}}}]}`, `networks[0].pools.master.order: Unsupported value: "Highest"`},
		{`{pools: {nodes: {size: 22}}}`, `pools.nodes.cidrs: Required value`},
		{`{pools: {nodes: {cidrs: [10.0.0.0/24]}}}`, `pools.nodes.size: Invalid value: 22: no block of that size fits in pools.nodes.cidrs (10.0.0.0/24)`},
		{`{pools: {pods: {cidrs: [10.0.0.0/9], regions: {us-east1: [10.0.0.0/20]}}}}`, `fits in pools.pods.regions[us-east1]`},
		{`{pools: {nodes: {cidrs: [10.0.0.0/8], size: 30}}}`, `pools.nodes.size: Invalid value: 30: must be from /9 to /29`},
		{`{pools: {pods: {cidrs: [10.0.0.0/8], size: 0}}}`, `pools.pods.size: Invalid value: 0`},
		{`{pools: {services: {cidrs: [10.0.0.0/8], size: 15}}}`, `pools.services.size: Invalid value: 15`},
		{`{pools: {pods: {regions: {us-eats1: [10.0.0.0/9]}}}}`, `pools.pods.regions[us-eats1]: Invalid value: "us-eats1": is not a known region`},
		{`{pools: {nodes: {cidrs: [10.0.0.0/8]}, pods: {cidrs: [10.64.0.0/10]}}}`, `pools.pods.cidrs[0]: Invalid value: "10.64.0.0/10": overlaps 10.0.0.0/8 in pools.nodes.cidrs[0]`},
		{`{pools: {nodes: {cidrs: [10.0.0.0/16]}, pods: {regions: {us-east1: [10.0.0.0/9]}}}}`, `pools.pods.regions[us-east1][0]: Invalid value: "10.0.0.0/9": overlaps`},
		{`{pools: {nodes: {cidrs: [10.0.0.0/16, 10.0.0.0/20]}}}`, `pools.nodes.cidrs[1]: Invalid value: "10.0.0.0/20": overlaps`},
		{`{pools: {nodes: {cidrs: [172.20.0.0/16]}}}`, `of the default master pool; set pools.master.cidrs`},
		{`{pools: {privateServices: {cidrs: [10.0.0.0/8], size: 30}}}`, `pools.privateServices.size: Invalid value: 30: must be from /8 to /29`},
		{`{pools: {privateServices: {regions: {us-east1: [10.0.0.0/8]}}}}`, `pools.privateServices.regions: Invalid value: ["us-east1"]: can't be set`},
		{`{pools: {nodes: {cidrs: [10.0.0.0/8], rangeNames: [a]}}}`, `pools.nodes.rangeNames: Invalid value: ["a"]: can be set only for pods and services`},
		{`{pools: {pods: {cidrs: [10.0.0.0/8], rangeNames: [a, "pods-[0-9"]}}}`, `pools.pods.rangeNames[1]: Invalid value: "pods-[0-9": must be a range's name`},
		{`{pools: {pods: {cidrs: [10.0.0.0/8], rangeNames: ["pods-.*"]}}}`, `pools.pods.rangeNames[0]: Invalid value: "pods-.*"`},
		{`{pools: {pods: {cidrs: [10.0.0.0/8], rangeNames: [""]}}}`, `pools.pods.rangeNames[0]: Invalid value: ""`},
		{`{networks: [{reserved: [10.0.0.0/8]}]}`, `networks[0].name: Invalid value: "": must be a network's name`},
		{`{networks: [{name: a, reserved: [ten]}]}`, `networks[0].reserved[0]: Invalid value: "ten"`},
		{`{networks: [{name: a}, {name: b}, {name: global/networks/a}]}`, `networks[2].name: Invalid value: "global/networks/a": is also the network of networks[0]`},
		{
			`{networks: [{name: projects/p/global/networks/a}, {name: "https://www.googleapis.com/compute/v1/projects/p/global/networks/a"}]}`,
			`is also the network of networks[0]`,
		},
		{
			`{pools: {nodes: {cidrs: [10.0.0.0/16]}}, networks: [{name: a, pools: {pods: {cidrs: [10.0.0.0/9]}}}]}`,
			`networks[0].pools.pods.cidrs[0]: Invalid value: "10.0.0.0/9": overlaps 10.0.0.0/16 in pools.nodes.cidrs[0]`,
		},
		{
			`{pools: {pods: {cidrs: [10.0.0.0/9]}}, networks: [{name: a, pools: {master: {cidrs: [10.0.0.0/24]}}}]}`,
			`networks[0].pools.master.cidrs[0]: Invalid value: "10.0.0.0/24": overlaps 10.0.0.0/9 in pools.pods.cidrs[0]`,
		},
		{`{fromEnvironment: gke}`, `fromEnvironment: Invalid value: "gke": there is no environment`},
		{`{reservation: confirmed}`, `reservation: Unsupported value: "confirmed": supported values: "Confirmed", "Immediate"`},
		{`{autopilot: Keep, podRange: x, defaultComputeClass: Fix}`, `"Ignore"; podRange: Unsupported value: "x"`},
		{`{fleet: {scope: Project}}`, `fleet.scope: Unsupported value`},
		{`{fleet: {peered: [[hub, "a b"]]}}`, `fleet.peered[0][1]: Invalid value: "a b"`},
		{`{fleet: {kinds: [{apiVersion: v1, kind: Secret}]}}`, `fleet.kinds[0]: Invalid value: "v1 Secret"`},
		{`{fleet: {kinds: [{apiVersion: compute.gcp.upbound.io/v9, kind: Subnetwork}]}}`, `fleet.kinds[0].apiVersion: Unsupported value`},
		{`{fleet: {matchLabels: {"a,b": c}}}`, `fleet.matchLabels: Invalid value: "a,b"`},
		{`{fleet: {matchLabels: {a: "b,c=d"}}}`, `fleet.matchLabels[a]: Invalid value: "b,c=d"`},
		{`{zones: {policy: Some}}`, `zones.policy: Unsupported value`},
		{`{zones: {exclude: [us-central1]}}`, `zones.exclude[0]: Invalid value: "us-central1": must be a zone`},
		{`{zones: {catalog: {r1: []}}}`, `zones.catalog[r1]: Required value`},
		{`{zones: {catalog: {r1: [r2-a]}}}`, `zones.catalog[r1][0]: Invalid value: "r2-a"`},
		{`{zones: {catalog: {"r\n1": [r1-a]}}}`, `zones.catalog[r\n1]: Invalid value: "r\n1"`},
		{`{zones: {machines: {g2: []}}}`, `zones.machines[g2]: Required value`},
		{`{zones: {machines: {g2: [us-central1]}}}`, `zones.machines[g2][0]: Invalid value: "us-central1": must be a zone`},
		{`{zones: {machines: {G2: [us-central1-a]}}}`, `zones.machines[G2]: Invalid value: "G2": must be a machine series`},
		{`{zones: {machines: {g2: us-central1-a}}}`, `zones.machines[g2]: Invalid value: "us-central1-a": must be a list`},
		{`{checks: {mode: Off}}`, `checks.mode: Invalid value: false: must be a string`},
		{`{checks: {mode: warn}}`, `checks.mode: Unsupported value: "warn"`},
		{`{checks: {ignore: [dual-stack, rangename]}}`, `checks.ignore[1]: Invalid value: "rangename": is no check's name; did you mean range-name?`},
		{`{checks: {ignore: ` + many(maxIgnoredChecks+1, "x") + `}}`, `checks.ignore: Too many`},
		{`{statusField: spec.gke}`, `statusField: Invalid value: "spec.gke": must be a field under status`},
		{`{statusField: status.conditions}`, `belongs to Crossplane`},

		{`{reserved: ` + many(12, "x") + `}`, `; and 2 more`},
		{`{reserved: ` + many(maxReserved+1, "x") + `}`, `reserved: Too many: 50001: must have at most 50000 items`},
		{`{pools: {pods: {cidrs: ` + many(maxPoolCIDRs+1, "x") + `}}}`, `pools.pods: Too many`},
		{`{pools: {pods: {cidrs: [10.0.0.0/8], rangeNames: ` + many(maxRangeNames+1, "x") + `}}}`, `pools.pods.rangeNames: Too many`},
		{`{networks: ` + many(maxNetworks+1, "{}") + `}`, `networks: Too many: 1001`},
		{`{networks: ` + many(3, `{pools: {pods: {cidrs: `+many(maxPoolCIDRs, "x")+`}}}`) + `}`, `networks[*].pools: Too many: 3000`},
		{`{reserved: [x], networks: [{reserved: ` + many(maxReserved, "x") + `}]}`, `networks[*].reserved: Too many: 50001`},
		{`{fleet: {peered: ` + many(maxPeeredNetworks/2+1, "[a,b]") + `}}`, `fleet.peered: Too many`},
		{`{fleet: {kinds: ` + many(maxKinds+1, "{}") + `}}`, `fleet.kinds: Too many`},
		{`{fleet: {matchLabels: ` + entries(maxLabels+1, "k%d: v") + `}}`, `fleet.matchLabels: Too many`},
		{`{zones: {exclude: ` + many(maxExcludedZones+1, "x") + `}}`, `zones.exclude: Too many`},
		{`{zones: {catalog: ` + entries(maxRegions+1, "r%d: []") + `}}`, `zones.catalog: Too many`},
		{`{zones: {catalog: {r1: ` + many(maxZonesInRegion+1, "r1-a") + `}}}`, `zones.catalog[r1]: Too many`},
		{`{zones: {machines: ` + entries(maxMachines+1, "m%d: []") + `}}`, `zones.machines: Too many`},
		{`{zones: {machines: {g2: ` + many(maxZonesOfMachine+1, "r1-a") + `}}}`, `zones.machines[g2]: Too many`},
	} {
		if _, err := Parse(toJSON(t, tc.input), nil); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%.80s\n got: %v\nwant: %s", tc.input, err, tc.want)
		}
	}
}

func TestADisabledMasterPoolOverlapsNothing(t *testing.T) {
	if _, err := Parse(toJSON(t, `{pools: {master: {disabled: true}, nodes: {cidrs: [172.16.0.0/12]}}}`), nil); err != nil {
		t.Error(err)
	}
}

// FuzzInput checks that a refusal is one short line, and that what is accepted
// can be relied on and is accepted again.
func FuzzInput(f *testing.F) {
	f.Add(toJSON(f, fullInput))
	f.Add([]byte(`{"pools": {"pods": {"size": 1e400}}, "metadata": 3}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		in, err := Parse(data, nil)
		if err != nil {
			if message := err.Error(); len(message) > 5000 || strings.ContainsAny(message, "\r\n") {
				t.Errorf("the error isn't one short line: %q", message)
			}
			return
		}
		for _, cidr := range append(in.Reserved, in.Pools.Master.CIDRs...) {
			if prefix := netip.MustParsePrefix(cidr); !prefix.Addr().Is4() || prefix != prefix.Masked() {
				t.Errorf("accepted %s", cidr)
			}
		}
		encoded, err := json.Marshal(in)
		if err == nil {
			_, err = Parse(encoded, nil)
		}
		if err != nil {
			t.Errorf("%s isn't accepted again: %v", encoded, err)
		}
	})
}
