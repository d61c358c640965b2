package main

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
)

// TestWrongTypesAnywhere puts a value of a random type at a random place in the
// resources of each case. The step must still end, with a condition, and lose nothing.
func TestWrongTypesAnywhere(t *testing.T) {
	junk := []any{nil, "", "text", "/20", "10.0.0.0/8", 1.5, true, []any{}, []any{nil}, []any{"a"}, []any{object{}, 1.0}, object{}, object{"name": 1.0}}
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
