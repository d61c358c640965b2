package audit

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestOverlapsThatGCPAllows(t *testing.T) {
	const peered, dev = "fleet: {peered: [[prod, dev]]}", "network: projects/p/global/networks/dev"
	const block, older = ", ipCidrRange: 10.6.0.0/16", ", overlaps: [OVERLAP_EXISTING_SUBNET_RANGE]"
	subnet := listedSubnet("s", "10.6.0.0/20")
	internal := func(name, fields string) string { return managed("InternalRange", name, fields) }
	migration := func(fields string) string {
		return "{name: projects/p/locations/global/internalRanges/r, " + prod + ", ipCidrRange: 10.6.0.0/20, usage: FOR_MIGRATION, migration: {" + fields + "}}"
	}
	dump := func(rangeName string) string {
		return listedSubnet("s", "10.0.0.0/22", secondary(rangeName, "10.8.0.0/14"))
	}
	allocation := managed("GlobalAddress", "g", prod+", address: 10.6.0.0, prefixLength: 20")
	redis := func(mode string) string {
		return managed("Redis", "cache", "authorizedN"+prod[1:]+", connectMode: "+mode, "effectiveReservedIpRange: 10.6.0.8/29")
	}
	spoke := func(network, more string) string {
		return fmt.Sprintf("{name: projects/p/locations/global/spokes/%s, hub: projects/p/locations/global/hubs/h, linkedVpcNetwork: {uri: projects/p/global/networks/%[1]s}, %s}", network, more)
	}
	inDev := managed("Subnetwork", "d", dev+", ipCidrRange: 10.6.0.0/24")

	for name, tc := range map[string]struct {
		input           string
		resources, want []string
	}{
		"a range over an older subnet":         {"", []string{internal("r", prod+block+older), subnet}, nil},
		"a range inside an older subnet":       {"", []string{internal("r", prod+", ipCidrRange: 10.6.1.0/24"+older), subnet}, nil},
		"a range over a subnet that isn't yet": {"", []string{internal("r", prod+block+older), managed("Subnetwork", "s", prod+", ipCidrRange: 10.6.0.0/20")}, []string{"r=s"}},
		"a range that declares nothing":        {"", []string{internal("r", prod+block), subnet}, []string{"r=s"}},
		"a range that allows only routes":      {"", []string{internal("r", prod+block+", overlaps: [OVERLAP_ROUTE_RANGE]"), subnet}, []string{"r=s"}},
		"a range over an allocation":           {"", []string{internal("r", prod+block+older), managed("GlobalAddress", "g", prod, "address: 10.6.0.0, prefixLength: 20")}, []string{"g=r"}},
		"gcloud's range over an older subnet":  {"", []string{"{name: projects/p/locations/global/internalRanges/r, " + prod + block + older + "}", subnet}, nil},

		"a migration on its source":     {"", []string{migration("source: projects/p/regions/us-east1/subnetworks/s"), subnet}, nil},
		"a migration on its target":     {"", []string{migration("target: /projects/p/regions/us-east1/subnetworks/s"), subnet}, nil},
		"a migration on another subnet": {"", []string{migration("source: projects/q/regions/us-east1/subnetworks/s"), subnet}, []string{"r=s"}},
		"a migration that refers to its source": {"", []string{
			internal("r", prod+block+", usage: FOR_MIGRATION, migration: {sourceRef: {name: s}}"), managed("Subnetwork", "s", prod+block),
		}, nil},

		"two peers that don't share a range": {peered, []string{internal("a", prod+block+", peering: NOT_SHARED"), internal("b", dev+block+", peering: NOT_SHARED")}, nil},
		"only one of them doesn't":           {peered, []string{internal("a", prod+block+", peering: NOT_SHARED"), internal("b", dev+block+", peering: FOR_SELF")}, []string{"a=b"}},
		"two such ranges in one network":     {"", []string{internal("a", prod+block+", peering: NOT_SHARED"), internal("b", prod+block+", peering: NOT_SHARED")}, []string{"a=b"}},

		"two dumps with a renamed range":  {"", []string{dump("gke-shop-pods-11aa22bb"), dump("gke-shop-pods-33cc44dd")}, nil},
		"two dumps round a growth":        {"", []string{listedSubnet("s", "10.6.0.0/22"), subnet}, nil},
		"a growth over an earlier range":  {"", []string{listedSubnet("s", "10.6.0.0/22", secondary("x", "10.6.4.0/22")), subnet}, nil},
		"two subnets with one range":      {"", []string{dump("pods"), listedSubnet("t", "10.0.4.0/22", secondary("pods", "10.8.0.0/14"))}, []string{"s=t"}},
		"a spec that adds a range on one": {"", []string{dump("pods"), managed("Subnetwork", "s", prod+", secondaryIpRange: ["+secondary("more", "10.8.0.0/16")+"]")}, []string{"s=s"}},

		"an instance in its allocation":        {"", []string{allocation, redis("PRIVATE_SERVICE_ACCESS")}, nil},
		"a peered instance in an allocation":   {"", []string{allocation, redis("DIRECT_PEERING")}, []string{"cache=g"}},
		"an allocation's instance in a subnet": {"", []string{subnet, redis("PRIVATE_SERVICE_ACCESS")}, []string{"cache=s"}},
		"a file share in a subnet":             {"", []string{subnet, managed("Filestore", "f", "networks: [{"+prod+", reservedIpRange: 10.6.0.16/29}]")}, []string{"f=s"}},
		"a connector on its subnet":            {"", []string{subnet, managed("Connector", "c", "project: p, subnet: {name: s}", "ipCidrRange: 10.6.0.0/28")}, nil},
		"a connector's own range in a subnet":  {"", []string{subnet, managed("Connector", "c", prod+", ipCidrRange: 10.6.0.0/28")}, []string{"c=s"}},

		"gcloud's spokes":                       {"", []string{subnet, inDev, spoke("prod", ""), spoke("dev", "")}, []string{"d=s"}},
		"a spoke with a filter":                 {"", []string{subnet, inDev, spoke("prod", ""), strings.Replace(spoke("dev", ""), "uri:", "excludeExportRanges: [10.6.0.0/16], uri:", 1)}, []string{"d~s"}},
		"a spoke that isn't accepted":           {"", []string{subnet, inDev, spoke("prod", ""), spoke("dev", "state: INACTIVE")}, []string{"d~s"}},
		"an allocation, which no spoke exports": {"", []string{allocation, inDev, spoke("prod", ""), spoke("dev", "")}, []string{"d~g"}},
		"a list that only repeats the hub":      {peered, []string{allocation, inDev, spoke("prod", ""), spoke("dev", "")}, []string{"d~g"}},
		"a list beside a peering that one side shows": {peered, []string{
			subnet, inDev, "{kind: 'compute#network', selfLink: projects/p/global/networks/prod, peerings: [{name: x, " + dev + "}]}",
		}, []string{"d=s"}},
		"a spoke whose hub was deleted": {"", []string{subnet, inDev, spoke("prod", ""), spoke("dev", "state: OBSOLETE")}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			if got := pairs(mustRun(t, request(t, tc.input, tc.resources))); !slices.Equal(got, tc.want) {
				t.Errorf("got the overlaps %v, want %v", got, tc.want)
			}
		})
	}
}

func TestOnlyAMistakenRangeOfAServiceIsAFinding(t *testing.T) {
	for text, want := range map[string]int{"shares": 0, "auto": 0, "10.6.0.0/33": 1, "10.6.0.0": 1} {
		report := mustRun(t, request(t, "", []string{managed("Filestore", "f", "networks: [{"+prod+", reservedIpRange: "+text+"}]")}))
		if report.Summary.Findings != want || report.Summary.Ranges != 0 {
			t.Errorf("%s gives %v, want %d findings and no range", text, report.Summary, want)
		}
	}
}
