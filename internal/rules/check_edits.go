package rules

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"function-gke/internal/gke"
	"function-gke/internal/life"
	"function-gke/internal/words"
)

var editChecks = []Row{{
	Name: "replacement", Severity: Warns, roles: []gke.Role{gke.Cluster, gke.NodePool, gke.Subnetwork},
	find:   findReplacements,
	remedy: "that needs a replacement, so the provider refuses this update and every later one. Set it back, or make a new resource",
}}

// Immutable lists, by role, the commonly edited fields that need a replacement. The planner keeps the ranges themselves.
var Immutable = map[gke.Role][]gke.Field{
	gke.Cluster: {
		gke.Location, gke.NetworkName, gke.SubnetworkName, gke.Description, gke.InitialNodeCount, gke.PodsPerNode, gke.Datapath, gke.NetworkingMode,
		gke.PodRangeName, gke.ServicesRangeName, gke.EndpointSubnetwork, gke.ConfidentialNodes, gke.AlphaFeatures, gke.TPUsOn,
	},
	gke.NodePool: {
		gke.PodsPerNode, gke.PodRangeName, gke.CreatePodRange, gke.PodRange, gke.Scopes, gke.ServiceAccount, gke.Spot, gke.Preemptible, gke.NodeMetadata,
		gke.Accelerators, gke.LocalSSDs, gke.SecureBoot, gke.IntegrityMonitoring,
	},
	gke.Subnetwork: {gke.Location, gke.NetworkName, gke.Description},
}

var linkedRoles = map[gke.Field]gke.Role{gke.NetworkName: gke.Network, gke.SubnetworkName: gke.Subnetwork, gke.EndpointSubnetwork: gke.Subnetwork}

// findReplacements goes by forProvider alone, as the provider ignores initProvider by then.
func findReplacements(c *checker) string {
	if c.Existing == nil || !c.Existing.HasStatus() || !c.Spec.MayUpdate() {
		return ""
	}
	var edits []string
	for _, field := range Immutable[c.Role()] {
		isKept := field == gke.PodRange && (c.Spec.IsPatched() || c.Existing.HasChosen())
		if isKept || !c.Spec.Has(gke.ForProvider, field) || !isReadable(c.Authored, field) {
			continue
		}
		if live, isKnown := liveValue(c, field); isKnown {
			if asked := valueOf(c.Spec, gke.ForProvider, field); !isSame(field, asked, live) {
				edits = append(edits, fmt.Sprintf("%s is %s, but the resource exists with %s", c.path(field), words.Quote(asked), words.Quote(live)))
			}
		}
	}
	return strings.Join(edits, ", and ")
}

func isReadable(authored *gke.Resource, field gke.Field) bool {
	_, hasOnlyTexts := authored.TextMap(gke.ForProvider, field)
	return hasOnlyTexts && !authored.IsMalformed(field)
}

func liveValue(c *checker, field gke.Field) (value string, isKnown bool) {
	if name, isConfirmed := c.Existing.NameInGCP(); field == gke.Location && isConfirmed && name.Location != "" {
		return name.Location, true
	}
	// A status has no block for these where the resource lacks them.
	isNone := (field == gke.Accelerators || field == gke.ConfidentialNodes) && c.Existing.HasFullStatus() && c.Existing.Kind.Declares(gke.AtProvider, field) && c.Phase != life.TakenOver
	return valueOf(c.Existing, gke.AtProvider, field), c.Existing.Reports(field) || isNone
}

// valueOf spells a value so that two which are equal to the provider are mostly equal as text.
func valueOf(r *gke.Resource, section gke.Section, field gke.Field) string {
	var items []string
	switch r.Kind.Fields[field].Type {
	case gke.Flag:
		return fmt.Sprint(r.IsTrue(section, field))
	case gke.Number:
		return fmt.Sprint(r.Number(section, field))
	case gke.TextList:
		for _, scope := range r.Texts(section, field) {
			items = append(items, canonicalScope(scope))
		}
	case gke.Object:
		metadata, _ := r.TextMap(section, field)
		for key := range maps.Keys(metadata) {
			// GKE adds this one by itself.
			if key != "disable-legacy-endpoints" || metadata[key] != "true" {
				items = append(items, key+"="+metadata[key])
			}
		}
	case gke.ObjectList:
		types, _ := r.EntryTexts(section, field, r.Kind.AcceleratorTypeKey())
		counts, _ := r.EntryTexts(section, field, gke.AcceleratorCountKey)
		for i := range min(len(types), len(counts)) {
			if counts[i] != "0" {
				items = append(items, counts[i]+" "+path.Base(types[i]))
			}
		}
	default:
		return r.Text(section, field)
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(items))), ", ")
}

func isSame(field gke.Field, asked, live string) bool {
	if role, isLink := linkedRoles[field]; isLink {
		mine, isName := gke.ParseName(role, asked)
		theirs, _ := gke.ParseName(role, live)
		// A project's number may be that of any ID.
		isOtherProject := gke.IsProjectID(mine.Project) && gke.IsProjectID(theirs.Project) && mine.Project != theirs.Project
		isElsewhere := mine.Location != "" && theirs.Location != "" && mine.Location != theirs.Location
		return !isName || mine.Name == theirs.Name && !isOtherProject && !isElsewhere
	}
	switch field {
	case gke.Location:
		return path.Base(asked) == path.Base(live)
	case gke.Datapath:
		return (asked == dataplaneV2) == (live == dataplaneV2)
	case gke.PodRange:
		return strings.HasSuffix(live, asked) // It may be a bare size.
	case gke.Scopes:
		return asked == live || asked == "" // An empty list leaves them to GKE.
	default:
		return asked == live
	}
}

const scopePrefix = "https://www.googleapis.com/auth/"

// scopeAliases has those of gcloud's short names that aren't simply the end of the scope's URL.
var scopeAliases = map[string]string{
	"cloud-source-repos": "source.full_control", "cloud-source-repos-ro": "source.read_only", "compute-ro": "compute.readonly", "compute-rw": "compute",
	"logging-write": "logging.write", "monitoring-read": "monitoring.read", "monitoring-write": "monitoring.write",
	"service-control": "servicecontrol", "service-management": "service.management.readonly", "sql": "sqlservice", "sql-admin": "sqlservice.admin",
	"storage-full": "devstorage.full_control", "storage-ro": "devstorage.read_only", "storage-rw": "devstorage.read_write", "trace": "trace.append",
	"useraccounts-ro": "cloud.useraccounts.readonly", "useraccounts-rw": "cloud.useraccounts", "userinfo-email": "userinfo.email",
}

func canonicalScope(scope string) string {
	if strings.Contains(scope, "/") {
		return scope
	}
	return scopePrefix + cmp.Or(scopeAliases[scope], scope)
}
