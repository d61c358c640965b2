package input

import (
	"fmt"
	"maps"
	"net/netip"
	"path"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/zones"
)

// validatePlan checks the pools and the reserved ranges, of the input and of each network.
func validatePlan(in *v1beta1.Input, sources Origins) field.ErrorList {
	networks := field.NewPath("networks")
	reserved, cidrs := len(in.Reserved), 0
	for _, network := range in.Networks {
		reserved += len(network.Reserved)
		for _, pool := range ByName(network.Pools) {
			cidrs += countCIDRs(pool)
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
	inherited := pools.check(field.NewPath("pools"), OwnPools(in), nil)
	errs := eachItem(field.NewPath("reserved"), in.Reserved, maxReserved, validateReserved)
	listed := map[gke.Name]*field.Path{}
	for i, network := range in.Networks {
		at := networks.Index(i)
		errs = append(errs, validateNetworkName(at.Child("name"), network.Name)...)
		if name, ok := gke.ParseName(gke.Network, network.Name); ok && listed[name] != nil {
			errs = append(errs, field.Invalid(at.Child("name"), network.Name, "is also the network of "+sources.Locate(listed[name].String())+"; make the two one entry"))
		} else {
			listed[name] = at
		}
		if network.Pools != (v1beta1.NetworkPools{}) {
			pools.check(at.Child("pools"), network.Pools, inherited)
		}
		errs = append(errs, eachItem(at.Child("reserved"), network.Reserved, maxReserved, validateReserved)...)
	}
	return slices.Concat(pools.errs, errs)
}

func validateReserved(path *field.Path, cidr string) field.ErrorList {
	_, err := ipam.Parse(cidr)
	return unless(err == nil, path, cidr, fmt.Sprint(err))
}

// A poolCIDR is one valid CIDR, and where the input has it.
type poolCIDR struct {
	prefix          netip.Prefix
	use             gke.Use
	pool, list      *field.Path
	index           int
	isDefaultMaster bool
}

type poolChecker struct {
	catalog zones.Catalog
	sources Origins
	errs    field.ErrorList
}

// check returns the CIDRs of some pools, which stand beside those that they don't replace.
func (c *poolChecker) check(at *field.Path, pools v1beta1.NetworkPools, inherited []poolCIDR) (cidrs []poolCIDR) {
	byUse := ByName(pools)
	for _, cidr := range inherited {
		if byUse[string(cidr.use)] == nil {
			cidrs = append(cidrs, cidr)
		}
	}
	first := len(cidrs)
	for _, use := range gke.PoolUses {
		found := c.checkPool(at.Child(string(use)), use, byUse[string(use)])
		if use != gke.Master || pools.Master == nil || !pools.Master.Disabled {
			cidrs = append(cidrs, found...)
		}
	}
	for i := first; i < len(cidrs); i++ {
		c.checkApart(cidrs[i], cidrs[:i])
	}
	return cidrs
}

func (c *poolChecker) checkApart(cidr poolCIDR, earlier []poolCIDR) {
	// One pool's regions may share its CIDRs.
	at := slices.IndexFunc(earlier, func(other poolCIDR) bool {
		return (other.pool != cidr.pool || other.list == cidr.list) && other.prefix.Overlaps(cidr.prefix)
	})
	if at < 0 {
		return
	}
	other := earlier[at]
	detail := fmt.Sprintf("overlaps %s in %s", other.prefix, c.sources.Locate(other.list.Index(other.index).String()))
	if other.isDefaultMaster {
		detail = fmt.Sprintf("overlaps %s of the default master pool; set %s.cidrs or %[2]s.disabled", other.prefix, c.sources.Locate(other.pool.String()))
	}
	c.errs = append(c.errs, field.Invalid(cidr.list.Index(cidr.index), cidr.prefix.String(), detail))
}

func countCIDRs(p *v1beta1.Pool) int {
	count := len(p.CIDRs)
	for _, cidrs := range p.Regions {
		count += max(len(cidrs), 1)
	}
	return count
}

func (c *poolChecker) checkPool(at *field.Path, use gke.Use, pool *v1beta1.Pool) (found []poolCIDR) {
	if pool == nil {
		return nil
	}
	if count := countCIDRs(pool); count > maxPoolCIDRs {
		c.errs = append(c.errs, tooMany(at, count, maxPoolCIDRs)...)
		return nil
	}
	rule := poolRules[use]
	sizes := rule.sizes
	if err := sizes.Check(*pool.Size); err != nil {
		c.errs = append(c.errs, field.Invalid(at.Child("size"), *pool.Size, err.Error()))
		sizes = ipam.Sizes{}
	}
	c.errs = append(c.errs, validateLargest(at.Child("largest"), pool, rule)...)
	c.errs = append(c.errs, oneOf(at.Child("order"), pool.Order, v1beta1.PoolOrderLowest, v1beta1.PoolOrderByName)...)
	if rule.isGlobal && len(pool.Regions) > 0 {
		c.errs = append(c.errs, field.Invalid(at.Child("regions"), slices.Sorted(maps.Keys(pool.Regions)), "can't be set, as these ranges are in no region; use cidrs"))
	}
	c.errs = append(c.errs, validateRangeNames(at.Child("rangeNames"), pool.RangeNames, rule)...)

	check := func(list *field.Path, cidrs []string) {
		var parsed ipam.Pool
		for _, cidr := range c.checkList(list, cidrs) {
			cidr.use, cidr.pool, cidr.isDefaultMaster = use, at, use == gke.Master && slices.Equal(cidrs, DefaultMasterCIDRs())
			found, parsed = append(found, cidr), append(parsed, cidr.prefix)
		}
		if _, fits := parsed.Without(ipam.Broadcast).Lowest(*pool.Size); fits || len(parsed) == 0 || sizes == (ipam.Sizes{}) {
			return
		}
		if use == gke.Master {
			c.errs = append(c.errs, field.Invalid(list, parsed.String(), "is too small for a /28"))
			return
		}
		c.errs = append(c.errs, field.Invalid(at.Child("size"), *pool.Size, fmt.Sprintf("no block of that size fits in %s (%s)", c.sources.Locate(list.String()), parsed)))
	}
	if len(pool.CIDRs) > 0 || len(pool.Regions) == 0 {
		check(at.Child("cidrs"), pool.CIDRs)
	}
	for _, region := range slices.Sorted(maps.Keys(pool.Regions)) {
		list := at.Child("regions").Key(region)
		if _, known := c.catalog[region]; !known {
			c.errs = append(c.errs, field.Invalid(list, region, "is not a known region; if it is a new one, add it to zones.catalog"))
		}
		check(list, pool.Regions[region])
	}
	return found
}

func validateLargest(at *field.Path, pool *v1beta1.Pool, rule poolRule) field.ErrorList {
	if pool.Largest == nil {
		return nil
	}
	if err := rule.sizes.Check(*pool.Largest); err != nil {
		return field.ErrorList{field.Invalid(at, *pool.Largest, err.Error())}
	}
	return unless(*pool.Largest <= *pool.Size, at, *pool.Largest, fmt.Sprintf("must be no longer than size, which is %d, or no range of that size could be drawn", *pool.Size))
}

func (c *poolChecker) checkList(list *field.Path, cidrs []string) (valid []poolCIDR) {
	if len(cidrs) == 0 {
		c.errs = append(c.errs, field.Required(list, "must list at least one CIDR"))
	}
	for i, cidr := range cidrs {
		prefix, err := ipam.Parse(cidr)
		if err == nil {
			// A pool may end at the broadcast address, which is never drawn.
			err = ipam.CheckUsable(ipam.Pool{prefix}.Without(ipam.Broadcast)...)
		}
		if err != nil {
			c.errs = append(c.errs, field.Invalid(list.Index(i), cidr, err.Error()))
			continue
		}
		valid = append(valid, poolCIDR{prefix: prefix, list: list, index: i})
	}
	return valid
}

// rangeNamePattern has the characters of a range's name, and those of path.Match. It
// keeps out a regular expression, which would quietly match nothing.
var rangeNamePattern = regexp.MustCompile(`^([a-z0-9*?-]|\[\^?[a-z0-9-]+\]){1,63}$`)

func validateRangeNames(at *field.Path, patterns []string, rule poolRule) field.ErrorList {
	if len(patterns) > 0 && !rule.hasRangeNames {
		return field.ErrorList{field.Invalid(at, patterns, "can be set only for pods and services, as only those are secondary ranges")}
	}
	return eachItem(at, patterns, maxRangeNames, func(at *field.Path, pattern string) field.ErrorList {
		_, err := path.Match(pattern, "")
		return unless(err == nil && rangeNamePattern.MatchString(pattern), at, pattern, "must be a range's name, in which * is any text, ? is any character and [0-9] is one of a set")
	})
}
