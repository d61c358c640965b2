//go:build providercrds

// Package crds_test checks the table of kinds against the providers' real CRDs.
package crds_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"function-gke/internal/gke"
	"function-gke/test/support/crdcheck"
)

func TestTableOfKinds(t *testing.T) {
	crds := crdcheck.Providers(t)
	for _, kind := range gke.Kinds {
		for _, version := range kind.Versions {
			gvk := schema.GroupVersionKind{Group: kind.Group, Version: version.Name, Kind: kind.Name}
			if len(crds[gvk]) == 0 && isOptional(kind, version) {
				t.Logf("Not checked, as the folder has no CRD for it: %s", gvk)
				continue
			}
			t.Run(kind.Name+"."+version.Name+"."+kind.Group, func(t *testing.T) {
				if len(crds[gvk]) == 0 {
					t.Fatal("no CRD serves this version")
				}
				for _, crd := range crds[gvk] {
					checkKind(t, kind, version, crd)
				}
			})
		}
	}
}

// isOptional marks what the folder need not have: the beta provider, and the
// versions that the main provider has dropped, but for its Cluster's.
func isOptional(kind *gke.Kind, version gke.Version) bool {
	return isBeta(kind) || (version.ListBlocks && kind.Role != gke.Cluster)
}

func isBeta(kind *gke.Kind) bool {
	return strings.HasPrefix(kind.Family.Suffix, "gcp-beta.")
}

// newFields are missing from older CRDs. The function only reads them, or writes what it has observed.
var newFields = []gke.Field{gke.DefaultComputeClass, gke.AutoIPAM}

func checkKind(t *testing.T, kind *gke.Kind, version gke.Version, crd crdcheck.Schema) {
	t.Helper()
	if crd.Namespaced != kind.Family.Namespaced {
		t.Errorf("%s: namespaced is %t, but %t in the table", crd.File, crd.Namespaced, kind.Family.Namespaced)
	}
	if crd.Name != kind.CRDName() {
		t.Errorf("%s: the CRD is named %s, but %s is asked for", crd.File, crd.Name, kind.CRDName())
	}
	checked := 0
	for field, spelling := range kind.Fields {
		for _, section := range []gke.Section{gke.ForProvider, gke.InitProvider, gke.AtProvider} {
			path := spelling.PathIn(section)
			if path == nil || (slices.Contains(newFields, field) && (crd.Older() || isBeta(kind))) {
				continue
			}
			root := cursor{schema: crd.Root, listBlocks: version.ListBlocks}
			for _, key := range strings.Split(section.String(), ".") {
				root = root.child(key, gke.Object)
			}
			if spelling.IsInList {
				root, path = root.child(path[0], gke.ObjectList), path[1:]
			}
			value := root.follow(path, spelling.Type)
			for _, end := range append(entryKeys(kind, field, value), value) {
				checked++
				if end.err != nil {
					t.Errorf("%s: %v", crd.File, end.err)
				}
			}
		}
	}
	if checked == 0 {
		t.Errorf("%s: the table has no path for this kind", crd.File)
	}
	t.Logf("%s: %d paths", crd.File, checked)
}

// entryKeys follows the keys that the function reads inside a list's entries.
func entryKeys(kind *gke.Kind, field gke.Field, entry cursor) []cursor {
	var paths [][]string
	switch field {
	case gke.SecondaryRanges:
		paths = [][]string{{gke.SecondaryNameKey}, {gke.SecondaryRangeKey}}
		if kind.Declares(gke.ForProvider, gke.ReservedInternalRange) {
			paths = append(paths, []string{gke.SecondaryInternalKey})
		}
	case gke.AuthorizedBlocks:
		paths = [][]string{{gke.AuthorizedBlockKey}}
	case gke.ResourceLimits:
		paths = [][]string{{gke.LimitedResourceKey}}
	case gke.Accelerators:
		paths = [][]string{{kind.AcceleratorTypeKey()}}
	case gke.ReportedNodePools:
		paths = [][]string{{gke.NodePoolNetworkKey, gke.NodePoolRangeKey}, {gke.NodePoolNetworkKey, gke.NodePoolRangeNameKey}}
	}
	ends := make([]cursor, len(paths))
	for i, path := range paths {
		ends[i] = entry.follow(path, gke.Text)
	}
	if field == gke.ReportedNodePools {
		// The nodes are counted from each entry as from a NodePool's spec.
		pool, _ := kind.Sibling(gke.NodePool)
		for _, counted := range []gke.Field{gke.NodeCount, gke.Zones, gke.PodsPerNode} {
			ends = append(ends, entry.follow(pool.Fields[counted].Path, pool.Fields[counted].Type))
		}
	}
	return ends
}

// A cursor is a place in a schema, or the reason why the way there ended.
type cursor struct {
	schema     *structural.Structural
	listBlocks bool
	path       string
	err        error
}

// follow goes through blocks to a value.
func (c cursor) follow(path []string, want gke.Type) cursor {
	for _, key := range path[:len(path)-1] {
		c = c.child(key, gke.Block)
	}
	return c.child(path[len(path)-1], want)
}

// child goes to a property, and on to its entries if it is a list.
func (c cursor) child(key string, want gke.Type) cursor {
	if c.err != nil {
		return c
	}
	c.path += "." + key
	property, ok := c.schema.Properties[key]
	if !ok {
		c.err = fmt.Errorf("%s doesn't exist", c.path)
		return c
	}
	got := property.Type
	if c.schema = &property; property.Items != nil {
		c.schema, got = property.Items, "[]"+property.Items.Type
	}
	if allowed := c.schemaTypes(want); !slices.Contains(allowed, got) {
		c.err = fmt.Errorf("%s is %s, but %s in the table", c.path, got, strings.Join(allowed, " or "))
	}
	return c
}

func (c cursor) schemaTypes(t gke.Type) []string {
	if t == gke.Block && c.listBlocks {
		t = gke.ObjectList
	}
	return map[gke.Type][]string{
		gke.Text:       {"string"},
		gke.Flag:       {"boolean"},
		gke.Number:     {"number", "integer"},
		gke.TextList:   {"[]string"},
		gke.Object:     {"object"},
		gke.Block:      {"object"},
		gke.ObjectList: {"[]object"},
	}[t]
}
