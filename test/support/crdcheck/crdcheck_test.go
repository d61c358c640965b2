//go:build providercrds || release

package crdcheck

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/test/support/manifest"
)

func TestProblems(t *testing.T) {
	set, err := Load("testdata")
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]struct {
		reason string
		object string
		want   []string
	}{
		"Valid": {
			reason: "Metadata is known without being declared.",
			object: "metadata: {name: a}\nspec: {location: x, private: {enabled: true}, ranges: [{cidr: /28}]}",
		},
		"Missing": {
			reason: "A required field must be there.",
			object: "spec: {}",
			want:   []string{"spec.location in body is required"},
		},
		"WrongShape": {
			reason: "A list is not an object.",
			object: "spec: {location: x, private: []}",
			want:   []string{`spec.private in body must be of type object: "array"`},
		},
		"Unknown": {
			reason: "An unknown field is found inside a list too.",
			object: "spec: {location: x, ranges: [{block: /28}]}",
			want:   []string{"spec.ranges[0].block is unknown"},
		},
		"WrongScope": {
			reason: "A cluster-scoped kind has no namespace.",
			object: "metadata: {namespace: shop}\nspec: {location: x}",
			want:   []string{`namespace "shop" doesn't fit the kind's scope`},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			object := manifest.Parse(t, []byte("apiVersion: example.com/v1\nkind: Cluster\n"+tc.object))[0]
			if diff := cmp.Diff(tc.want, set[object.GroupVersionKind()][0].Problems(object)); diff != "" {
				t.Errorf("%s\n(-want +got):\n%s", tc.reason, diff)
			}
		})
	}
}

func TestLoadRefusesAnEmptyFolder(t *testing.T) {
	if _, err := Load(t.TempDir()); err == nil {
		t.Error("got no error, so a check against the wrong folder would pass")
	}
}
