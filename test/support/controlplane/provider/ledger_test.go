//go:build e2e

package provider

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// A write is one version of a cluster.
type write struct {
	name, master, zone, network string
	paused, touched, gone       bool
}

func replay(writes []write) Resources {
	kind := Kind{GroupVersionKind: schema.GroupVersionKind{Kind: "Cluster"}, ZonesField: "nodeLocations"}
	var l ledger
	for _, w := range writes {
		spec := map[string]any{"privateClusterConfig": []any{map[string]any{"masterIpv4CidrBlock": w.master}}}
		spec["network"] = w.network
		if w.zone != "" {
			spec["nodeLocations"] = []any{w.zone}
		}
		object := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"forProvider": spec}}}
		object.SetName(w.name)
		object.SetUID(types.UID(w.name))
		if w.paused {
			object.SetAnnotations(map[string]string{"crossplane.io/paused": "true"})
		}
		if w.touched {
			object.SetFinalizers([]string{finalizer})
		}
		l.record(kind, object, w.gone)
	}
	var resources Resources
	for _, r := range l.entries {
		resources = append(resources, *r)
	}
	return resources
}

func TestLedger(t *testing.T) {
	const low, high = "10.0.0.0/28", "10.0.0.16/28"
	const overlap = "master range 10.0.0.0/28 of Cluster b overlaps master range 10.0.0.0/28 of Cluster a"
	cases := map[string]struct {
		reason string
		args   []write
		want   []string
	}{
		"Proposals": {
			reason: "A paused cluster may overlap and move, as no provider acts on it.",
			args:   []write{{name: "a", master: low}, {name: "b", master: low, paused: true}, {name: "b", master: high}},
		},
		"CorrectedTooLate": {
			reason: "A cluster is created with the ranges of its first unpaused version.",
			args:   []write{{name: "a", master: low}, {name: "b", master: low}, {name: "b", master: high}},
			want:   []string{overlap, "Cluster b went from map[master:10.0.0.0/28] to map[master:10.0.0.16/28]"},
		},
		"UsedAgain": {
			reason: "A range is free once its holder is gone.",
			args:   []write{{name: "a", master: low}, {name: "a", master: low, gone: true}, {name: "b", master: low}},
		},
		"UsedTooSoon": {
			reason: "A later deletion doesn't undo an overlap.",
			args:   []write{{name: "a", master: low}, {name: "b", master: low}, {name: "a", master: low, gone: true}},
			want:   []string{overlap},
		},
		"Contained": {
			reason: "Ranges needn't be equal to overlap.",
			args:   []write{{name: "a", master: "10.0.0.0/24"}, {name: "b", master: high}},
			want:   []string{"master range 10.0.0.16/28 of Cluster b overlaps master range 10.0.0.0/24 of Cluster a"},
		},
		"BareSize": {
			reason: "A size that was never turned into a range doesn't pass as distinct.",
			args:   []write{{name: "a", master: "/28"}},
			want:   []string{"master range /28 of Cluster a is no CIDR"},
		},
		"PausedAgain": {
			reason: "A cluster that the provider has touched never goes back to being a proposal.",
			args:   []write{{name: "a", master: low, touched: true}, {name: "a", master: low, touched: true, paused: true}},
			want:   []string{"Cluster a was paused again"},
		},
		"ProposedAnew": {
			reason: "Until the provider touches it, a cluster may be paused again and move.",
			args:   []write{{name: "a", master: low}, {name: "a", master: low, paused: true}, {name: "a", master: high}, {name: "a", master: high, touched: true}},
		},
		"OtherNetwork": {
			reason: "Each network has all addresses to itself.",
			args:   []write{{name: "a", master: low, network: "x"}, {name: "b", master: low, network: "y"}},
		},
		"Moved": {
			reason: "A cluster takes its ranges along to a new network, however that is spelled.",
			args:   []write{{name: "a", master: low, network: "x"}, {name: "b", master: low, network: "y"}, {name: "b", master: low, network: "projects/p/global/networks/x"}},
			want:   []string{overlap},
		},
		"Zones": {
			reason: "The provider may fill in zones, but then they stay.",
			args:   []write{{name: "a"}, {name: "a", zone: "x"}, {name: "a", zone: "y"}},
			want:   []string{"Cluster a went from [x] to [y]"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			resources := replay(tc.args)
			if diff := cmp.Diff(tc.want, append(resources.Overlaps(), resources.Changes()...)); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
