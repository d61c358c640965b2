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

	"k8s.io/apimachinery/pkg/runtime"
)

// TestWrongTypesAnywhere puts a value of a random type at a random place in the
// resources of each case. The step must still end, with a condition, and lose nothing.
func TestWrongTypesAnywhere(t *testing.T) {
	t.Parallel()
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
