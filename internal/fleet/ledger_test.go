package fleet

import (
	"fmt"
	"net/netip"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"function-gke/internal/cache"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// record takes flow YAML. The name may be followed by more metadata.
func record(t *testing.T, source Source, kind, name, spec, status string) *Record {
	t.Helper()
	group := map[string]string{"Cluster": "container", "NodePool": "container", "Network": "compute", "Subnetwork": "compute"}[kind]
	var object map[string]any
	text := fmt.Sprintf("{apiVersion: %s.gcp.upbound.io/v1beta2, kind: %s, metadata: {name: %s}, spec: {forProvider: {%s}}, status: {atProvider: {%s}}}", group, kind, name, spec, status)
	if err := yaml.Unmarshal([]byte(text), &object); err != nil {
		t.Fatal(err)
	}
	return Records(source, []map[string]any{object})[0]
}

const (
	proposed = "annotations: {gke.fn.crossplane.io/state: Proposed}"
	running  = "id: projects/p/locations/us-east1/clusters/a"
	inPlace  = "project: p, location: us-east1"
)

func TestTheSameResource(t *testing.T) {
	type side struct {
		source             Source
		name, spec, status string
	}
	cases := map[string]struct {
		a, b side
		want bool
	}{
		"OneControlPlane":      {side{Required, "a, uid: x", "network: a", ""}, side{Observed, "a, uid: z", "network: b", ""}, true},
		"OneUID":               {side{File, "a, uid: x", "project: p", ""}, side{File, "a, uid: x", "project: q", ""}, true},
		"TwoUIDs":              {side{File, "a, uid: x", "", ""}, side{File, "a, uid: z", "", ""}, false},
		"TwoProjects":          {side{File, "a", "project: p", ""}, side{File, "a", "project: q", ""}, false},
		"TwoNetworks":          {side{File, "a", "network: a", ""}, side{File, "a", "network: b", ""}, false},
		"StatusNamesIt":        {side{Required, "old", "", running}, side{Required, "a", inPlace, ""}, true},
		"ButNotAProposal":      {side{Required, "old", "", running}, side{Required, "a, " + proposed, inPlace, ""}, false},
		"NorWithoutAProject":   {side{Required, "old", "", running}, side{Required, "a", "location: us-east1", ""}, false},
		"UnlessGCPHasOnlyThat": {side{GCP, "listed", "", running}, side{File, "a", "location: us-east1", ""}, true},
		"RivalsForOneName":     {side{File, "a", inPlace, ""}, side{File, "b, annotations: {crossplane.io/external-name: a}", inPlace, ""}, false},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			a := record(t, tc.a.source, "Cluster", tc.a.name, tc.a.spec, tc.a.status)
			b := record(t, tc.b.source, "Cluster", tc.b.name, tc.b.spec, tc.b.status)
			for way, l := range map[string]*Ledger{"at once": New(a, b), "reversed": New(b, a), "one by one": New(a).With(b)} {
				if got := l.HolderOf(a) == l.HolderOf(b); got != tc.want || len(l.Holders()) != map[bool]int{true: 1, false: 2}[got] {
					t.Errorf("%s: one holder is %t, of %d", way, got, len(l.Holders()))
				}
			}
		})
	}
}

func TestTheBoundCopyIsBelievedAndThenTheNewest(t *testing.T) {
	var copies []*Record
	for _, name := range []string{"a, resourceVersion: '20'", "a, resourceVersion: '9'", "a, resourceVersion: '1000', " + proposed, "a, resourceVersion: '999', " + proposed, "a, " + proposed} {
		copies = append(copies, record(t, File, "Cluster", name, "", ""))
	}
	for best, want := range copies {
		rest := slices.Clone(copies[best:])
		slices.Reverse(rest)
		if got, err := New(rest...).Find(record(t, File, "Cluster", "a", "", ""), ""); got != want || err != nil {
			t.Errorf("got %+v and %v, want version %q", got, err, want.ResourceVersion)
		}
	}
}

func TestOnlyAReadOfTheFleetShowsAVersion(t *testing.T) {
	own := record(t, Observed, "Cluster", "a, resourceVersion: '7'", "", "")
	for read, want := range map[string]bool{"a, resourceVersion: '7'": true, "a, resourceVersion: '8'": false, "b, resourceVersion: '7'": false} {
		if got := New(record(t, Required, "Cluster", read, "", "")).With(own).Shows(own); got != want {
			t.Errorf("beside %s, got %t", read, got)
		}
	}
}

