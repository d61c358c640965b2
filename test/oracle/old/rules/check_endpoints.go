package rules

import (
	"net/netip"
	"slices"

	"function-gke/internal/ipam"
	"function-gke/test/oracle/old/gke"
)

var endpointChecks = []check{
	{
		Description: Description{
			Name: "authorized-networks", Severity: Fixes, IsOfAbsence: true,
			Fault:    "A private endpoint has no `masterAuthorizedNetworksConfig`, unless IP endpoints are off. The fix adds an empty one, which opens nothing",
			Evidence: "Reported, to 2024: terraform-provider-google 10198. Source: an absent block is sent as disabled",
		},
		roles: clusters,
		find: func(e *exam) string {
			return when(hasPrivateEndpoint(e) && !e.has(gke.AuthorizedNetworks), "%s is true, which needs %s", e.path(gke.PrivateEndpoint), e.path(gke.AuthorizedNetworks))
		},
		remedy: "add that block, with every network that may reach the control plane, or empty for none",
		adds:   gke.AuthorizedNetworks,
		fix: func(e *exam) string {
			if e.Live != nil {
				return ""
			}
			e.Desired.SetEmptyBlock(gke.ForProvider, gke.AuthorizedNetworks)
			e.Desired.Set(gke.ForProvider, gke.AuthorizedNetworksOn, true)
			return "added " + e.path(gke.AuthorizedNetworks) + " with no networks, as a private endpoint needs it"
		},
	},
	{
		Description: Description{
			Name: "open-private-endpoint", Severity: Refuses,
			Fault:    "A private endpoint authorizes 0.0.0.0/0",
			Evidence: "Reported: terraform-google-kubernetes-engine 153, and that module's manual",
		},
		roles: clusters,
		find: func(e *exam) string {
			return findAuthorized(e, "which GKE refuses", func(block netip.Prefix) bool { return block.Bits() == 0 })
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
		find: func(e *exam) string {
			return findAuthorized(e, "which is public, so GKE may refuse it", func(block netip.Prefix) bool { return block.Bits() > 0 && !ipam.IsPrivate(block) })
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
		find: func(e *exam) string {
			pin, isPin := ipam.ParseLoosely(e.text(gke.MasterRange))
			return when(isPin && pin.Overlaps(ipam.Docker), "%s is %s, in %s, which hosts that run Docker can't reach", e.path(gke.MasterRange), pin, ipam.Docker)
		},
		remedy: "choose another range",
	},
}

func hasPrivateEndpoint(e *exam) bool {
	hasIP, isSet := e.flag(gke.IPEndpoints)
	return e.isOn(gke.PrivateEndpoint) && (hasIP || !isSet)
}

func findAuthorized(e *exam, why string, isWrong func(netip.Prefix) bool) string {
	blocks := e.entries(gke.AuthorizedBlocks, gke.AuthorizedBlockKey)
	var accepted []string
	if e.Live != nil {
		accepted, _ = e.Live.EntryTexts(gke.AtProvider, gke.AuthorizedBlocks, gke.AuthorizedBlockKey)
	}
	blocks = slices.DeleteFunc(blocks, func(text string) bool {
		block, ok := ipam.ParseLoosely(text)
		return !ok || !isWrong(block) || slices.Contains(accepted, text) && e.isAccepted(gke.PrivateEndpoint)
	})
	return when(hasPrivateEndpoint(e) && len(blocks) > 0, "%s is true, and %s has %s, %s", e.path(gke.PrivateEndpoint), e.path(gke.AuthorizedBlocks), quoted(blocks), why)
}

// entries returns one key of each entry in a list of the spec.
func (f facts) entries(field gke.Field, key string) []string {
	values, ok := f.read(field).EntryTexts(f.asked.SpecSection(field), field, key)
	f.exam.isUnsure = f.exam.isUnsure || !ok
	return values
}
