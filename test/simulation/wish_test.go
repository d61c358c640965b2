package simulation

import (
	"fmt"
	"maps"
	"net/netip"
	"strconv"
	"time"
)

// A wish is one resource as its author wrote it.
type wish struct {
	kind  kind
	place place
	// selects says that it names no network, but selects its composite's Network.
	selects bool
	// refers says which of the host's resources it has a Ref to.
	refers [kinds]bool
	host   *composite
	// sizes is 0 where it has no range. pins has the author's own ranges.
	sizes [uses]int
	pins  ranges
	// A regional cluster gets its zones from the function.
	regional bool
	intent   intent
	// adopts says that the cloud had it before its composite came.
	adopts bool
	// isBare says that the author writes no block for a cluster's pod range.
	isBare bool
	// isArm gives a NodePool a machine that one zone of the region lacks.
	isArm bool
}

// An intent is what the author lets a provider do.
type intent int

const (
	manage intent = iota
	manageExplicitly
	neverDelete
	// orphan is neverDelete by the deletionPolicy, which only cluster-scoped kinds have.
	orphan
	onlyObserve
)

// policies have no actions if the author lists none.
func (i intent) policies() policies {
	return [...]policies{
		manage:           {},
		manageExplicitly: {actions: []string{"*"}},
		neverDelete:      {actions: []string{"Observe", "Create", "Update", "LateInitialize"}},
		orphan:           {orphan: true},
		onlyObserve:      {actions: []string{"Observe"}},
	}[i]
}

func (w wish) String() string {
	return fmt.Sprintf("{%s in %s, selects: %t, refers to %v, sizes %v, pins %s, policies %v}", w.kind, w.place, w.selects, w.targets(), w.sizes, w.pins, w.intent.policies())
}

// isMetBy reports whether a stored object is where, and what, the author asked for.
func (w wish) isMetBy(o *object) bool {
	for u, size := range w.sizes {
		if max(o.ranges[u].Bits(), 0) != size || w.pins[u].IsValid() && w.pins[u] != o.ranges[u] {
			return false
		}
	}
	return w.refersToNetwork() || w.place == o.place
}

func (w wish) refersToNetwork() bool { return w.selects || w.refers[network] }

// pinsBeside leaves out a pin on the very range that was drawn, as that looks like a repeat.
func (w wish) pinsBeside(observed *object) ranges {
	for u, pin := range w.pins {
		if observed != nil && observed.state != blocked && observed.ranges[u] == pin && observed.pins[u] != pin {
			w.pins[u] = netip.Prefix{}
		}
	}
	return w.pins
}

func (w wish) isAllPinned(pins ranges) bool {
	for u, size := range w.sizes {
		if size != 0 && !pins[u].IsValid() {
			return false
		}
	}
	return true
}

// manifest is the desired resource that an earlier step would compose.
func (w wish) manifest(s *scenario, namespaced bool, name string) map[string]any {
	metadata, spec := map[string]any{}, map[string]any{"forProvider": w.forProvider()}
	if name != "" {
		metadata["name"] = name
	}
	if s.labelled {
		metadata["labels"] = map[string]any{fleetLabel: "true"}
	}
	if s.copiesMarks && w.kind.hasRanges() {
		metadata["annotations"] = map[string]any{annotationCreated: epoch.Format(time.RFC3339)}
	}
	if w.kind == network {
		metadata["annotations"] = map[string]any{annotationExternalName: w.place.network}
	}
	if p := w.intent.policies(); p.orphan {
		spec["deletionPolicy"] = "Orphan"
	} else if p.actions != nil {
		spec["managementPolicies"] = list(p.actions)
	}
	return map[string]any{"apiVersion": crd{w.kind, namespaced}.apiVersion(), "kind": w.kind.String(), "metadata": metadata, "spec": spec}
}

// repeating is manifest for a template that copies the observed ranges and annotations.
func (w wish) repeating(observed *object, s *scenario, name string) map[string]any {
	for u, size := range w.sizes {
		if size != 0 && !w.pins[u].IsValid() {
			w.pins[u] = observed.ranges[u]
		}
	}
	manifest := w.manifest(s, observed.crd().namespaced, name)
	child(manifest, "metadata")["annotations"] = maps.Clone(child(observed.manifest(), "metadata", "annotations"))
	return manifest
}

func (w wish) forProvider() map[string]any {
	// set leaves a field out where the pool's default size is wanted.
	set := func(block map[string]any, field string, u use) map[string]any {
		switch {
		case w.pins[u].IsValid():
			block[field] = w.pins[u].String()
		case w.sizes[u] != 0 && w.sizes[u] != firstBlocks[u].Bits():
			block[field] = "/" + strconv.Itoa(w.sizes[u])
		}
		return block
	}

	block := map[string]any{}
	if w.place.project != "" {
		block["project"] = w.place.project
	}
	switch {
	case w.kind == network:
		return block
	case w.isArm:
		return map[string]any{"clusterSelector": map[string]any{"matchControllerRef": true}, "nodeConfig": map[string]any{"machineType": "t2a-standard-4"}}
	case w.kind == nodePool:
		return map[string]any{"clusterSelector": map[string]any{"matchControllerRef": true}, "networkConfig": map[string]any{"podRange": "more"}}
	case w.selects:
		block["networkSelector"] = map[string]any{"matchControllerRef": true}
	case !w.refers[network]:
		block["network"] = w.place.network
	}
	for _, t := range w.targets() {
		block[linkKeys[t.kind]+"Ref"] = map[string]any{"name": t.name}
	}

	if w.kind == subnetwork {
		block["region"] = region
		var secondary []any
		for _, u := range []use{pods, services} {
			if w.sizes[u] != 0 {
				secondary = append(secondary, set(map[string]any{"rangeName": useNames[u]}, "ipCidrRange", u))
				block["secondaryIpRange"] = secondary
			}
		}
		return set(block, "ipCidrRange", nodes)
	}

	block["location"] = w.location()
	if w.sizes[master] != 0 {
		block["privateClusterConfig"] = set(map[string]any{"enablePrivateNodes": true}, "masterIpv4CidrBlock", master)
	}
	block["ipAllocationPolicy"] = map[string]any{"clusterSecondaryRangeName": "pods"}
	if w.sizes[pods] != 0 {
		block["ipAllocationPolicy"] = set(set(map[string]any{}, "clusterIpv4CidrBlock", pods), "servicesIpv4CidrBlock", services)
	}
	if w.isBare && len(child(block, policyKey)) == 0 {
		delete(block, policyKey)
	}
	return block
}

func (w wish) location() string {
	if w.kind == cluster && !w.regional {
		return region + "-a"
	}
	return region
}
