package gcp

import (
	"slices"

	"function-gke/internal/gke"
)

// routers hold no ranges. Only a router's status has the routes that it has learned.
var routers = collection{"compute#router", "routers", hasAll("bgpPeers"), func(entry) []*gke.Resource { return nil }}

func isRouterStatus(e entry) bool { return e.has("result.bestRoutes") || e.has("result.network") }

// Routers tells which of the routers in some saved answers come without their status.
// A status doesn't name its router, so one stands for all the routers of its network.
type Routers struct {
	withPeers []router
	answered  []gke.Name
}

type router struct {
	name    string
	network gke.Name
}

// Add takes any answer.
func (r *Routers) Add(answer map[string]any) {
	if isRouterStatus(answer) {
		network, _ := gke.ParseName(gke.Network, entry(answer).text("result.network"))
		r.answered = append(r.answered, network)
	}
	entries, _ := routers.entriesIn(answer)
	for _, e := range entries {
		if !e.lacks("bgpPeers") {
			network, _ := gke.ParseName(gke.Network, e.text("network"))
			r.withPeers = append(r.withPeers, router{e.text("name"), network})
		}
	}
}

// WithoutStatus names those that have BGP peers.
func (r *Routers) WithoutStatus() (names []string) {
	for _, listed := range r.withPeers {
		if !slices.Contains(r.answered, listed.network) {
			names = append(names, listed.name)
		}
	}
	return names
}
