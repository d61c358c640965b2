package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/internal/gke"
)

// checkNullsNameFields fails a case that wants a misspelt path to be absent, as it always would be.
func (c testCase) checkNullsNameFields(t *testing.T, w world) {
	for name, values := range c.Want {
		for path, want := range values {
			full, fromRoot := strings.CutPrefix(path, "/")
			if !fromRoot {
				full = "spec.forProvider." + strings.Replace(path, "$master", masterPath, 1)
			}
			if want == nil && !namesField(full, w.desired[name], w.observed[name]) {
				t.Errorf("%s: %s is no field of that resource, so null proves nothing", name, full)
			}
		}
	}
}

// namesField reports whether a resource could come out with a value at path.
func namesField(path string, desired, observed object) bool {
	segments, err := fieldpath.Parse(path)
	if err != nil || desired == nil {
		return false
	}
	for _, o := range []object{desired, observed} {
		if _, err := fieldpath.Pave(o).GetValue(path); err == nil {
			return true
		}
	}
	// The table of kinds passes through lists.
	var keys []string
	for _, segment := range segments {
		if segment.Type == fieldpath.SegmentField {
			keys = append(keys, segment.Field)
		}
	}
	return slices.ContainsFunc(knownPaths(desired), func(known []string) bool {
		return len(keys) <= len(known) && slices.Equal(keys, known[:len(keys)])
	})
}

// knownPaths lists the metadata that the function knows, and the fields of the resource's kind.
func knownPaths(resource object) [][]string {
	paths := [][]string{{"metadata", "uid"}}
	for _, path := range gke.ReadPaths() {
		if path[0] == "metadata" {
			paths = append(paths, path)
		}
	}
	u := unstructured.Unstructured{Object: resource}
	kind, known := gke.LookUp(u.GetAPIVersion(), u.GetKind())
	if !known {
		return paths
	}
	for field, spelling := range kind.Fields {
		for _, section := range []gke.Section{gke.ForProvider, gke.InitProvider, gke.AtProvider} {
			if !kind.Declares(section, field) {
				continue
			}
			path := slices.Concat(strings.Split(section.String(), "."), spelling.PathIn(section))
			paths = append(paths, path)
			if field == gke.SecondaryRanges {
				paths = append(paths, slices.Concat(path, []string{gke.SecondaryRangeKey}))
			}
		}
	}
	return paths
}

func TestANullMustNameAField(t *testing.T) {
	cluster := shorthand{For: object{"description": "d"}}.expand()
	observed := shorthand{For: object{"minMasterVersion": "1.33"}}.expand()
	subnetwork := shorthand{Kind: "Subnetwork"}.expand()
	cases := map[string]struct {
		desired object
		path    string
		want    bool
	}{
		"InTheTable":         {cluster, "spec.forProvider." + masterPath, true},
		"InAListBlock":       {cluster, "spec.initProvider.privateClusterConfig[0].masterIpv4CidrBlock", true},
		"ABlockAbove":        {cluster, "spec.forProvider.privateClusterConfig", true},
		"ASecondaryRange":    {subnetwork, "spec.forProvider.secondaryIpRange[1].ipCidrRange", true},
		"Metadata":           {cluster, "metadata.resourceVersion", true},
		"Annotation":         {cluster, "metadata.annotations[crossplane.io/paused]", true},
		"Desired":            {cluster, "spec.forProvider.description", true},
		"Observed":           {cluster, "spec.forProvider.minMasterVersion", true},
		"Misspelt":           {cluster, "spec.forProvider.privateClusterConfig.masterIpv4Cidr", false},
		"MisspeltAnnotation": {cluster, "metadata.annotations[crossplane.io/pause]", false},
		"BelowAField":        {cluster, "spec.forProvider.network.name", false},
		"OfAnotherKind":      {subnetwork, "spec.forProvider.nodeLocations", false},
		"OfAnotherSection":   {cluster, "spec.initProvider.location", false},
		"OfNoResource":       {nil, "metadata.name", false},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if got := namesField(tc.path, tc.desired, observed); got != tc.want {
				t.Errorf("namesField(%s) is %t, want %t", tc.path, got, tc.want)
			}
		})
	}
}
