//go:build e2e

package provider

import (
	"errors"
	"net/netip"
	"slices"

	"function-gke/test/support/gcptest"
)

// sharedServices is the range that GKE gives to any number of clusters.
const sharedServices = "34.118.224.0/20"

// rangesOf lists the ranges of a resource in the order in which GCP judges them.
func rangesOf(fields map[string]any) []gcptest.Wanted {
	var found []gcptest.Wanted
	add := func(use gcptest.Use, index int, cidr string) {
		prefix, err := netip.ParsePrefix(cidr)
		if err == nil && cidr != sharedServices {
			found = append(found, gcptest.Wanted{Use: use, CIDR: prefix, Index: index})
		}
	}
	if fields["ipCidrRange"] != nil {
		add(gcptest.ForPrimary, 0, text(fields["ipCidrRange"]))
		for i, entry := range secondaries(fields) {
			add(gcptest.ForSecondary, i, text(block(entry)["ipCidrRange"]))
		}
		return found
	}
	named := ranges(fields)
	add(gcptest.ForMaster, 0, named["master"])
	add(gcptest.ForGKE, 0, named["pods"])
	add(gcptest.ForGKE, 1, named["services"])
	add(gcptest.ForAddress, 0, named["address"])
	return found
}

// placeOf returns the fields that say where a resource's ranges lie, which for a NodePool are its cluster's.
// The caller holds the lock.
func (c *Cloud) placeOf(fields map[string]any) map[string]any {
	if fields["cluster"] != nil {
		return c.resources[text(fields["cluster"])]
	}
	return fields
}

// put stores a resource, or removes it for nil, and notes its ranges. The caller holds the lock.
func (c *Cloud) put(id string, fields map[string]any) {
	delete(c.held[c.networks[id]], id)
	c.resources[id] = fields
	place := c.placeOf(fields)
	network := text(place["network"])
	c.networks[id] = network
	if c.held[network] == nil {
		c.held[network] = map[string][]gcptest.Held{}
	}
	for _, r := range rangesOf(fields) {
		holder := id
		if r.Use == gcptest.ForGKE {
			holder = subnetOf(place)
		}
		c.held[network][id] = append(c.held[network][id], gcptest.Held{CIDR: r.CIDR, Holder: holder})
	}
}

// checkFree refuses a request that would give a resource a range that another in its network has.
// It logs the request if so. The ranges that the resource has already pass, as a test may have seeded an overlap.
func (c *Cloud) checkFree(id string, request Request, fields map[string]any) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	network := text(c.placeOf(fields)["network"])
	if network == "" {
		return nil
	}
	others := c.held[network]
	wanted := slices.DeleteFunc(rangesOf(fields), func(w gcptest.Wanted) bool {
		return slices.ContainsFunc(others[id], func(h gcptest.Held) bool { return h.CIDR == w.CIDR })
	})
	for _, w := range wanted {
		for other, held := range others {
			refusal := gcptest.Refusal([]gcptest.Wanted{w}, held)
			if other != id && refusal != "" {
				c.log[id] = append(c.log[id], request)
				return errors.New("googleapi: Error 400: " + refusal)
			}
		}
	}
	return nil
}
