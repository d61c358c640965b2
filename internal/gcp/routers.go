package gcp

import (
	"slices"

	"function-gke/internal/gke"
)

// routers hold no ranges. Only a router's status has the routes that it has learned.
var routers = collection{"compute#router", "routers", hasAll("bgpPeers"), func(entry) []*gke.Resource { return nil }}

func isRouterStatus(e entry) bool { return e.has("result.bestRoutes") || e.has("result.network") }

// Routers tells which of the routers in some saved answers come without their status. A status names neither
// its router nor its region, and has one region's routes, so each network needs as many as it has regions with routers.
type Routers struct {
	withPeers []router
	answered  map[gke.Name]int
}

type router struct {
	name, region string
	network      gke.Name
}

// Add takes any answer.
func (r *Routers) Add(answer map[string]any) {
	if r.answered == nil {
		r.answered = map[gke.Name]int{}
	}
	if isRouterStatus(answer) {
		network, _ := gke.ParseName(gke.Network, entry(answer).text("result.network"))
		r.answered[network]++
	}
	entries, _ := routers.entriesIn(answer)
	for _, e := range entries {
		if !e.lacks("bgpPeers") {
			network, _ := gke.ParseName(gke.Network, e.text("network"))
			r.withPeers = append(r.withPeers, router{e.text("name"), e.text("region"), network})
		}
	}
}

// WithoutStatus names those with BGP peers whose status may be missing.
func (r *Routers) WithoutStatus() (names []string) {
	regions := map[gke.Name][]string{}
	for _, listed := range r.withPeers {
		if !slices.Contains(regions[listed.network], listed.region) {
			regions[listed.network] = append(regions[listed.network], listed.region)
		}
	}
	for _, listed := range r.withPeers {
		if r.answered[listed.network] < len(regions[listed.network]) {
			names = append(names, listed.name)
		}
	}
	return names
}
