package v1beta1

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"function-gke/internal/ipam"
	"function-gke/internal/zones"
)

// A poolCIDR is one valid CIDR, and where the input has it.
type poolCIDR struct {
	prefix     netip.Prefix
	pool, list *field.Path
	index      int
}

type poolChecker struct {
	catalog zones.Catalog
	errs    field.ErrorList
	cidrs   []poolCIDR
}

func (p Pools) validate(path *field.Path, catalog zones.Catalog) field.ErrorList {
	c := poolChecker{catalog: catalog}
	masterSize := ipam.MasterSizes.Smallest
	c.checkPool(path.Child("master"), &Pool{CIDRs: p.Master.CIDRs, Regions: p.Master.Regions, Size: &masterSize}, ipam.MasterSizes)
	if p.Master.Disabled {
		c.cidrs = nil
	}
	masterCount := len(c.cidrs)
	c.checkPool(path.Child("nodes"), p.Nodes, ipam.NodeSizes)
	c.checkPool(path.Child("pods"), p.Pods, ipam.SecondaryPodSizes)
	c.checkPool(path.Child("services"), p.Services, ipam.SecondaryServicesSizes)

	for i, cidr := range c.cidrs {
		// One pool's regions may share its CIDRs.
		j := slices.IndexFunc(c.cidrs[:i], func(other poolCIDR) bool {
			return (other.pool != cidr.pool || other.list == cidr.list) && other.prefix.Overlaps(cidr.prefix)
		})
		if j < 0 {
			continue
		}
		other := c.cidrs[j]
		detail := fmt.Sprintf("overlaps %s in %s", other.prefix, other.list.Index(other.index))
		if j < masterCount && slices.Equal(p.Master.CIDRs, defaultMasterCIDRs()) {
			detail = fmt.Sprintf("overlaps %s of the default master pool; set pools.master.cidrs or pools.master.disabled", other.prefix)
		}
		c.errs = append(c.errs, field.Invalid(cidr.list.Index(cidr.index), cidr.prefix.String(), detail))
	}
	return c.errs
}

func (c *poolChecker) checkPool(path *field.Path, pool *Pool, sizes ipam.Sizes) {
	if pool == nil {
		return
	}
	count := len(pool.CIDRs)
	for _, cidrs := range pool.Regions {
		count += max(len(cidrs), 1)
	}
	if count > maxPoolCIDRs {
		c.errs = append(c.errs, tooMany(path, count, maxPoolCIDRs)...)
		return
	}
	if err := sizes.Check(*pool.Size); err != nil {
		c.errs = append(c.errs, field.Invalid(path.Child("size"), *pool.Size, err.Error()))
		sizes = ipam.Sizes{}
	}

	check := func(list *field.Path, cidrs []string) {
		parsed := c.checkList(path, list, cidrs)
		if _, fits := parsed.Without(ipam.Broadcast).Lowest(*pool.Size); fits || len(parsed) == 0 || sizes == (ipam.Sizes{}) {
			return
		}
		if sizes == ipam.MasterSizes {
			c.errs = append(c.errs, field.Invalid(list, parsed.String(), "is too small for a /28"))
			return
		}
		c.errs = append(c.errs, field.Invalid(path.Child("size"), *pool.Size, fmt.Sprintf("no block of that size fits in %s (%s)", list, parsed)))
	}
	if len(pool.CIDRs) > 0 || len(pool.Regions) == 0 {
		check(path.Child("cidrs"), pool.CIDRs)
	}
	for _, region := range slices.Sorted(maps.Keys(pool.Regions)) {
		list := path.Child("regions").Key(region)
		if _, known := c.catalog[region]; !known {
			c.errs = append(c.errs, field.Invalid(list, region, "is not a known region; if it is a new one, add it to zones.catalog"))
		}
		check(list, pool.Regions[region])
	}
}

func (c *poolChecker) checkList(pool, list *field.Path, cidrs []string) ipam.Pool {
	if len(cidrs) == 0 {
		c.errs = append(c.errs, field.Required(list, "must list at least one CIDR"))
	}
	var parsed ipam.Pool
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
		parsed = append(parsed, prefix)
		c.cidrs = append(c.cidrs, poolCIDR{prefix: prefix, pool: pool, list: list, index: i})
	}
	return parsed
}
