package main

import (
	"fmt"
	"io"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// A rendering is the output of one crossplane render.
type rendering struct {
	title   string
	output  []byte
	objects []object
}

// composed leaves out the composite and the results.
func (r rendering) composed() []object {
	return slices.DeleteFunc(slices.Clone(r.objects), func(o object) bool { return resourceName(o) == "" })
}

func (r rendering) hasProposal() bool {
	return slices.ContainsFunc(r.objects, isProposal)
}

// summarize lists each composed resource with its ranges and zones, and the functions' events.
func (r rendering) summarize(w io.Writer) {
	fmt.Fprintf(w, "%s:\n", r.title)
	for _, o := range r.composed() {
		state := "ready for the provider"
		if o.GetAnnotations()["crossplane.io/paused"] == "true" {
			state = strings.TrimSuffix("paused, "+o.GetAnnotations()["gke.fn.crossplane.io/state"], ", ")
		}
		fmt.Fprintf(w, "  %s %s: %s\n", o.GetKind(), o.GetName(), state)
		spec, _, _ := unstructured.NestedFieldNoCopy(o.Object, "spec", "forProvider")
		printRangesAndZones(w, "", spec)
	}
	for _, o := range r.objects {
		// Newer CLIs put the step in the message, and list Crossplane's own events too.
		message, _ := o.Object["message"].(string)
		if o.GetKind() == "Result" && (o.Object["step"] != nil || strings.HasPrefix(message, "Pipeline step ")) {
			fmt.Fprintf(w, "  Event: %s\n", message)
		}
	}
}

func printRangesAndZones(w io.Writer, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			printRangesAndZones(w, strings.TrimPrefix(path+"."+key, "."), value[key])
		}
	case []any:
		if path == "nodeLocations" {
			fmt.Fprintf(w, "    %s: %v\n", path, value)
		}
		for i, item := range value {
			printRangesAndZones(w, fmt.Sprintf("%s[%d]", path, i), item)
		}
	case string:
		if _, err := netip.ParsePrefix(value); err == nil || path == "address" {
			fmt.Fprintf(w, "    %s: %s\n", path, value)
		}
	}
}
