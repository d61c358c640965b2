package rules

import (
	"net/netip"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

var endpointChecks = []Row{{
	Name: "authorized-networks", Severity: Fixes, IsOfAbsence: true, roles: clusters,
	find: func(c *checker) string {
		return when(hasPrivateEndpoint(c) && !c.has(gke.AuthorizedNetworks), "%s is true, which needs %s", c.path(gke.PrivateEndpoint), c.path(gke.AuthorizedNetworks))
	},
	remedy: "add that block, with every network that may reach the control plane, or empty for none",
	adds:   gke.AuthorizedNetworks,
	fix: func(c *checker) string {
		c.Spec.SetEmptyBlock(gke.ForProvider, gke.AuthorizedNetworks)
		c.Spec.Set(gke.ForProvider, gke.AuthorizedNetworksOn, true)
		return "added " + c.path(gke.AuthorizedNetworks) + " with no networks, as a private endpoint needs it"
	},
}, {
	Name: "open-private-endpoint", Severity: Refuses, roles: clusters,
	find: func(c *checker) string {
		return findAuthorized(c, "which GKE refuses", func(block netip.Prefix) bool { return block.Bits() == 0 })
	},
	remedy: "list only private ranges there",
}, {
	Name: "public-authorized-network", Severity: Warns, roles: clusters,
	find: func(c *checker) string {
		return findAuthorized(c, "which is public, so GKE may refuse it", func(block netip.Prefix) bool { return block.Bits() > 0 && !ipam.IsPrivate(block) })
	},
	remedy: "list only private ranges there",
}, {
	Name: "docker-range", Severity: Warns, IsForNew: true, roles: clusters,
	find: func(c *checker) string {
		pin, isPin := ipam.ParseLoosely(c.text(gke.MasterRange))
		return when(isPin && pin.Overlaps(ipam.Docker), "%s is %s, in %s, which hosts that run Docker can't reach", c.path(gke.MasterRange), pin, ipam.Docker)
	},
	remedy: "choose another range",
}}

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
	return when(hasPrivateEndpoint(c) && len(blocks) > 0, "%s is true, and %s has %s, %s", c.path(gke.PrivateEndpoint), c.path(gke.AuthorizedBlocks), words.QuoteAll(blocks), why)
}

// entries returns one key of each entry in a list of the spec.
func (f facts) entries(field gke.Field, key string) []string {
	values, ok := f.read(field).EntryTexts(f.of.Spec.SpecSection(field), field, key)
	f.checker.isUnsure = f.checker.isUnsure || !ok
	return values
}
