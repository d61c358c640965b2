package fleet

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/internal/cache"
	"function-gke/internal/ipam"
)

// everyHolding works them all out anew, without the baseline.
func everyHolding(l *Ledger) (holdings []*Holding) {
	for _, r := range l.allRecords() {
		holdings = append(holdings, l.heldBy(r)...)
	}
	return holdings
}

// anyObject is one of few, so that they often refer to each other and share names in GCP.
func anyObject(t *testing.T, r *rand.Rand, source Source, version int) *Record {
	t.Helper()
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	name, other := pick("a", "b", "c", "d"), pick("a", "b", "c", "d")
	metadata := fmt.Sprintf("%s, resourceVersion: '%d', labels: {env: %s}, annotations: {%s}", name, version, pick("x", "z"),
		pick("", "", "gke.fn.crossplane.io/state: Proposed", "gke.fn.crossplane.io/state: Blocked", "crossplane.io/external-name: "+other))
	project := pick("", "project: p, ", "project: q, ")
	network := pick("network: "+other, "networkRef: {name: "+other+"}", "networkSelector: {matchLabels: {env: x}}", "networkSelector: {}")
	cidr := fmt.Sprintf("10.0.%d.0/%d", 4*r.IntN(8), 22+r.IntN(3))
	switch kind := pick("Network", "Subnetwork", "Cluster", "NodePool"); kind {
	case "Network":
		return record(t, source, kind, metadata, project+"autoCreateSubnetworks: false", "")
	case "Subnetwork":
		return record(t, source, kind, metadata, project+network+", region: us-east1, ipCidrRange: "+cidr, "")
	case "Cluster":
		link := pick(network, "subnetwork: "+other, "subnetworkRef: {name: "+other+"}", "subnetworkSelector: {matchLabels: {env: z}}")
		in := pick("p", "q")
		status := pick("", fmt.Sprintf("project: %s, id: projects/%[1]s/locations/us-east1/clusters/%s, network: projects/p/global/networks/%s", in, other, name))
		return record(t, source, kind, metadata, project+link+", location: us-east1, ipAllocationPolicy: {clusterIpv4CidrBlock: "+cidr+"}", status)
	default:
		link := pick("cluster: "+other, "clusterRef: {name: "+other+"}")
		return record(t, source, kind, metadata, project+link+", location: us-east1, networkConfig: {createPodRange: true, podIpv4CidrBlock: "+cidr+"}", "")
	}
}

// anyChange returns one fleet twice: as a change to an earlier ledger, and as a new one.
func anyChange(t *testing.T, r *rand.Rand) (replaced, anew *Ledger) {
	t.Helper()
	objects := map[string]*Record{}
	for range 14 {
		o := anyObject(t, r, Required, 1)
		objects[o.String()] = o
	}
	base := New(slices.Collect(maps.Values(objects))...)
	var removed, added []*Record
	for range r.IntN(3) {
		o := anyObject(t, r, Required, 2)
		old := objects[o.String()]
		if old != nil && old.ResourceVersion == "2" || old == nil && slices.ContainsFunc(removed, func(gone *Record) bool { return gone.id == o.id }) {
			continue
		}
		if delete(objects, o.String()); old != nil {
			removed = append(removed, old)
		}
		if r.IntN(3) > 0 {
			objects[o.String()], added = o, append(added, o)
		}
	}
	return base.Replacing(removed, added), New(slices.Collect(maps.Values(objects))...)
}

func TestALedgerThatIsKeptAnswersAsANewOneWould(t *testing.T) {
	pool := ipam.Pool{netip.MustParsePrefix("10.0.0.0/19")}
	spell := func(holdings []*Holding) []string {
		var texts []string
		for _, h := range holdings {
			texts = append(texts, fmt.Sprintf("%s %p in %v of %d", h.Prefix, h.Record, h.Network.InGCP(), len(h.Holder.Records())))
		}
		return slices.Sorted(slices.Values(texts))
	}
	baseline := 0
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		replaced, anew := anyChange(t, r)
		settings := Settings{Spaces: NewSpaces(false, [][][]string{nil, {{"a", "b"}}}[r.IntN(2)])}
		observed := anyObject(t, r, Observed, 3)
		kept := replaced.Under(settings).With(observed)
		fresh := anew.Under(settings).With(observed)
		taken, all := kept.Taken(), everyHolding(fresh)
		baseline += len(filter(taken.changes.baseline.Sorted, taken.changes.stands))
		if config := observed.ProviderConfig(); kept.ConfigProject(config) != fresh.ConfigProject(config) {
			t.Fatalf("seed %d: the provider config's project is %q, want %q", seed, kept.ConfigProject(config), fresh.ConfigProject(config))
		}
		certain := filter(kept.Overlaps(kept.Allocations()), func(o Overlap) bool { return o.Certain })
		if got := kept.CountOverlaps(); got != len(certain) {
			t.Fatalf("seed %d: counted %d of %d overlaps", seed, got, len(certain))
		}
		for _, asker := range fresh.allRecords() {
			against := filter(all, func(h *Holding) bool { return fresh.Spaces().Relate(fresh.NetworkOf(asker), h.Network) != Different })
			others := filter(against, func(h *Holding) bool {
				return h.Holder != fresh.HolderOf(asker) || h.State == "Bound" && h.Record.Confirmed
			})
			want := []any{pool.Without(cache.Prefixes(against)...).String(), spell(others)}
			got := []any{taken.Free(kept.NetworkOf(asker), pool).String(), spell(taken.Against(asker, pool...))}
			if asker == observed && asker.state != "Blocked" {
				want, got = append(want, pool.Without(cache.Prefixes(others)...).String()), append(got, taken.FreeFor(asker, pool).String())
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("seed %d, for %s (-want +got):\n%s", seed, asker, diff)
			}
		}
	}
	if baseline < 300 {
		t.Errorf("only %d holdings came from a baseline, so little was tested", baseline)
	}
}
