//go:build e2e

package provider

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"function-gke/internal/zones"
)

// create makes a resource, with what GKE does beside that.
func (c *Cloud) create(kind, id string, fields map[string]any) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	if err := c.checkFree(id, Request{Verb: Create}, fields); err != nil {
		return err
	}
	switch kind {
	case "Cluster":
		c.givePodRange(id, fields)
		if authorized := block(fields["masterAuthorizedNetworksConfig"]); authorized != nil {
			authorized["gcpPublicCidrsAccessEnabled"] = false
		}
	case "NodePool":
		if fields["nodeLocations"] == nil {
			fields["nodeLocations"] = zonesOf(c.Get(text(fields["cluster"])))
		}
		// With the block in the spec the provider always sends the flag, so only a pool without it inherits.
		if config := block(fields["networkConfig"]); config != nil {
			config["enablePrivateNodes"] = config["enablePrivateNodes"] == true
		} else {
			isPrivate := block(c.Get(text(fields["cluster"]))["privateClusterConfig"])["enablePrivateNodes"] == true
			fields["networkConfig"] = map[string]any{"enablePrivateNodes": isPrivate}
		}
	}
	c.send(id, Request{Verb: Create}, fields)
	return nil
}

// zonesOf returns those that a cluster's pools inherit. The provider leaves a zonal cluster's own out of its list.
func zonesOf(cluster map[string]any) []any {
	listed, _ := cluster["nodeLocations"].([]any)
	if location := text(cluster["location"]); zones.IsZone(location) {
		return append([]any{location}, listed...)
	}
	return listed
}

// givePodRange finds the range that a cluster names in its subnet, or adds one of GKE's own there.
func (c *Cloud) givePodRange(id string, cluster map[string]any) {
	subnetID := subnetOf(cluster)
	subnet := c.Get(subnetID)
	if subnet == nil {
		return
	}
	if cluster["ipAllocationPolicy"] == nil {
		cluster["ipAllocationPolicy"] = map[string]any{}
	}
	policy := block(cluster["ipAllocationPolicy"])
	if policy["clusterSecondaryRangeName"] == nil {
		policy["clusterSecondaryRangeName"] = rangeNameOf(id)
		made := map[string]any{"rangeName": rangeNameOf(id), "ipCidrRange": cmp.Or(text(policy["clusterIpv4CidrBlock"]), "10.248.0.0/14")}
		subnet["secondaryIpRange"] = append(secondaries(subnet), made)
		c.Seed(subnetID, subnet)
	}
	policy["clusterIpv4CidrBlock"] = secondaryRanges(subnet)[text(policy["clusterSecondaryRangeName"])]
	policy["servicesIpv4CidrBlock"] = cmp.Or(text(policy["servicesIpv4CidrBlock"]), sharedServices)
}

func subnetOf(cluster map[string]any) string {
	parts := strings.SplitN(text(cluster["location"]), "-", 3)
	return ID("Subnetwork", projectOf(cluster), strings.Join(parts[:min(len(parts), 2)], "-"), path.Base(text(cluster["subnetwork"])))
}

func rangeNameOf(clusterID string) string {
	hash := sha256.Sum256([]byte(clusterID))
	return fmt.Sprintf("gke-%s-pods-%x", path.Base(clusterID), hash[:4])
}

func secondaries(subnet map[string]any) []any {
	list, _ := subnet["secondaryIpRange"].([]any)
	return list
}

func secondaryRanges(subnet map[string]any) map[string]string {
	ranges := map[string]string{}
	for _, entry := range secondaries(subnet) {
		ranges[text(block(entry)["rangeName"])] = text(block(entry)["ipCidrRange"])
	}
	return ranges
}

// update sends some changes. To give a secondary range another CIDR, the real provider first removes the ranges.
func (c *Cloud) update(id string, changes []Change, fields map[string]any) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	before, after := c.Get(id), secondaryRanges(fields)
	for name, cidr := range secondaryRanges(before) {
		if after[name] != "" && after[name] != cidr {
			removal := Change{Path: "secondaryIpRange", From: spell(before["secondaryIpRange"])}
			c.send(id, Request{Verb: Update, Changes: []Change{removal}}, before)
			break
		}
	}
	request := Request{Verb: Update, Changes: changes}
	if err := c.checkFree(id, request, fields); err != nil {
		return err
	}
	c.send(id, request, fields)
	return nil
}

// delete also removes the range that GKE made for a cluster.
func (c *Cloud) delete(id string) {
	c.writing.Lock()
	defer c.writing.Unlock()
	subnetID := subnetOf(c.Get(id))
	if subnet := c.Get(subnetID); secondaryRanges(subnet)[rangeNameOf(id)] != "" {
		subnet["secondaryIpRange"] = slices.DeleteFunc(secondaries(subnet), func(entry any) bool { return block(entry)["rangeName"] == rangeNameOf(id) })
		c.Seed(subnetID, subnet)
	}
	c.send(id, Request{Verb: Delete}, nil)
}