func TestWithLeavesTheLedgerAsItWas(t *testing.T) {
	cluster := record(t, Required, "Cluster", "a", "networkRef: {name: net}", "")
	before := New(cluster)
	after := before.With(record(t, Required, "Network", "net", "project: p", ""), record(t, Required, "Cluster", "a, resourceVersion: '2'", "", ""))
	if name := after.NetworkOf(cluster).InGCP(); name != (gke.Name{Project: "p", Name: "net"}) || len(after.HolderOf(cluster).Records()) != 2 {
		t.Errorf("afterwards it is in %q", name)
	}
	if got := before.NetworkOf(cluster); got.Unresolved != `its reference to Network "net"` || len(before.HolderOf(cluster).Records()) != 1 {
		t.Errorf("before, it is in %+v", got)
	}
}

func TestAnUnknownNetworkSaysWhy(t *testing.T) {
	others := []*Record{
		record(t, File, "Network", "a, labels: {env: prod}", "", ""), record(t, File, "Network", "b, labels: {env: prod}", "", ""),
		record(t, File, "Subnetwork", "s", "networkRef: {name: gone}", ""),
	}
	for spec, want := range map[string]string{
		"networkSelector: {matchLabels: {env: dev}}":  `its Network selector "env=dev" leads nowhere`,
		"networkSelector: {matchLabels: {env: prod}}": `its Network selector "env=prod" matches several resources`,
		"subnetworkRef: {name: s}":                    `it is in the network of Subnetwork "s", and its reference to Network "gone" leads nowhere`,
		"subnetwork: elsewhere":                       `its Subnetwork "elsewhere" leads nowhere`,
		"network: a/b":                                `"a/b" is no network's name, path or URL`,
		"networkRef: {name: a}":                       "",
	} {
		cluster := record(t, File, "Cluster", "c", spec, "")
		if got := New(others...).With(cluster).NetworkOf(cluster).Unknown; got != want {
			t.Errorf("%s: got %q, want %q", spec, got, want)
		}
	}
}

func TestOwner(t *testing.T) {
	const controller = "ownerReferences: [{controller: true, name: web-x1, uid: u}]"
	for name, want := range map[string]string{
		"a":                "no composite",
		"a, " + controller: `the composite "web-x1"`,
		"a, " + controller + ", labels: {crossplane.io/claim-namespace: team, crossplane.io/claim-name: web}": `the claim "team/web"`,
	} {
		if got := record(t, Required, "Cluster", name, "", "").Owner.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// The free part of a pool is remembered and shared, so it is held to a fresh count.
func TestFreeIsThePoolWithoutWhatStandsAgainstIt(t *testing.T) {
	networks := []string{
		"network: a", "network: a, project: p", "network: a, project: q", "network: b, project: p", "network: c, project: p", "network: d, project: p",
		"networkRef: {name: gone}", "networkSelector: {matchLabels: {pair: ab}}", "networkSelector: {matchLabels: {pair: cd}}",
	}
	pool := ipam.Pool{netip.MustParsePrefix("10.0.0.0/16")}
	for _, spaces := range []Spaces{
		{}, NewSpaces(true, nil), NewSpaces(false, [][]string{{"projects/q/global/networks/a", "c"}}),
		NewSpaces(false, [][]string{{"a", "b", "c", "d"}}), NewSpaces(false, [][]string{{"a", "b", "c"}, {"c", "d"}}),
	} {
		var records []*Record
		for name, pair := range map[string]string{"a": "ab", "b": "ab", "c": "cd", "d": "cd"} {
			records = append(records, record(t, File, "Network", name+", labels: {pair: "+pair+"}", "project: p", ""))
		}
		var subnets []*Record
		for i, network := range networks {
			subnets = append(subnets, record(t, File, "Subnetwork", fmt.Sprint("s", i), fmt.Sprintf("%s, ipCidrRange: 10.0.%d.0/24", network, i), ""))
		}
		l := New(append(records, subnets...)...).Under(Settings{Spaces: spaces})
		taken, held := l.Taken(), everyHolding(l)
		for i, drawer := range subnets {
			for _, asker := range subnets {
				network := l.NetworkOf(asker)
				want := pool.Without(cache.Prefixes(filter(held, func(h *Holding) bool { return spaces.Relate(network, h.Network) != Different }))...)
				if diff := cmp.Diff(want.String(), taken.Free(network, pool).String()); diff != "" {
					t.Fatalf("after %d draws, for %s:\n%s", i, asker, diff)
				}
			}
			drawn := l.Hold(drawer, gke.Range{Prefix: netip.MustParsePrefix(fmt.Sprintf("10.0.%d.0/24", 100+i))}, gke.Bound)
			taken.Add([]*Holding{drawn})
			held = append(held, drawn)
		}
	}
}
