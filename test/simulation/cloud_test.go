package simulation

import (
	"cmp"
	"fmt"
	"slices"
)

const (
	region = "us-central1"
	// homeProject is the provider config's.
	homeProject = "example"
	// typo is the name of a network that the cloud doesn't have.
	typo = "rde"
)

var (
	networks = []string{"red", "blue"}
	projects = []string{homeProject, "other"}
	// fewerZones are an older cluster's. The region has a fourth.
	fewerZones = []string{region + "-a", region + "-b", region + "-c"}
)

// A place is a network in a project. Either is empty if it isn't spelled out.
type place struct{ project, network string }

func (p place) String() string { return p.project + "/" + p.network }

// actual is where a provider would create a resource.
func (p place) actual() place { return place{cmp.Or(p.project, homeProject), p.network} }

func (p place) exists() bool { return slices.Contains(networks, p.network) }

// mayBe is how it looks to someone who can't tell what isn't spelled out.
func (p place) mayBe(other place) bool {
	agree := func(a, b string) bool { return a == "" || b == "" || a == b }
	return agree(p.project, other.project) && agree(p.network, other.network)
}

// An asset is a resource in the cloud. Its fields never change: a growth
// replaces it, and any other update that would change one is a violation.
type asset struct {
	kind           kind
	name, location string
	place          place
	ranges         ranges
	zones          []string
	// isDualStack is a setting that a block without it resets.
	isDualStack bool
	// isMistyped says that the provider finds it only once a create has failed.
	isMistyped bool
}

func (a *asset) String() string {
	return fmt.Sprintf("the cloud's %s in %s %s, with %d zones", a.name, a.place, a.ranges, len(a.zones))
}

func (p place) path() string { return "projects/" + p.project + "/global/networks/" + p.network }

// selfLink is a network's or a subnet's.
func (a *asset) selfLink() string {
	const api = "https://www.googleapis.com/compute/v1/"
	if a.kind == network {
		return api + a.place.path()
	}
	return api + "projects/" + a.place.project + "/regions/" + a.location + "/subnetworks/" + a.name
}

// report is the asset as a status has it.
func (a *asset) report() map[string]any {
	if a.kind == network {
		return map[string]any{"id": a.place.path(), "selfLink": a.selfLink(), "project": a.place.project}
	}
	same := wish{kind: a.kind, place: a.place, pins: a.ranges, regional: a.location == region}
	for u, prefix := range a.ranges {
		same.sizes[u] = max(prefix.Bits(), 0)
	}
	block := same.forProvider()
	block["network"] = a.place.path()
	block["id"] = "projects/" + a.place.project + "/regions/" + a.location + "/subnetworks/" + a.name
	if a.kind == cluster {
		block["id"] = "projects/" + a.place.project + "/locations/" + a.location + "/clusters/" + a.name
	}
	if a.isDualStack {
		child(block, policyKey)[stackTypeKey] = dualStack
	}
	if len(a.zones) > 0 {
		block[zonesKey] = list(a.zones)
	}
	return block
}

// A cloud has what exists, and the creates that are under way.
type cloud struct {
	made, underWay assets
	// unmanaged has the subnets that no object stands for.
	unmanaged assets
	// updates has each asset as an update that is under way would leave it.
	updates assets
	unseen  []unseen
	// isDown says that the function's calls fail.
	isDown bool
}

type assets []*asset

func (as assets) get(name string) *asset {
	if i := slices.IndexFunc(as, func(a *asset) bool { return a.name == name }); i >= 0 {
		return as[i]
	}
	return nil
}

func (as assets) without(name string) assets {
	return slices.DeleteFunc(as, func(a *asset) bool { return a.name == name })
}

// find returns what the cloud has for an object, or nil.
func (c *cloud) find(o *object) *asset {
	if o.kind == network && o.place.exists() {
		return &asset{kind: network, place: o.place}
	}
	found := c.made.get(o.name)
	if found != nil && found.isMistyped && o.fields.get(annotationPath(annotationCreatePending)) == nil {
		return nil
	}
	return found
}
