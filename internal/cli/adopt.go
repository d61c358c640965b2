package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/input/v1beta1"
	"function-gke/internal/audit"
	"function-gke/internal/gke"
	"function-gke/internal/manifest"
)

// notePrefix marks the comments that each run writes anew.
const notePrefix = "# audit: "

// printInput adds to the input as its author wrote it, so that its comments stay and its defaults stay unwritten.
func printInput(given *givenInput, adoption audit.Adoption) (string, error) {
	document := given.written.StartingWith("kind", v1beta1.Kind).StartingWith("apiVersion", v1beta1.APIVersion)
	document = document.Append(peeredItems(given, adoption.Peered), "fleet", "peered")
	for network, ranges := range adoption.ByNetwork() {
		document = appendReserved(document, network, ranges)
	}
	if _, err := parseInput(document, given.environment); err != nil {
		return "", fmt.Errorf("the files call for more than an input can hold, so give those of fewer projects, or use gcp.read: %w", err)
	}
	body, err := document.YAML()
	if err != nil {
		return "", err
	}

	var text strings.Builder
	for _, note := range adoption.Notes {
		text.WriteString(notePrefix + note + "\n")
	}
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(string(body))), func(line string) bool { return strings.HasPrefix(line, notePrefix) })
	return text.String() + strings.TrimLeft(strings.Join(lines, ""), "\n"), nil
}

func peeredItems(given *givenInput, lists []audit.PeeredList) (items []manifest.Item) {
	written, _, _ := unstructured.NestedFieldNoCopy(given.written.Object(), "fleet", "peered")
	if written == nil && len(lists) > 0 {
		for _, networks := range given.Fleet.Peered {
			items = append(items, manifest.Item{Value: untyped(networks), Comment: "from the environment, whose lists these replace"})
		}
	}
	for _, list := range lists {
		items = append(items, manifest.Item{Value: untyped(list.Networks), Comment: list.Origin})
	}
	return items
}

func untyped(texts []string) []any {
	items := make([]any, len(texts))
	for i, text := range texts {
		items[i] = text
	}
	return items
}

// appendReserved adds to the network's entry if there is one, as an input may name a network only once.
func appendReserved(document manifest.Document, network string, ranges []audit.ReservedRange) manifest.Document {
	var items []manifest.Item
	for _, r := range ranges {
		items = append(items, manifest.Item{Value: r.CIDR.String(), Comment: r.Origin})
	}
	if network == "" {
		return document.Append(items, "reserved")
	}

	wanted, _ := gke.ParseName(gke.Network, network)
	entries, _ := document.Select(manifest.Fields{"networks": {"name": nil}})["networks"].([]any)
	at := slices.IndexFunc(entries, func(item any) bool {
		entry, _ := item.(map[string]any)
		spelled, _ := entry["name"].(string)
		name, _ := gke.ParseName(gke.Network, spelled)
		return name == wanted
	})
	if at < 0 {
		document, at = document.Append([]manifest.Item{{Value: map[string]any{"name": network}}}, "networks"), len(entries)
	}
	return document.Append(items, "networks", strconv.Itoa(at), "reserved")
}
