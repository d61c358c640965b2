package function

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/internal/gke"
)

// fullPath spells out a path of a case's Want.
func fullPath(path string) string {
	if full, fromRoot := strings.CutPrefix(path, "/"); fromRoot {
		return full
	}
	if annotation, isShort := strings.CutPrefix(path, "$"); isShort && annotation != "master" {
		return "metadata.annotations[gke.fn.crossplane.io/" + annotation + "]"
	}
	return "spec.forProvider." + strings.Replace(path, "$master", masterPath, 1)
}

// segment matches a key between dots, or a key or an index in brackets.
var segment = regexp.MustCompile(`\[[^]]+\]|[^.[]+`)

// segments splits a path such as metadata.annotations[a.b/c] or ranges[0].name.
func segments(path string) []string {
	found := segment.FindAllString(path, -1)
	for i := range found {
		found[i] = strings.Trim(found[i], "[]")
	}
	return found
}

func isIndex(key string) bool { return strings.Trim(key, "0123456789") == "" }

var errAbsent = errors.New("there is no such field")

// valueAt tells an absent field from a block of the wrong shape, which no case may take for absent.
// Crossplane's fieldpath would do, but it adds 120 packages to what the tests compile.
func valueAt(value any, path string) (any, error) {
	for _, key := range segments(path) {
		fields, isObject := value.(object)
		items, isList := value.([]any)
		switch {
		case value == nil:
			return nil, errAbsent
		case isObject && !isIndex(key):
			inner, isPresent := fields[key]
			if !isPresent {
				return nil, errAbsent
			}
			value = inner
		case isList && isIndex(key):
			index, _ := strconv.Atoi(key)
			if index >= len(items) {
				return nil, errAbsent
			}
			value = items[index]
		default:
			return nil, fmt.Errorf("%s: cannot look for %s in %v", path, key, value)
		}
	}
	return value, nil
}

func TestValueAt(t *testing.T) {
	resource := object{"keys": object{"a.b/c": "dotted"}, "list": []any{object{"name": "first"}}, "null": nil}
	for path, want := range map[string]string{
		"keys[a.b/c]":  "dotted",
		"list[0].name": "first",
		"keys.other":   errAbsent.Error(),
		"list[1].name": errAbsent.Error(),
		"null.name":    errAbsent.Error(),
		"list.name":    "cannot look for name",
		"keys[0]":      "cannot look for 0",
	} {
		if got := fmt.Sprint(valueAt(resource, path)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

// checkNullsNameFields fails a case that wants a misspelt path to be absent, as it always would be.
func (c testCase) checkNullsNameFields(t *testing.T, w world) {
	for _, wanted := range []map[string]object{c.Want, c.First, c.Always, c.Finally} {
		for name, values := range wanted {
			for path, want := range values {
				full := fullPath(path)
				if want == nil && !namesField(full, w.desired[name], w.observed[name]) {
					t.Errorf("%s: %s is no field of that resource, so null proves nothing", name, full)
				}
			}
		}
	}
}

// namesField reports whether a resource could come out with a value at path.
func namesField(path string, desired, observed object) bool {
	if desired == nil {
		return false
	}
	for _, o := range []object{desired, observed} {
		if _, err := valueAt(o, path); err == nil {
			return true
		}
	}
	// The table of kinds passes through lists.
	keys := slices.DeleteFunc(segments(path), isIndex)
	return slices.ContainsFunc(knownPaths(desired), func(known []string) bool {
		return len(keys) <= len(known) && slices.Equal(keys, known[:len(keys)])
	})
}

// knownPaths lists the metadata that the function knows, and the fields of the resource's kind.
func knownPaths(resource object) [][]string {
	paths := [][]string{{"metadata", "uid"}, {"spec", "managementPolicies"}}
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
