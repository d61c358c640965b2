package v1beta1

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"function-gke/internal/ipam"
	"function-gke/internal/zones"
	"function-gke/test/oracle/old/gke"
)

// validatePlan checks the pools and the reserved ranges, of the input and of each network.
func (in *Input) validatePlan(sources origins) field.ErrorList {
	networks := field.NewPath("networks")
	reserved, cidrs := len(in.Reserved), 0
	for _, network := range in.Networks {
		reserved += len(network.Reserved)
		for _, pool := range network.Pools.ByName() {
			cidrs += pool.countCIDRs()
		}
	}
	switch {
	case len(in.Networks) > maxNetworks:
		return tooMany(networks, len(in.Networks), maxNetworks)
	case cidrs > maxNetworkCIDRs:
		return tooMany(networks.Key("*").Child("pools"), cidrs, maxNetworkCIDRs)
	case len(in.Reserved) > maxReserved:
		return tooMany(field.NewPath("reserved"), len(in.Reserved), maxReserved)
	case reserved > maxReserved:
		return tooMany(networks.Key("*").Child("reserved"), reserved, maxReserved)
	}

	pools := poolChecker{catalog: zones.NewCatalog(in.Zones.Catalog), sources: sources}
	inherited := pools.check(field.NewPath("pools"), in.Pools.AsNetworkPools(), nil)
	errs := validateReserved(field.NewPath("reserved"), in.Reserved)
	listed := map[gke.Name]*field.Path{}
	for i, network := range in.Networks {
		at := networks.Index(i)
		errs = append(errs, validateNetworkName(at.Child("name"), network.Name)...)
		if name, ok := gke.ParseName(gke.Network, network.Name); ok && listed[name] != nil {
			errs = append(errs, field.Invalid(at.Child("name"), network.Name, "is also the network of "+sources.locate(listed[name].String())+"; make the two one entry"))
		} else {
			listed[name] = at
		}
		if network.Pools != (NetworkPools{}) {
			pools.check(at.Child("pools"), network.Pools, inherited)
		}
		errs = append(errs, validateReserved(at.Child("reserved"), network.Reserved)...)
	}
	return slices.Concat(pools.errs, errs)
}

func validateReserved(path *field.Path, reserved []string) field.ErrorList {
	var errs field.ErrorList
	for i, cidr := range reserved {
		if _, err := ipam.Parse(cidr); err != nil {
			errs = append(errs, field.Invalid(path.Index(i), cidr, err.Error()))
		}
	}
	return errs
}
