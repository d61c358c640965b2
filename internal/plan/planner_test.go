package plan

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/input"
	"function-gke/internal/life"
)

// The cases in internal/function/testdata/cases test this package through RunFunction.

type object = map[string]any

// blockAt returns a block of 10.0.0.0/16, by its offset in /24s.
func blockAt(offset, size int) netip.Prefix {
	return netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, byte(offset), 0}), size).Masked()
}

// randomHolder returns a resource with one range, and whether that is in the way.
func randomHolder(random *rand.Rand, name string, cidr netip.Prefix) (object, bool) {
	network := []string{"vpc", "vpc", "projects/p/global/networks/vpc", "other"}[random.IntN(4)]
	state := []string{"", "", "Proposed", "Blocked"}[random.IntN(4)]
	holder := object{
		"apiVersion": "container.gcp.upbound.io/v1beta2", "kind": "Cluster",
		"metadata": object{"name": name, "annotations": object{"gke.fn.crossplane.io/state": state}},
	}
	fields := object{"network": network}
	holder["spec"] = object{"forProvider": fields}
	switch random.IntN(3) {
	case 0:
		fields["clusterIpv4Cidr"] = cidr.String()
	case 1:
		holder["status"] = object{"atProvider": object{"servicesIpv4Cidr": cidr.String()}}
	default:
		holder["apiVersion"], holder["kind"] = "compute.gcp.upbound.io/v1beta2", "Subnetwork"
		fields["secondaryIpRange"] = []any{object{"rangeName": "r", "ipCidrRange": cidr.String()}}
	}
	return holder, network != "other" && state != "Blocked"
}

func lowestFree(pool []netip.Prefix, size int, taken []netip.Prefix) string {
	for _, cidr := range pool {
		for offset := range 256 {
			if block := blockAt(offset, size); cidr.Bits() <= size && cidr.Contains(block.Addr()) && !slices.ContainsFunc(taken, block.Overlaps) {
				return block.String()
			}
		}
	}
	return ""
}

func TestChoiceIsTheLowestFreeBlockInAnyOrder(t *testing.T) {
	full := 0
	const seeds = 1000
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		size := 20 + random.IntN(5)
		var pool, taken []netip.Prefix
		var cidrs []string
		for range 1 + random.IntN(3) {
			if cidr := blockAt(random.IntN(256), 18+random.IntN(3)); !slices.ContainsFunc(pool, cidr.Overlaps) {
				pool, cidrs = append(pool, cidr), append(cidrs, `"`+cidr.String()+`"`)
			}
		}
		var others []object
		for i := range random.IntN(40) {
			cidr := blockAt(random.IntN(256), 18+random.IntN(11))
			holder, inTheWay := randomHolder(random, fmt.Sprint("holder-", i), cidr)
			if others = append(others, holder); inTheWay {
				taken = append(taken, cidr)
			}
		}
		in, err := input.Parse(fmt.Appendf(nil, `{"reservation": "Immediate", "checks": {"mode": "Ignore"}, "pools": {"pods": {"cidrs": [%s], "size": %d}}}`, strings.Join(cidrs, ","), size), nil)
		if err != nil {
			t.Fatal(err)
		}
		cluster, _ := gke.View(object{"apiVersion": "container.gcp.upbound.io/v1beta2", "kind": "Cluster", "spec": object{"forProvider": object{"network": "vpc"}}})
		run := func() Result {
			req := life.Request{Input: in, Caller: life.Crossplane, Resources: []life.Resource{{Name: "c", Desired: cluster}}}
			return WithFleet(Request{Request: req}, fleet.New(fleet.Records(fleet.Required, others)...))
		}

		result, want := run(), lowestFree(pool, size, taken)
		if got := result.Resources[0].Entry.Ranges["pods"]; got != want || result.Fatal != (want == "") {
			t.Fatalf("seed %d: got %q, want %q: %s", seed, got, want, result.Condition.Message)
		}
		random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
		if diff := cmp.Diff(result, run(), cmp.Transformer("Object", (*gke.Resource).Object), cmpopts.EquateComparable(netip.Prefix{}, fleet.Network{})); diff != "" {
			t.Fatalf("seed %d: the fleet's order matters:\n%s", seed, diff)
		}
		if want == "" {
			full++
		}
	}
	if full < seeds/50 || full > seeds/2 {
		t.Errorf("%d of %d pools were full, so one outcome is hardly tested", full, seeds)
	}
}
