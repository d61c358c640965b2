package rules

import (
	"net/netip"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

var endpointChecks = []row{
	{
		Description: Description{
			Name: "authorized-networks", Severity: Fixes, IsOfAbsence: true,
			Fault:    "A private endpoint has no `masterAuthorizedNetworksConfig`, unless IP endpoints are off. The fix adds an empty one, which opens nothing",
			Evidence: "Reported, to 2024: terraform-provider-google 10198. Source: an absent block is sent as disabled",
		},
		roles: clusters,
		find: func(c *checker) string {
			return when(hasPrivateEndpoint(c) && !c.has(gke.AuthorizedNetworks), "%s is true, which needs %s", c.path(gke.PrivateEndpoint), c.path(gke.AuthorizedNetworks))
		},
		remedy: "add that block, with every network that may reach the control plane, or empty for none",
		adds:   gke.AuthorizedNetworks,
		fix: func(c *checker) string {
			if c.Existing != nil {
				return ""
			}
			c.Spec.SetEmptyBlock(gke.ForProvider, gke.AuthorizedNetworks)
			c.Spec.Set(gke.ForProvider, gke.AuthorizedNetworksOn, true)
			return "added " + c.path(gke.AuthorizedNetworks) + " with no networks, as a private endpoint needs it"
		},
	},
	{
		Description: Description{
			Name: "open-private-endpoint", Severity: Refuses,
			Fault:    "A private endpoint authorizes 0.0.0.0/0",
			Evidence: "Reported: terraform-google-kubernetes-engine 153, and that module's manual",
		},
		roles: clusters,
		find: func(c *checker) string {
			return findAuthorized(c, "which GKE refuses", func(block netip.Prefix) bool { return block.Bits() == 0 })
		},
		remedy: "list only private ranges there",
	},
	{
		Description: Description{
			Name: "public-authorized-network", Severity: Warns,
			Fault:    "A private endpoint authorizes another public range",
			Evidence: "Reported, as for `open-private-endpoint`. Public ranges that are used privately may pass",
		},
		roles: clusters,
		find: func(c *checker) string {
			return findAuthorized(c, "which is public, so GKE may refuse it", func(block netip.Prefix) bool { return block.Bits() > 0 && !ipam.IsPrivate(block) })
		},
		remedy: "list only private ranges there",
	},
	{
		Description: Description{
			Name: "docker-range", Severity: Warns, IsForNew: true,
			Fault:    "A master range is pinned in 172.17.0.0/16, which is Docker's",
			Evidence: "Reported, for Cloud Composer only: terraform-provider-google 7956. GKE's docs allow it",
		},
		roles: clusters,
		find: func(c *checker) string {
			pin, isPin := ipam.ParseLoosely(c.text(gke.MasterRange))
			return when(isPin && pin.Overlaps(ipam.Docker), "%s is %s, in %s, which hosts that run Docker can't reach", c.path(gke.MasterRange), pin, ipam.Docker)
		},
		remedy: "choose another range",
	},
}

func hasPrivateEndpoint(c *checker) bool {
	hasIP, isSet := c.flag(gke.IPEndpoints)
	return c.isOn(gke.PrivateEndpoint) && (hasIP || !isSet)
}

func findAuthorized(c *checker, why string, isWrong func(netip.Prefix) bool) string {
	blocks := c.entries(gke.AuthorizedBlocks, gke.AuthorizedBlockKey)
	var accepted []string
	if c.Existing != nil {
		accepted, _ = c.Existing.EntryTexts(gke.AtProvider, gke.AuthorizedBlocks, gke.AuthorizedBlockKey)
	}
	blocks = slices.DeleteFunc(blocks, func(text string) bool {
		block, ok := ipam.ParseLoosely(text)
		return !ok || !isWrong(block) || slices.Contains(accepted, text) && c.isAccepted(gke.PrivateEndpoint)
	})
	return when(hasPrivateEndpoint(c) && len(blocks) > 0, "%s is true, and %s has %s, %s", c.path(gke.PrivateEndpoint), c.path(gke.AuthorizedBlocks), quoted(blocks), why)
}

// entries returns one key of each entry in a list of the spec.
func (f facts) entries(field gke.Field, key string) []string {
	values, ok := f.read(field).EntryTexts(f.of.Spec.SpecSection(field), field, key)
	f.checker.isUnsure = f.checker.isUnsure || !ok
	return values
}
