package watch

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

type object = map[string]any

func subnetwork(name string, version int, env string) object {
	return object{
		"apiVersion": "compute.gcp.upbound.io/v1beta2", "kind": "Subnetwork",
		"metadata": object{"name": name, "resourceVersion": fmt.Sprint(version), "labels": object{"env": env}},
		"spec":     object{"forProvider": object{"network": "vpc", "ipCidrRange": fmt.Sprintf("10.%d.%d.0/24", version/256, version%256)}},
	}
}

func held(ledger *fleet.Ledger) (ranges []string) {
	for _, a := range ledger.With().Allocations() {
		ranges = append(ranges, a.Record.Name+" "+a.Prefix.String())
	}
	return ranges
}

func TestABookHasEveryChangeWhileItIsRebuilt(t *testing.T) {
	r, s := rand.New(rand.NewPCG(1, 0)), newStore()
	kind, _ := gke.LookUp("compute.gcp.upbound.io/v1beta2", "Subnetwork")
	prod := scope{kind: {"env": "prod"}}
	want := map[string]*fleet.Record{}
	var rebuilding sync.WaitGroup
	rebuilds := 0
	for version := 1; version <= 3000; version++ {
		name := fmt.Sprint("s", r.IntN(300))
		switch {
		case version%1000 == 0:
			want = map[string]*fleet.Record{name: fleet.Records(fleet.Required, []object{subnetwork(name, version, "prod")})[0]}
			s.replace(kind, []*fleet.Record{want[name]})
		case r.IntN(4) == 0:
			delete(want, name)
			s.put(id{kind: kind, name: name}, nil)
		default:
			want[name] = fleet.Records(fleet.Required, []object{subnetwork(name, version, []string{"prod", "dev"}[r.IntN(2)])})[0]
			s.put(idOf(want[name]), want[name])
		}
		if version%50 != 0 {
			continue
		}

		rebuilding.Wait()
		for _, in := range []scope{nil, prod} {
			records := slices.DeleteFunc(slices.Collect(maps.Values(want)), func(r *fleet.Record) bool { return in != nil && r.Labels["env"] != "prod" })
			if diff := cmp.Diff(held(fleet.New(records...)), held(s.read(in, nil))); diff != "" {
				t.Fatalf("at version %d, in %v (-want +got):\n%s", version, in, diff)
			}
		}
		for _, b := range slices.Collect(maps.Values(s.ledgers)) {
			s.mu.Lock()
			if len(b.replaced) > mostDrift(len(s.records)) {
				rebuilds++
			}
			s.mu.Unlock()
			rebuilding.Go(func() { s.compact(b) })
		}
	}
	if rebuilding.Wait(); rebuilds == 0 {
		t.Error("no book was rebuilt")
	}
}

func TestCompactingForgetsChangesOutsideAScope(t *testing.T) {
	s := newStore()
	kind, _ := gke.LookUp("compute.gcp.upbound.io/v1beta2", "Subnetwork")
	prod := scope{kind: {"env": "prod"}}
	s.read(prod, nil)
	for n := range mostDrift(0) + 1 {
		r := fleet.Records(fleet.Required, []object{subnetwork(fmt.Sprint("s", n), 1, "dev")})[0]
		s.put(idOf(r), r)
	}

	s.compact(s.ledgers[prod.key()])

	if left := len(s.ledgers[prod.key()].replaced); left > 0 {
		t.Errorf("%d changes are left", left)
	}
}

func TestAListIsInTheLedgerAtOnce(t *testing.T) {
	s := newStore()
	var records []*fleet.Record
	for n := range mostChanges + 1 {
		records = append(records, fleet.Records(fleet.Required, []object{subnetwork(fmt.Sprint("s", n), 1, "prod")})...)
	}

	s.replace(records[0].Kind, records)

	if ledger := s.read(nil, nil).With(); len(ledger.Holders()) != len(records) || ledger.Drift() > 0 {
		t.Errorf("the ledger has %d of %d resources, and a draw must work out %d anew", len(ledger.Holders()), len(records), ledger.Drift())
	}
}

func TestTrimKeepsWhatIsReadAndSharesWhatIsEqual(t *testing.T) {
	withMore := func(o, more object) object {
		maps.Copy(o["spec"].(object)["forProvider"].(object), more)
		return o
	}
	ranges := func(cidr any) object {
		return object{"secondaryIpRange": []any{object{"rangeName": "pods", "ipCidrRange": cidr}}}
	}
	similar := trim(withMore(subnetwork("a", 1, "prod"), ranges("10.8.0.0/16")), nil)
	for _, more := range []object{{}, ranges("10.8.0.0/16"), ranges("10.9.0.0/16"), ranges(nil), {"secondaryIpRange": []any{}}, {"secondaryIpRange": "text"}, {"region": nil}} {
		got := trim(withMore(withMore(subnetwork("a", 1, "prod"), more), object{"neverRead": "text"}), similar)
		if diff := cmp.Diff(withMore(subnetwork("a", 1, "prod"), more), got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		if reflect.ValueOf(got["metadata"]).Pointer() != reflect.ValueOf(similar["metadata"]).Pointer() {
			t.Error("equal metadata is kept twice")
		}
	}
}
