package cli

import (
	"cmp"
	"fmt"

	"function-gke/internal/cli/gcloud"
	"function-gke/internal/cli/identity"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// findInGCP looks for an item that is new to Crossplane among the resources that
// GCP has confirmed. A provider would import such a one, not create it.
func (i *item) findInGCP(candidates []*gke.Resource) error {
	if !i.authored.Kind.Patched() || i.stored != nil && i.stored.State() == gke.Bound {
		return nil
	}
	want, _ := identity.InGCP(i.authored)
	var doubt error
	for _, r := range candidates {
		have, _ := identity.InGCP(r)
		relation := identity.RelateNames(want, have)
		// Tenants with a provider config each often use the same names.
		isOtherTenants := !gcloud.IsListed(r) && r.ProviderConfig() != i.authored.ProviderConfig()
		switch {
		case r.Kind.Role != i.authored.Kind.Role:
		case relation == fleet.Same:
			i.stored = asImported(i.authored, r)
			return nil
		case relation == fleet.Maybe && i.authored.MayCreate() && !isOtherTenants:
			doubt = fmt.Errorf("%s may or may not be %s, which exists in GCP; %s", i.authored, r, remedy(i.authored, want, have))
		}
	}
	return doubt
}

func remedy(authored *gke.Resource, want, have gke.Name) string {
	switch {
	case have.Project == "" || have.Location == "":
		return "list that one with its selfLink, and set the project"
	case want.Location == "":
		return "set " + authored.FullPath(gke.ForProvider, gke.Location) + " and the project"
	case !authored.Kind.Declares(gke.ForProvider, gke.Project):
		return "this kind can't set the project, so give its live copy to --observed, or leave that one out if it is another"
	}
	return fmt.Sprintf("set the project in %s (that one's is %s)", authored.FullPath(gke.ForProvider, gke.Project), gke.Quote(have.Project))
}

// asImported returns the object that a provider would make of an import. Its
// spec has GCP's value for each range that the author names or must name, which
// is what the planner keeps.
func asImported(authored, actual *gke.Resource) *gke.Resource {
	stored := authored.Copy()
	delete(stored.Object(), "spec")
	delete(stored.Object(), "status")
	stored.SetState(gke.Bound)

	for _, field := range []gke.Field{gke.SelfLink, gke.Project, gke.Location, gke.NetworkName, gke.SubnetworkName, gke.PodRangeName, gke.ServicesRangeName} {
		if value := actual.KnownText(field); value != "" {
			stored.SetText(gke.ForProvider, field, value)
			stored.SetText(gke.AtProvider, field, value)
		}
	}
	if actual.IsAutopilot() {
		stored.SetTrue(gke.ForProvider, gke.Autopilot)
	}
	if zones := actual.Texts(gke.AtProvider, gke.Zones); len(zones) > 0 {
		stored.SetTexts(gke.AtProvider, gke.Zones, zones)
		if authored.SpecHas(gke.Zones) {
			stored.SetTexts(gke.ForProvider, gke.Zones, zones)
		}
	} else {
		stored.Repeat(authored, gke.ForProvider, gke.Zones)
	}

	for _, slot := range authored.Slots() {
		cidr := actualRange(actual, slot)
		if slot.Field == gke.NodeRange && authored.Kind.Role == gke.Cluster {
			cidr = authored.SpecSlotText(slot) // Only the subnet shows it.
		}
		switch {
		case cidr == "":
		case slot.IsSecondary():
			stored.RepeatSecondary(authored, slot)
			stored.Fill(slot, cidr)
		default:
			stored.SetText(gke.AtProvider, slot.Field, cidr)
			if asksFor(authored, slot) {
				stored.SetText(gke.ForProvider, slot.Field, cidr)
			}
		}
	}
	return stored
}

func actualRange(r *gke.Resource, slot gke.Slot) string {
	known := func(slot gke.Slot) string { return cmp.Or(r.SlotText(gke.AtProvider, slot), r.SpecSlotText(slot)) }
	if slot.Use() == gke.Pods {
		return cmp.Or(known(gke.Slot{Field: gke.PodRange}), known(gke.Slot{Field: gke.RoutesPodRange}))
	}
	return known(slot)
}

func asksFor(authored *gke.Resource, slot gke.Slot) bool {
	// The pod range rule moves a VPC-native cluster's top-level range.
	isMoved := authored.SpecHas(gke.RoutesPodRange) && authored.IsVPCNative()
	switch {
	case authored.Kind.Role == gke.Subnetwork:
		return authored.SpecHas(slot.Field) || !authored.UsesInternalRange(slot)
	case isMoved && slot.Use() == gke.Pods:
		return slot.Field == gke.PodRange
	}
	return authored.SpecHas(slot.Field)
}
