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
	name, master, zone string
	paused, gone       bool
}

func replay(writes []write) Resources {
	kind := Kind{GroupVersionKind: schema.GroupVersionKind{Kind: "Cluster"}, ZonesField: "nodeLocations"}
	var l ledger
	for _, w := range writes {
		spec := map[string]any{"privateClusterConfig": []any{map[string]any{"masterIpv4CidrBlock": w.master}}}
		if w.zone != "" {
			spec["nodeLocations"] = []any{w.zone}
		}
		object := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"forProvider": spec}}}
		object.SetName(w.name)
		object.SetUID(types.UID(w.name))
		if w.paused {
			object.SetAnnotations(map[string]string{"crossplane.io/paused": "true"})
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
			reason: "A created cluster never goes back to being a proposal.",
			args:   []write{{name: "a", master: low}, {name: "a", master: low, paused: true}},
			want:   []string{"Cluster a was paused again"},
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
