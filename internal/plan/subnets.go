package plan

import (
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/zones"
)

// subnets has the composite's Subnetworks, by their names in GCP.
type subnets map[string][]*draft

func findSubnets(drafts []*draft) subnets {
	own := subnets{}
	for _, d := range drafts {
		if d.Role() == gke.Subnetwork {
			own[d.Record.InGCP.Name] = append(own[d.Record.InGCP.Name], d)
		}
	}
	return own
}

// named lists those that a cluster or a NodePool may mean by a name or a path. The ledger would want a project on both sides,
// but GKE asks for a further subnet's whole path, while a new Subnetwork often leaves its project to the provider config.
func (own subnets) named(spelled string, by *draft) []*draft {
	want, isName := gke.ParseName(gke.Subnetwork, spelled)
	if !isName {
		return nil
	}
	region := zones.Region(by.Record.InGCP.Location)
	return slices.DeleteFunc(slices.Clone(own[want.Name]), func(d *draft) bool {
		have := d.Record.InGCP
		inOtherProject := gke.IsProjectID(want.Project) && gke.IsProjectID(have.Project) && want.Project != have.Project
		return inOtherProject || region != "" && have.Location != "" && have.Location != region
	})
}
