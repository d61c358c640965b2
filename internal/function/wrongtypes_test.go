//go:build !race

// The race detector makes these tests ten times slower, and their calls come one by one.

package function

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"function-gke/internal/gke"
)

var junk = []any{nil, "", "text", "/20", "10.0.0.0/8", 1.5, true, []any{}, []any{nil}, []any{"a"}, []any{object{}, 1.0}, object{}, object{"name": 1.0}}

// TestWrongTypesAnywhere puts a value of a random type at a random place in the
// resources of each case. The step must still end, with a condition, and lose nothing.
func TestWrongTypesAnywhere(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range readAllCases(t, "testdata/cases/*.yaml") {
		for range 4 {
			w := c.world()
			objects := slices.Concat(inOrder(w.desired), inOrder(w.observed), w.others)
			places := placesIn(objects[random.IntN(len(objects))])
			places[random.IntN(len(places))](runtime.DeepCopyJSONValue(junk[random.IntN(len(junk))]))

			rsp := runStep(t, w.request(t), w.fleet()).last()
			if len(rsp.GetDesired().GetResources()) != len(w.desired) || len(rsp.GetConditions()) == 0 {
				t.Errorf("%s: for %v the response is %v", c.Name, w, rsp)
			}
		}
	}
}

// TestWrongAdditions adds annotations and fields that a case doesn't have, with values of any type, to
// several of its resources at once. The step must still end, with a condition, and lose nothing.
func TestWrongAdditions(t *testing.T) {
	t.Parallel()
	annotations := []string{
		gke.AnnotationMaxNodes, gke.AnnotationState, gke.AnnotationAllocated, gke.AnnotationPending, gke.AnnotationHeldIn,
		"crossplane.io/paused", "crossplane.io/external-name", "crossplane.io/external-create-succeeded",
	}
	texts := []any{
		"<no value>", "-1", "99999999999999999999", "true", "Blocked", "{}", `{"forProvider": {"secondaryIpRange": [{}]}}`, ",,/",
		"ipCidrRange,secondaryIpRange[].ipCidrRange,nodeLocations,initialNodeCount,masterAuthorizedNetworksConfig,networkConfig.enablePrivateNodes," + masterPath,
	}
	random := rand.New(rand.NewPCG(3, 4))
	for _, c := range slices.Concat(readAllCases(t, "testdata/cases/*.yaml"), readAllCases(t, checkCases)) {
		for range 3 {
			w := c.world().edited(func(object) {})
			objects := slices.Concat(inOrder(w.desired), inOrder(w.observed), w.others)
			for range 4 {
				o := objects[random.IntN(len(objects))]
				_ = unstructured.SetNestedField(o, texts[random.IntN(len(texts))], "metadata", "annotations", annotations[random.IntN(len(annotations))])
				paths := pathsOf(o)
				// A path that leads through a list or a text sets nothing.
				_ = unstructured.SetNestedField(o, junk[random.IntN(len(junk))], paths[random.IntN(len(paths))]...)
			}

			rsp := runStep(t, w.request(t), w.fleet()).last()
			if len(rsp.GetDesired().GetResources()) != len(w.desired) || len(rsp.GetConditions()) == 0 {
				t.Errorf("%s: for %v the response is %v", c.Name, w, rsp)
			}
		}
	}
}

// pathsOf lists the places in a resource that the function may read.
func pathsOf(o object) [][]string {
	paths := [][]string{{"spec", "managementPolicies"}, {"spec", "deletionPolicy"}, {"metadata", "finalizers"}, {"metadata", "managedFields"}}
	r, isKnown := gke.View(o)
	if !isKnown {
		return paths
	}
	for _, field := range slices.Sorted(maps.Keys(r.Kind.Fields)) {
		for _, section := range []gke.Section{gke.ForProvider, gke.InitProvider, gke.AtProvider} {
			if r.Kind.Declares(section, field) {
				paths = append(paths, strings.Split(r.FullPath(section, field), "."))
			}
		}
	}
	return paths
}

func inOrder(objects map[string]object) []object {
	var ordered []object
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		ordered = append(ordered, objects[name])
	}
	return ordered
}

// placesIn returns a setter for each value inside a resource.
func placesIn(value any) []func(any) {
	var places []func(any)
	switch v := value.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			places = append(append(places, func(junk any) { v[key] = junk }), placesIn(v[key])...)
		}
	case []any:
		for i := range v {
			places = append(append(places, func(junk any) { v[i] = junk }), placesIn(v[i])...)
		}
	}
	return places
}

// spoilEach gives each field in turn a value of another type, and calls try.
func spoilEach(path string, fields object, try func(path string)) {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		value := fields[key]
		if fields[key] = fmt.Sprint(value); fields[key] == value {
			fields[key] = 7.0
		}
		try(path + "." + key)
		fields[key] = value
		if inner, isObject := value.(object); isObject {
			spoilEach(path+"."+key, inner, try)
		}
	}
}

func TestAWrongTypeTripsNoFurtherCheck(t *testing.T) {
	for _, c := range readAllCases(t, checkCases) {
		if slices.Contains(c.Warns, "same name in GCP") {
			continue // With a wrong location it is another resource.
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			w := c.world().edited(func(object) {}).on(withoutSchemas)
			before := tripped(t, w)
			for name, o := range w.desired {
				fields, _ := o["spec"].(object)["forProvider"].(object)
				spoilEach(name, fields, func(path string) {
					for _, check := range tripped(t, w) {
						// A refusal of the type itself is Fatal, and repeats the others.
						if !slices.Contains(before, check) && !strings.HasSuffix(check, "FATAL") {
							t.Errorf("a wrong %s trips %s", path, check)
						}
					}
				})
			}
		})
	}
}
