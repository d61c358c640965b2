package gke

import (
	"regexp"
	"slices"
	"strings"
)

// A Name is a GCP resource's name, with as much of its place as was spelled.
type Name struct {
	Project  string
	Location string
	Name     string
}

// projectPattern is looser than GCP about lengths. An old project's ID starts with a domain.
var projectPattern = regexp.MustCompile(`^([a-z0-9][a-z0-9.-]{0,62}:)?[a-z0-9][a-z0-9-]{0,62}$`)

// IsProject reports whether a text can be a project's ID or number, and so go into a URL.
func IsProject(text string) bool { return projectPattern.MatchString(text) }

// IsProjectID is false for no project, and for a project's number, which may be that of any ID.
func IsProjectID(project string) bool { return strings.Trim(project, "0123456789") != "" }

var networkPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,62}$`)

// IsNetworkName reports whether a text can be a network's name, path or URL.
func IsNetworkName(spelled string) bool {
	name, ok := ParseName(Network, spelled)
	return ok && networkPattern.MatchString(name.Name)
}

// ParseName reads the name of a resource of some role: bare, a partial or full path, or a URL. It reports false for anything else.
func ParseName(role Role, spelled string) (Name, bool) {
	parts := strings.Split(strings.Trim(strings.TrimSpace(spelled), "/"), "/")
	last := len(parts) - 1
	name := Name{Name: parts[last]}
	if name.Name == "" || last > 0 && parts[last-1] != role.Collection() {
		return Name{}, false
	}

	// Go backwards, so that a project called "regions" is still a project.
	place := parts[:max(last-1, 0)]
	if n := len(place); role != Subnetwork && role != Cluster && n > 0 && place[n-1] == "global" {
		place = place[:n-1]
	} else if n > 1 && slices.Contains([]string{"regions", "zones", "locations"}, place[n-2]) {
		name.Location, place = place[n-1], place[:n-2]
	}
	if n := len(place); n > 1 && place[n-2] == "projects" {
		name.Project = place[n-1]
	} else if n > 1 && place[n-1] == "locations" && place[max(n-3, 0)] == "projects" {
		name.Project = place[n-2] // projects/P/locations/global/networks/N
	}
	return name, true
}

// madeByGKE matches GKE's names for what it makes: gke-CLUSTER-pods-HASH and the like for a secondary range, gke-CLUSTER-subnet-HASH for a
// subnet of nodes, and gke-CLUSTER-HASH-pe-subnet for a control plane's. The hash has eight hex digits.
var madeByGKE = regexp.MustCompile(`^gke-(.+)-(?:(?:pods|services|tpus?|subnet)-[0-9a-f]{8}|[0-9a-f]{8}-pe-subnet)$`)

// MadeFor names the cluster that GKE made a subnet or a secondary range for, going by
// its name. It returns "" for a name that isn't one of GKE's.
func MadeFor(name string) string {
	match := madeByGKE.FindStringSubmatch(name)
	if match == nil {
		return ""
	}
	return match[1]
}
