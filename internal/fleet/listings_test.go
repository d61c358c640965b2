package fleet

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// listed returns a record as GCP would list it in a project, with some more fields.
func listed(role gke.Role, project, name string, fields map[gke.Field]string) *Record {
	path := fmt.Sprintf("projects/%s/locations/us-east1/%s/%s", project, role, name)
	resource := gke.NewListed(role, path, name)
	fields[gke.Project] = project
	for field, value := range fields {
		resource.Set(gke.ForProvider, field, value)
		resource.Set(gke.AtProvider, field, value)
	}
	return NewRecord(GCP, resource)
}

// anyListing has the names and the ranges of anyObject, so that its records often show the same resources.
func anyListing(r *rand.Rand, project string) (records []*Record) {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	for range r.IntN(8) {
		name, other := pick("a", "b", "c", "d", "e"), pick("a", "b", "c", "d")
		cidr := pick(fmt.Sprintf("10.0.%d.0/%d", 4*r.IntN(8), 22+r.IntN(3)), fmt.Sprintf("10.0.%d.0/24", r.IntN(32)), "10.0.0.0/16")
		role := gke.Role(pick(string(gke.Subnetwork), string(gke.Cluster), string(gke.Route), string(gke.PeerSubnet)))
		fields := map[gke.Field]string{gke.NetworkName: other, gke.Destination: cidr}
		switch role {
		case gke.Subnetwork:
			fields = map[gke.Field]string{gke.NetworkName: other, gke.Location: "us-east1", gke.NodeRange: cidr}
		case gke.Cluster:
			fields = map[gke.Field]string{gke.SubnetworkName: other, gke.Location: "us-east1", gke.PodRange: cidr}
		default:
		}
		records = append(records, listed(role, project, name, fields))
	}
	return records
}

// answersOf spells what a ledger says of each record, in the order in which a message would.
func answersOf(l *Ledger, records []*Record, pool ipam.Pool) (answers []string) {
	spell := func(holdings []*Holding) (texts []string) {
		for _, h := range holdings {
			texts = append(texts, fmt.Sprintf("%s %p in %v of %p", h.Prefix, h.Record, h.Network.InGCP(), h.Holder.First))
		}
		return texts
	}
	taken := l.Taken()
	for _, r := range records {
		answers = append(answers, fmt.Sprintln(r, l.HolderOf(r).objects, l.NetworkOf(r).InGCP(), taken.Free(l.NetworkOf(r), pool), spell(taken.Against(r, pool...))))
	}
	for _, a := range l.Allocations() {
		answers = append(answers, fmt.Sprint(spell(a.Holdings)))
	}
	return answers
}

func TestSharedListingsAnswerAsTheirRecordsWould(t *testing.T) {
	pool := ipam.Pool{netip.MustParsePrefix("10.0.0.0/19")}
	joined := 0
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 1))
		// The path of the second project sorts before that of the first.
		first, second := anyListing(r, "p"), anyListing(r, []string{"p-2", "q"}[r.IntN(2)])
		listings := []*Ledger{New(first...), nil, New(second...)}

		// What the first composite has the listings remember must not mislead the second.
		for range 2 {
			fleet, _ := anyChange(t, r)
			settings := Settings{Spaces: NewSpaces(false, [][][]string{nil, {{"a", "b"}}, {{"a", "b", "c"}, {"c", "d"}}}[r.IntN(3)])}
			settings.pools = []map[gke.Use]*Pool{nil, {gke.Pods: {CIDRs: pool}}}[r.IntN(2)]
			observed := anyObject(t, r, Observed, 3)
			shared := fleet.WithListings(listings...).Under(settings).With(observed)
			copied := fleet.With(slices.Concat(first, second)...).Under(settings).With(observed)

			if diff := cmp.Diff(answersOf(copied, copied.allRecords(), pool), answersOf(shared, copied.allRecords(), pool)); diff != "" {
				t.Fatalf("seed %d (-want +got):\n%s", seed, diff)
			}
			joined += len(filter(fleet.allRecords(), func(own *Record) bool { return shared.HolderOf(own).First.Source == GCP }))
		}
	}
	if joined < 20 {
		t.Errorf("only %d of the fleet's records joined a listed one, so little was tested", joined)
	}
}

func TestAListedSubnetTellsTheNetworkOfTheFleetsCluster(t *testing.T) {
	cluster := record(t, Required, "Cluster", "a", inPlace+", subnetwork: terraform, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.0.0.0/20}", "")
	subnet := listed(gke.Subnetwork, "p", "terraform", map[gke.Field]string{gke.NetworkName: "vpc", gke.Location: "us-east1"})
	pool := ipam.Pool{netip.MustParsePrefix("10.0.0.0/19")}

	taken := New(cluster).WithListings(New(subnet)).Taken()

	for network, want := range map[string]string{"vpc": "10.0.16.0/20", "other": "10.0.0.0/19"} {
		if got := taken.Free(NetworkNamed(gke.Name{Project: "p", Name: network}), pool).String(); got != want {
			t.Errorf("%s has %s free, want %s", network, got, want)
		}
	}
}

func TestAProjectThatIsReadByItsIDAndByItsNumberHasEachRouteOnce(t *testing.T) {
	read := func() *Ledger {
		return New(listed(gke.Route, "p", "vpn", map[gke.Field]string{gke.NetworkName: "vpc", gke.Destination: "10.0.0.0/24"}))
	}
	if holders := New().WithListings(read(), read()).Holders(); len(holders) != 1 {
		t.Errorf("got %d holders, want 1", len(holders))
	}
}

func TestACompositeWorksOutOnlyItsOwnPartOfAListing(t *testing.T) {
	subnet := func(name, cidr string) *Record {
		return listed(gke.Subnetwork, "p", name, map[gke.Field]string{gke.NetworkName: "vpc", gke.Location: "us-east1", gke.NodeRange: cidr})
	}
	route := func(name, cidr string) *Record {
		return listed(gke.Route, "p", name, map[gke.Field]string{gke.NetworkName: "vpc", gke.Destination: cidr})
	}
	listing := New(subnet("managed", "10.0.0.0/24"), subnet("terraform", "10.0.1.0/24"), route("vpn", "10.0.2.0/24"), route("summary", "10.0.0.0/8"))
	managed := record(t, Required, "Subnetwork", "managed", "project: p, region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/24", "")
	settings := Settings{pools: map[gke.Use]*Pool{gke.Pods: {CIDRs: ipam.Pool{netip.MustParsePrefix("10.0.0.0/16")}}}}

	taken, another := New(managed).WithListings(listing).Under(settings).Taken(), New().WithListings(listing).Taken()

	var anew []string
	for r := range taken.changes.stale {
		anew = append(anew, r.InGCP.Name)
	}
	slices.Sort(anew)
	if diff := cmp.Diff([]string{"managed", "managed", "summary"}, anew); diff != "" {
		t.Errorf("worked out anew (-want +got):\n%s", diff)
	}
	if taken.listed[0] != another.listed[0] {
		t.Error("two composites have an index each")
	}
}
