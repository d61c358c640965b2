package compat

import (
	"net/netip"
	"regexp"
	"slices"
	"testing"

	"sigs.k8s.io/yaml"
)

const (
	stateKey     = "gke.fn.crossplane.io/state"
	allocatedKey = "gke.fn.crossplane.io/allocated"
	pausedKey    = "crossplane.io/paused"
)

// fromComposite returns a part of given/composite.yaml.
func fromComposite(t *testing.T, key string) object {
	t.Helper()
	return readYAML(t, given+"composite.yaml")[key].(object)
}

// stored returns the Cluster and the Subnetwork as 357edb6 wrote them in a state.
func stored(t *testing.T, state string) object {
	t.Helper()
	if *record {
		recordStored(t)
	}
	return readYAML(t, recorded+"stored.yaml")[state].(object)
}

func recordStored(t *testing.T) {
	t.Helper()
	f := start(t)
	s := step{input: fromComposite(t, "lowestReserved"), desired: fromComposite(t, "automatic")}
	proposed := applied(t, f.reconcile(t, s), "7")
	s.observed = proposed
	bound := applied(t, f.reconcile(t, s), "8")

	// These pin the ranges that another composite then binds.
	s = step{input: fromComposite(t, "input"), desired: fromComposite(t, "pinned")}
	s.observed = applied(t, f.reconcile(t, s), "7")
	s.others = ofAnother(t, applied(t, f.reconcile(t, s), "8"))
	blocked := applied(t, f.reconcile(t, s), "9")
	writeYAML(t, recorded+"stored.yaml", object{"Proposed": proposed, "Bound": bound, "Blocked": blocked})
}

// The stored ranges aren't the lowest of the pools, so a new draw would show.
func TestStoredRangesEndUpBound(t *testing.T) {
	cases := map[string]struct{ from, input string }{
		"AProposalBindsWithItsRanges":       {"Proposed", "input"},
		"BoundRangesStay":                   {"Bound", "input"},
		"BoundRangesStayWhenThePoolsChange": {"Bound", "otherPools"},
	}
	f := start(t)
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := written(f.reconcile(t, step{input: fromComposite(t, tc.input), desired: fromComposite(t, "automatic"), observed: stored(t, tc.from)}))
			for name, resource := range stored(t, "Bound") {
				want, got := view(resource), view(got[name])
				for _, loss := range lost(name+".spec", want.Object["spec"], got.Object["spec"]) {
					t.Error(loss)
				}
				for _, key := range []string{stateKey, allocatedKey, pausedKey} {
					if want, got := want.GetAnnotations()[key], got.GetAnnotations()[key]; got != want {
						t.Errorf("%s: %s is %q, want %q", name, key, got, want)
					}
				}
			}
		})
	}
}

func TestBlockedIsProposedOnceThereIsRoom(t *testing.T) {
	blocked := stored(t, "Blocked")
	got := written(start(t).reconcile(t, step{input: fromComposite(t, "input"), desired: fromComposite(t, "pinned"), observed: blocked}))
	for name := range blocked {
		if state := view(got[name]).GetAnnotations()[stateKey]; state != "Proposed" {
			t.Errorf("%s has the state %q, want Proposed", name, state)
		}
	}
}

// With each input, a newcomer on its own would draw the very ranges that are stored.
func TestWhatStoredResourcesHold(t *testing.T) {
	cases := map[string]struct {
		input string
		holds bool
	}{
		"Proposed": {"lowestReserved", true},
		"Bound":    {"lowestReserved", true},
		"Blocked":  {"input", false},
	}
	f := start(t)
	for state, tc := range cases {
		t.Run(state, func(t *testing.T) {
			theirs := stored(t, state)
			s := step{input: fromComposite(t, tc.input), desired: fromComposite(t, "automatic")}
			alone := rangesIn(t, written(f.reconcile(t, s)))
			s.others = ofAnother(t, theirs)
			beside := rangesIn(t, written(f.reconcile(t, s)))
			if len(beside) != len(alone) {
				t.Fatalf("a newcomer gets %v, and on its own %v", beside, alone)
			}
			for _, held := range rangesIn(t, theirs) {
				if !slices.Contains(alone, held) {
					t.Errorf("a newcomer on its own gets %v, without %s", alone, held)
				}
				if avoided := !slices.ContainsFunc(beside, held.Overlaps); avoided != tc.holds {
					t.Errorf("a newcomer gets %v; want avoiding %s to be %t", beside, held, tc.holds)
				}
			}
		})
	}
}

// rangesIn returns every CIDR in the resources' specs. Each must have one.
func rangesIn(t *testing.T, resources object) []netip.Prefix {
	t.Helper()
	var ranges []netip.Prefix
	for name, resource := range resources {
		spec, err := yaml.Marshal(view(resource).Object["spec"])
		check(t, err)
		found := regexp.MustCompile(`\d+(\.\d+){3}/\d+`).FindAllString(string(spec), -1)
		if len(found) == 0 {
			t.Fatalf("%s has no range:\n%s", name, spec)
		}
		for _, cidr := range found {
			ranges = append(ranges, netip.MustParsePrefix(cidr))
		}
	}
	slices.SortFunc(ranges, netip.Prefix.Compare)
	return ranges
}
